package record

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/holdfast/holdfast/internal/store/disk"
)

// KindSalvage records that the record was put together again from a damaged one, and what that cost.
const KindSalvage Kind = "record.salvage"

// salvage is the body of [KindSalvage].
type salvage struct {
	Lost      []Loss            `json:"lost"`
	Heirs     map[string]string `json:"heirs,omitempty"`     // for an origin with a break, the one that carries its later events
	Unchecked []string          `json:"unchecked,omitempty"` // events whose header could not be checked
}

// Loss is a stretch of events that could not be recovered. One with no ids is of a chain whose name is gone.
type Loss struct {
	First  string `json:"first,omitempty"`
	Last   string `json:"last,omitempty"`
	Events int64  `json:"events"`
	After  string `json:"after,omitempty"` // the times of the events on either side
	Before string `json:"before,omitempty"`
}

// Salvaged is the outcome of [Store.Salvage].
type Salvaged struct {
	Original  string   `json:"original"` // the folder with the damaged files
	Kept      int64    `json:"kept"`     // events that are as they were
	Carried   int64    `json:"carried"`  // events past a break, which have new ids
	Lost      []Loss   `json:"lost"`
	Unchecked []string `json:"unchecked,omitempty"` // carried events of which only the body could be checked
}

// Mend adds to a salvaged record what a feature needs. first was the [Tx.FirstOrigin], or is empty if that is unknown.
type Mend func(tx *Tx, first string) error

// ErrSound means that a salvage found the events and their storage whole, and changed nothing.
var ErrSound = errors.New("there is nothing to salvage")

const (
	// salvagingName is a folder. While it is there the store is closed, and it holds the original.
	salvagingName  = "salvaging"
	originalPrefix = "damaged-"
	recastName     = "new.db"
)

// Originals lists the folders in which salvages have kept damaged databases.
func (s *Store) Originals() (dirs []string) {
	entries, _ := os.ReadDir(s.Dir) // with no store there are none
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), originalPrefix) {
			dirs = append(dirs, filepath.Join(s.Dir, entry.Name()))
		}
	}
	return dirs
}

func (s *Store) salvaging(name string) string { return filepath.Join(s.Dir, salvagingName, name) }

// closedForSalvage keeps every process away from files that are about to be replaced.
func (s *Store) closedForSalvage() error {
	if _, err := os.Lstat(s.salvaging("")); err != nil || s.name != "" {
		return nil
	}
	return fmt.Errorf("%w (%s: a salvage is under way, or was cut short); %s", ErrDamaged, s.Dir, SalvageAdvice)
}

// stillInPlace is asked under the write lock, since a salvage may have begun or ended during the wait for it.
func (s *Store) stillInPlace() error {
	if err := s.closedForSalvage(); err != nil {
		return err
	}
	if now, err := os.Stat(s.file()); err != nil || !os.SameFile(now, s.conn.file) {
		return fmt.Errorf("%w (%s was moved or replaced meanwhile); try again", ErrBusy, s.file())
	}
	return nil
}

// Salvage replaces a damaged database by one with all the events that can still be checked.
// It works from a copy, which it keeps. If it is cut short, the next one starts over from that copy.
func (s *Store) Salvage(mend Mend) (result Salvaged, err error) {
	if !s.Exists() {
		return result, fmt.Errorf("%w: %s has no database; `holdfast import` restores one from an export", ErrSound, s.Dir)
	}
	lock, err := lockedfile.OpenFile(filepath.Join(s.Dir, "salvage.lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return result, explainFile(err)
	}
	defer func() { _ = lock.Close() }() // it is empty
	_, err = os.Stat(s.salvaging(fileName))
	fresh := errors.Is(err, fs.ErrNotExist)
	if fresh {
		err = s.keepOriginal()
	}
	var next witness
	if err == nil {
		result, next, err = s.recast(mend)
	}
	if err != nil && fresh { // the store's own files are as they were
		err = errors.Join(err, disk.Remove(s.salvaging(fileName)), os.RemoveAll(s.salvaging("")))
	}
	if err == nil {
		result.Original, err = s.install(next)
	}
	return result, explainFile(s.explain(err))
}

// keepOriginal closes the store, if it is damaged, and copies its files.
func (s *Store) keepOriginal() error {
	if err := errors.Join(s.Close(), os.RemoveAll(s.salvaging(""))); err != nil {
		return err
	}
	// The last connection to close would fold the log into the file, unless it can only read.
	reader := Open(s.Options)
	var err error
	reader.conn, err = s.dial("mode=ro")
	defer func() { _ = reader.Close() }()
	if err == nil {
		err = reader.sound()
	}
	if err = s.explain(err); !errors.Is(err, ErrDamaged) {
		return err
	}
	if err := os.Mkdir(s.salvaging(""), 0o700); err != nil {
		return err
	}
	if reader.conn != nil { // else nothing can write to it
		if err := s.awaitWriter(); errors.Is(err, ErrBusy) {
			return err
		}
	}
	_, stateDir, _ := s.readWitness() // an unreadable one is kept too
	for _, file := range [][2]string{{filepath.Join(stateDir, witnessName), witnessName}, {s.file() + "-wal", fileName + "-wal"}} {
		if err := disk.Copy(file[0], s.salvaging(file[1])); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := disk.Copy(s.file(), s.salvaging(recastName)); err != nil {
		return err
	}
	return disk.Rename(s.salvaging(recastName), s.salvaging(fileName))
}

// sound gives [ErrSound] or [ErrDamaged], unless it cannot tell.
func (s *Store) sound() error {
	report, err := s.Verify("")
	switch {
	case err != nil:
		return err
	case report.OnlyViews():
		return fmt.Errorf("%w: the events are whole", ErrSound)
	}
	return ErrDamaged
}

// awaitWriter returns once a write that began before the store was closed has ended.
func (s *Store) awaitWriter() error {
	conn, err := s.dial("")
	if err == nil {
		err = errors.Join(conn.exec(`BEGIN IMMEDIATE; ROLLBACK`), conn.close())
	}
	return s.explain(err)
}

// recast builds the new database beside the original's copy, and returns the witness that goes with it.
func (s *Store) recast(mend Mend) (result Salvaged, next witness, err error) {
	pages, err := openPages(s.salvaging(fileName))
	if err != nil {
		return result, next, err
	}
	defer pages.close()
	old, _, _ := Open(Options{Dir: s.salvaging(""), StateDir: s.salvaging("")}).readWitness() // without it, less can be named
	remains := gather(pages, s.ownOrigins(), old.Tips)

	fresh := s.beside(filepath.Join(salvagingName, recastName))
	if err := disk.Remove(fresh.file()+"-journal", fresh.file()+"-wal", fresh.file()+"-shm", fresh.file()); err != nil {
		return result, next, err
	}
	if err := fresh.create(); err != nil {
		return result, next, err
	}
	conn, err := fresh.connect()
	if err != nil {
		return result, next, err
	}
	var c *recast
	err = fresh.transact(conn, `PRAGMA synchronous = FULL; BEGIN`, func(tx *Tx) (err error) {
		if err := tx.migrate(); err != nil {
			return err
		}
		c = newRecast(remains, tx)
		if err := c.run(mend); err != nil {
			return err
		}
		next = witness{Origin: tx.writer, Path: s.Dir}
		next.Tips, err = tx.Tips()
		return err
	})
	if err == nil {
		err = conn.exec(`PRAGMA journal_mode = WAL`)
	}
	if err = errors.Join(err, conn.close()); err != nil {
		return result, next, err
	}
	for _, key := range c.keys {
		if err := keepKey(s.keyDirs(), key); err != nil {
			return result, next, err
		}
	}
	return c.result, next, nil
}

// install puts the new database in place. Its last step opens the store again.
func (s *Store) install(next witness) (original string, err error) {
	fresh := s.salvaging(recastName)
	if err := disk.Remove(fresh+"-wal", fresh+"-shm", s.file()+"-wal", s.file()+"-shm", s.file()+"-journal"); err != nil {
		return "", err
	}
	if err := disk.Rename(fresh, s.file()); err != nil {
		return "", err
	}
	if err := s.witnessFile().Update(func(w *witness) { *w = next }); err != nil {
		return "", err
	}
	original = filepath.Join(s.Dir, originalPrefix+time.Now().Format("20060102-150405"))
	for slices.Contains(s.Originals(), original) {
		original += "+"
	}
	return original, disk.Rename(s.salvaging(""), original)
}

// ownOrigins lists the origins whose keys this machine has.
func (s *Store) ownOrigins() (origins []string) {
	for _, dir := range s.keyDirs() {
		entries, _ := os.ReadDir(dir) // a key out of reach is as good as lost
		for _, entry := range entries {
			origin := strings.TrimSuffix(entry.Name(), ".key")
			if _, err := hex.DecodeString(origin); err == nil {
				origins = append(origins, origin)
			}
		}
	}
	return origins
}
