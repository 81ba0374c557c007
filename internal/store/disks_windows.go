package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/windows"
)

// lockFolder locks a file that stands for the folder: one that is itself held open could be neither renamed nor listed.
// Closing the file unlocks it.
func lockFolder(path string, alone bool, patience time.Duration) (*os.File, error) {
	locks := filepath.Join(UserStateDir(), "locks")
	if err := os.MkdirAll(locks, 0o700); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(locks, pathKey(Real(path))), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	how := uint32(windows.LOCKFILE_FAIL_IMMEDIATELY)
	if alone {
		how |= windows.LOCKFILE_EXCLUSIVE_LOCK
	}
	for end := time.Now().Add(patience); ; time.Sleep(2 * time.Millisecond) {
		if err = windows.LockFileEx(windows.Handle(file.Fd()), how, 0, 1, 0, new(windows.Overlapped)); err == nil {
			return file, nil
		}
		if busy := errors.Is(err, windows.ERROR_LOCK_VIOLATION); !busy || time.Now().After(end) {
			if _ = file.Close(); busy {
				err = errInUse
			}
			return nil, err
		}
	}
}

func sameDisk(a, b string) bool {
	return strings.EqualFold(filepath.VolumeName(a), filepath.VolumeName(b))
}

func crossesDisks(err error) bool { return errors.Is(err, windows.ERROR_NOT_SAME_DEVICE) }

func canCreate(string) bool { return true }
