//go:build unix

package store

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// lockFolder needs no file of its own, so it works where a store is read-only. Closing the folder unlocks it.
func lockFolder(path string, alone bool, patience time.Duration) (*os.File, error) {
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	how := unix.LOCK_SH
	if alone {
		how = unix.LOCK_EX
	}
	for end := time.Now().Add(patience); ; time.Sleep(2 * time.Millisecond) {
		if err = unix.Flock(int(dir.Fd()), how|unix.LOCK_NB); err == nil {
			return dir, nil
		}
		if busy := errors.Is(err, unix.EWOULDBLOCK); !busy || time.Now().After(end) {
			if _ = dir.Close(); busy {
				err = errInUse
			}
			return nil, err
		}
	}
}

func sameDisk(a, b string) bool {
	var one, other unix.Stat_t
	return unix.Stat(a, &one) == nil && unix.Stat(b, &other) == nil && one.Dev == other.Dev
}

func crossesDisks(err error) bool { return errors.Is(err, unix.EXDEV) }

func canCreate(dir string) bool { return unix.Access(nearest(dir)+"/.", unix.W_OK|unix.X_OK) == nil }
