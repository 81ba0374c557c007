package record

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/holdfast/holdfast/internal/store/disk"
)

const (
	fileName = "record.db"

	// lockWait is how long a command waits for another writer.
	lockWait = 10 * time.Second

	// walLimit caps the write-ahead log. Short processes never reset it by
	// themselves, and each one replays all of it when it opens the store.
	// Below this size, emptying it every few prompts costs more than the replay.
	walLimit = 640 << 10
)

// connection is one SQLite connection; database/sql's pool has no use here.
type connection struct {
	db   *sql.DB
	conn *sql.Conn
	file fs.FileInfo // that it has open

	statements map[string]*sql.Stmt
}

func (s *Store) file() string { return filepath.Join(s.Dir, cmp.Or(s.name, fileName)) }

func (s *Store) wait() time.Duration {
	if s.Deadline.IsZero() {
		return cmp.Or(s.Patience, lockWait)
	}
	return max(min(time.Until(s.Deadline), cmp.Or(s.Patience, lockWait)), time.Millisecond)
}

// create makes the empty file, since SQLite would let others read it. It links
// a closed file into place: closing any descriptor of the database would drop
// the locks that this process holds on it.
func (s *Store) create() error {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil || runtime.GOOS == "windows" { // it has no modes, and deletes no link to an open file
		return err
	}
	empty, err := os.CreateTemp(s.Dir, s.newPrefix()+"*")
	if err != nil {
		return err
	}
	if err := empty.Close(); err != nil {
		return err
	}
	// Where the disk has no hard links it has no modes either, and SQLite creates the file.
	_ = os.Link(empty.Name(), s.file())
	// With ours go those of killed processes. A live one no longer needs its own once its file is there.
	record := s.beside("")
	entries, err := os.ReadDir(s.Dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, s.newPrefix()) || strings.HasPrefix(name, record.newPrefix()) && record.Exists() {
			err = errors.Join(err, disk.Remove(filepath.Join(s.Dir, entry.Name())))
		}
	}
	return err
}

func (s *Store) newPrefix() string { return "new-" + filepath.Base(s.file()) + "-" }

// connect opens the file, read-only if that is all the system allows.
func (s *Store) connect() (*connection, error) {
	if err := s.closedForSalvage(); err != nil {
		return nil, err
	}
	c, err := s.dial("")
	if code := sqliteCode(err); code == sqlite3.SQLITE_READONLY_DIRECTORY || code&0xff == sqlite3.SQLITE_CANTOPEN {
		// Immutable skips the log, and so is right only where there is none.
		if info, statErr := os.Stat(s.file() + "-wal"); errors.Is(statErr, fs.ErrNotExist) || statErr == nil && info.Size() == 0 {
			return s.dial("mode=ro&immutable=1")
		}
	}
	return c, err
}

func (s *Store) dial(query string) (*connection, error) {
	// A Windows path needs the slash before its drive letter.
	path := "/" + strings.TrimPrefix(filepath.ToSlash(s.file()), "/")
	c, err := dial((&url.URL{Scheme: "file", Path: path, RawQuery: query}).String())
	if err != nil {
		return nil, err
	}
	c.file, _ = os.Stat(s.file()) // if it is gone, a write finds that out
	// A reader in a read-only folder needs the log's files, so they outlive each connection.
	err = c.conn.Raw(func(driver any) error {
		_, err := driver.(sqlite.FileControl).FileControlPersistWAL("main", 1)
		return err
	})
	if err == nil && !s.Deadline.IsZero() { // a hook reads a few pages, and mapping them saves a copy of each
		err = c.exec(`PRAGMA mmap_size = 268435456`)
	}
	if err == nil {
		err = s.retry(func() error {
			return c.exec(fmt.Sprintf(`PRAGMA busy_timeout = %d; PRAGMA secure_delete = ON;
				PRAGMA journal_size_limit = 0; PRAGMA temp_store = MEMORY; PRAGMA user_version`, s.wait().Milliseconds()))
		})
	}
	if err != nil {
		return nil, errors.Join(err, c.close())
	}
	return c, nil
}

func dial(name string) (*connection, error) {
	db, err := sql.Open("sqlite", name)
	if err != nil {
		return nil, err
	}
	conn, err := db.Conn(context.Background())
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &connection{db: db, conn: conn, statements: map[string]*sql.Stmt{}}, nil
}

func (c *connection) exec(query string, args ...any) error {
	_, err := c.conn.ExecContext(context.Background(), query, args...)
	return err
}

// prepared compiles a query once. SQLite does so again if the tables change.
func (c *connection) prepared(query string) (statement *sql.Stmt, err error) {
	if statement = c.statements[query]; statement == nil {
		if statement, err = c.conn.PrepareContext(context.Background(), query); err == nil {
			c.statements[query] = statement
		}
	}
	return statement, err
}

func (c *connection) close() error {
	for _, statement := range c.statements {
		_ = statement.Close() // it would only repeat the error of its last run
	}
	return errors.Join(c.conn.Close(), c.db.Close())
}

// retry repeats a step that can fail beside other processes without honouring
// busy_timeout: the switch to WAL, and a read-only read during recovery.
func (s *Store) retry(step func() error) error {
	for end := time.Now().Add(s.wait()); ; {
		err := step()
		code := sqliteCode(err)
		if code&0xff != sqlite3.SQLITE_BUSY && code != sqlite3.SQLITE_READONLY_RECOVERY || time.Now().After(end) {
			return err
		}
		time.Sleep(time.Millisecond + rand.N(9*time.Millisecond))
	}
}

// trimLog empties an oversized log, unless someone is using it right now.
func (s *Store) trimLog() {
	if info, err := os.Stat(s.file() + "-wal"); err == nil && info.Size() > walLimit {
		_ = s.conn.exec(`PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)`) // the next writer tries again
	}
}
