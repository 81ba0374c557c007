package record

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The ways in which a store can be out of reach. Nothing was written, so a
// caller may keep the write and try it again.
var (
	ErrBusy     = errors.New("another process holds the store's write lock")
	ErrReadOnly = errors.New("the store cannot be written from here")
	ErrFull     = errors.New("the disk is full or failing")
	ErrDamaged  = errors.New("the store is damaged")
	ErrNewer    = errors.New("the store was written by a newer holdfast")
)

// SalvageAdvice ends every message about a damaged store. An agent may read it, so it names nothing that destroys.
const SalvageAdvice = "leave its files as they are: a person can run `holdfast doctor --salvage`, which keeps the original"

// damaged is for the error of a row that does not scan.
func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrDamaged, err)
}

func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return 0
}

// noRoomForIndex reports whether the -shm file, which the first process to open a store makes anew, could not grow.
func noRoomForIndex(err error) bool {
	code := sqliteCode(err)
	return code == sqlite3.SQLITE_IOERR_SHMSIZE || code == sqlite3.SQLITE_IOERR_SHMOPEN
}

// explain turns a storage failure into its cause and the next step.
func (s *Store) explain(err error) error {
	switch sqliteCode(err) & 0xff {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
		return fmt.Errorf("%w (%s); try again in a moment", ErrBusy, s.Dir)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return fmt.Errorf("%w (%s); check its permissions, or in a sandboxed shell use the MCP tools", ErrReadOnly, s.Dir)
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
		return fmt.Errorf("%w (%s: %w); free some space and try again", ErrFull, s.Dir, err)
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return s.damage(err)
	case sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_TOOBIG: // a table is gone, or a chain's tip; a length is wrong
		if s.name == "" && s.Dir != "" {
			return s.damage(err)
		}
	}
	if errors.Is(err, ErrDamaged) && !strings.Contains(err.Error(), "`holdfast doctor --") {
		return fmt.Errorf("%w; %s", err, SalvageAdvice)
	}
	return err
}

func (s *Store) damage(cause error) error {
	if errors.Is(cause, ErrDamaged) && strings.Contains(cause.Error(), SalvageAdvice) {
		return cause
	}
	return fmt.Errorf("%w (%s: %w); %s", ErrDamaged, s.Dir, cause, SalvageAdvice)
}

// explainFile is explain for the store's folder and the files beside the database.
func explainFile(err error) error {
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		return fmt.Errorf("%w (%w); free some space and try again", ErrFull, err)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS), errors.Is(err, syscall.ENOTDIR):
		return fmt.Errorf("%w (%w); check its permissions, or in a sandboxed shell use the MCP tools", ErrReadOnly, err)
	}
	return err
}
