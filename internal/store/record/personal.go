package record

import "os"

// Personal reports whether this record is the person's own, and no project's.
func (tx *Tx) Personal() bool { return tx.store.Personal }

// Beside gives the person's own record beside a project's, or nil if they have none.
func (tx *Tx) Beside() *Store {
	if tx.store.Beside == nil {
		return nil
	}
	return tx.store.Beside()
}

// Rehearsing reports whether this is a stand-in, whose writes come to nothing.
func (s *Store) Rehearsing() bool { return s.rehearsal != nil }

// QuietSince reports, without opening the database, that nothing was written after a time. In doubt it says no.
func (s *Store) QuietSince(t Time) bool {
	const coarsest = 2_000_000 // microseconds: the tick of a file system's clock
	for _, path := range []string{s.file(), s.file() + "-wal"} {
		if info, err := os.Stat(path); err == nil && info.Size() > 0 && Time(info.ModTime().UnixMicro()+coarsest) > t {
			return false
		}
	}
	return true
}
