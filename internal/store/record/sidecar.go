package record

import (
	"database/sql"
	"errors"
	"io/fs"

	"github.com/holdfast/holdfast/internal/store/disk"
)

// Sidecar is a database beside the record, for derived data whose schema hooks must not pay for.
type Sidecar struct {
	*sql.Conn
	store *Store
}

func (s *Store) beside(name string) *Store { return &Store{Options: s.Options, name: name} }

// OpenSidecar connects as the record does. To write, it creates the file if need be.
func (s *Store) OpenSidecar(name string, write bool) (*Sidecar, error) {
	side := s.beside(name)
	if !side.Exists() {
		if !write {
			return nil, fs.ErrNotExist
		}
		if err := side.create(); err != nil {
			return nil, explainFile(err)
		}
	}
	var err error
	if side.conn, err = side.connect(); err != nil {
		return nil, side.explain(err)
	}
	if write {
		// Derived data is often rewritten, and would otherwise keep the room of its old pages.
		err = side.retry(func() error {
			return side.conn.exec(`PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL`)
		})
	}
	if err != nil {
		return nil, errors.Join(side.explain(err), side.Close())
	}
	return &Sidecar{side.conn.conn, side}, nil
}

// MemorySidecar is a sidecar with no file.
func MemorySidecar() (*Sidecar, error) {
	conn, err := dial(":memory:")
	if err != nil {
		return nil, err
	}
	return &Sidecar{conn.conn, &Store{conn: conn}}, nil
}

// Close ends the connection.
func (c *Sidecar) Close() error { return c.store.Close() }

// Explain turns SQLite's error into one of this package's, where one fits.
func (c *Sidecar) Explain(err error) error { return c.store.explain(err) }

// RemoveSidecar deletes all the files of a sidecar.
func (s *Store) RemoveSidecar(name string) error {
	file := s.beside(name).file()
	return explainFile(disk.Remove(file+"-wal", file+"-shm", file+"-journal", file))
}
