package record

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/holdfast/holdfast/internal/store/mask"
)

// Options say where a store is and what is derived from it.
type Options struct {
	Dir      string // the store's folder
	StateDir string // for this store's origin and last durable head; outside Dir
	KeyDir   string // for the signing keys of all this user's origins
	Views    []Projection
	Excerpt  *Excerpt
	Follower *Follower
	Admit    func(Draft) error // if set, may refuse a [Tx.Append]
	Deadline time.Time         // ends each wait for a lock; zero outside hooks
	Prepare  func()            // if set, runs before each write
	Release  func()            // if set, runs when the record is closed
	Personal bool              // see [Tx.Personal]
	Beside   func() *Store     // see [Tx.Beside]
}

// Store is one project's record. It is not safe for concurrent use, and holds
// no lock between calls.
type Store struct {
	Options
	Patience  time.Duration // if set, how long each wait for a lock may take
	name      string        // of a sidecar's file
	conn      *connection
	wrote     bool
	behind    bool // some view was, when last seen
	rehearsal *Tx  // all that a stand-in reads and writes
}

// Open returns a store that connects on first use.
func Open(options Options) *Store { return &Store{Options: options} }

// Close is for processes that live on. One that is about to exit skips it:
// every commit is already safe, and closing costs a checkpoint.
func (s *Store) Close() error {
	if s.Release != nil && s.name == "" {
		defer s.Release()
	}
	conn := s.conn
	if s.conn = nil; conn == nil {
		return nil
	}
	excerpt := s.holdExcerpt(0) // the checkpoint changes the files, and not the record
	defer excerpt.release()
	defer excerpt.vouch()
	return conn.close()
}

// Connect opens an existing store ahead of its first use, which meets any failure again.
func (s *Store) Connect() {
	if s.conn == nil && s.rehearsal == nil && s.Exists() {
		s.conn, _ = s.connect()
	}
}

// Wrote reports whether this process has committed a write.
func (s *Store) Wrote() bool { return s.wrote }

// Exists reports whether anything was ever written here.
func (s *Store) Exists() bool {
	_, err := os.Stat(s.file())
	return s.rehearsal != nil || !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
}

// Durability says what a committed write survives.
type Durability string

const (
	// Quick writes survive a killed process, but a power cut may take the last few.
	Quick Durability = "NORMAL"
	// Durable writes are flushed to disk and raise the head that is kept outside.
	Durable Durability = "FULL"
)

// Read runs fn on one snapshot. It creates nothing: a missing store reads as an empty one.
func (s *Store) Read(fn func(*Tx) error) error { return s.explain(s.read(fn)) }

func (s *Store) read(fn func(*Tx) error) error {
	if s.rehearsal != nil {
		return fn(s.rehearsal)
	}
	current := true
	err := s.snapshot(func(tx *Tx, version int) (err error) {
		if version == 0 {
			return s.readEmpty(fn)
		}
		if current, err = tx.current(version); err != nil || !current {
			return err
		}
		return fn(tx)
	})
	switch {
	case err != nil || current:
		return err
	case !s.Deadline.IsZero():
		return s.readBehind(fn)
	}
	if err := s.write(Durable, func(*Tx) error { return nil }); err != nil {
		return err
	}
	return s.read(fn)
}

// readBehind keeps the states that fn has folded again if the store can be written right now, and else does without.
func (s *Store) readBehind(fn func(*Tx) error) (err error) {
	ran := false
	if _ = s.TryWrite(func(tx *Tx) error { ran, err = true, fn(tx); return err }); ran {
		return err
	}
	return s.Rehearse(func(standIn *Store) error { return standIn.read(fn) })
}

// snapshot runs fn in a transaction that it never commits. Where the version is 0, there is nothing to read.
func (s *Store) snapshot(fn func(tx *Tx, version int) error) (err error) {
	if s.conn == nil {
		if !s.Exists() {
			return fn(nil, 0)
		}
		if s.conn, err = s.connect(); noRoomForIndex(err) { // a reader can keep the index in its own memory
			defer func() { _ = s.Close() }() // so that a write names the true cause
			s.conn, err = s.dial("mode=ro&readonly_shm=1")
		}
		if err != nil {
			return err
		}
	}
	return stopped(s.transact(s.conn, `BEGIN`, func(tx *Tx) error {
		version := 0
		err := s.retry(func() (err error) { version, err = tx.version(); return err })
		if err == nil {
			err = fn(tx, version)
		}
		return cmp.Or(err, errStop)
	}))
}

func (s *Store) readEmpty(fn func(*Tx) error) error {
	conn, err := dial(":memory:")
	if err != nil {
		return err
	}
	err = s.transact(conn, `BEGIN`, func(tx *Tx) error {
		if err := tx.migrate(); err != nil {
			return err
		}
		tx.alone = true
		return fn(tx)
	})
	return errors.Join(err, conn.close())
}

// Write runs fn under the write lock and commits all that it appended, or none of it.
func (s *Store) Write(durability Durability, fn func(*Tx) error) error {
	defer func() { _ = mask.Save() }() // without it, the rules still mask
	return s.explain(s.write(durability, fn))
}

// TryWrite is a quick write that waits for no lock, and that [Store.Wrote] does not count. It is for upkeep.
func (s *Store) TryWrite(fn func(*Tx) error) error {
	s.Connect()
	defer func(patience time.Duration, wrote bool) { s.Patience, s.wrote = patience, wrote }(s.Patience, s.wrote)
	s.Patience = time.Millisecond
	return s.Write(Quick, fn)
}

func (s *Store) write(durability Durability, fn func(*Tx) error) (err error) {
	if s.rehearsal != nil {
		return fn(s.rehearsal)
	}
	for done := false; !done && err == nil; {
		err = s.commit(durability, func(tx *Tx) error {
			if done = len(tx.behind) == 0 || !s.Deadline.IsZero(); !done {
				return tx.catchUp()
			}
			return fn(tx)
		})
	}
	return err
}

func (s *Store) commit(durability Durability, fn func(*Tx) error) (err error) {
	if s.Prepare != nil {
		s.Prepare()
	}
	if s.conn == nil {
		if !s.Exists() {
			if err := s.create(); err != nil {
				return explainFile(err)
			}
		}
		if s.conn, err = s.connect(); err != nil {
			return err
		}
	}
	if err := s.retry(func() error { return s.conn.exec(`PRAGMA journal_mode = WAL`) }); err != nil {
		return err
	}
	var sighting *witness
	var erased bool
	var excerpt *heldExcerpt
	defer func() { excerpt.release() }()
	begin := fmt.Sprintf(`PRAGMA busy_timeout = %d; PRAGMA synchronous = %s; BEGIN IMMEDIATE`, s.wait().Milliseconds(), durability)
	err = s.transact(s.conn, begin, func(tx *Tx) error {
		if err := s.stillInPlace(); err != nil {
			return err
		}
		tx.changes.All = !s.excerptIsCurrent()
		if err := tx.migrate(); err != nil {
			return err
		}
		if err := tx.followed(fn); err != nil {
			return err
		}
		erased, excerpt = tx.erased > 0, s.holdExcerpt(os.O_CREATE)
		excerpt.stage(tx)
		if err := tx.saveTips(); err != nil || durability != Durable {
			return err
		}
		sighting, err = tx.sighting()
		return err
	})
	if err != nil {
		return err
	}
	s.trimLog()
	excerpt.vouch()
	excerpt.release()
	if sighting != nil {
		// The write is safe. A head that stays behind is still a true lower bound.
		_ = s.witnessFile().Update(func(w *witness) { w.raise(sighting.Tips) })
	}
	if erased {
		// Old pages hold the text until the log is emptied. Behind a long reader, that falls to a later write.
		_ = s.conn.exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	s.wrote = true
	return nil
}

func (s *Store) transact(conn *connection, begin string, fn func(*Tx) error) error {
	if err := conn.exec(begin); err != nil {
		return err
	}
	tx := &Tx{store: s, conn: conn}
	committed := false
	defer func() {
		if !committed {
			_ = conn.exec(`ROLLBACK`) // fails only where SQLite has rolled back already
		}
	}()
	if err := fn(tx); err != nil {
		return err
	}
	err := conn.exec(`COMMIT`)
	committed = err == nil
	return err
}
