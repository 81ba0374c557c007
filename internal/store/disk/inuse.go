package disk

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"time"
)

// patience outlasts a reader or a virus scanner, and leaves a hook its time.
const patience = 500 * time.Millisecond

var errOpen = errors.New("another program has it open, or it is read-only; close that program and try again")

// Replace is [os.Rename] for a file that others may be reading.
func Replace(from, to string) error {
	return patiently(to, func() error { return os.Rename(from, to) })
}

func remove(path string) error { return patiently(path, func() error { return os.Remove(path) }) }

// InUse reports whether Windows may have refused a file only because another process has it open or locked.
func InUse(err error) bool {
	const accessDenied, sharingViolation, lockViolation = syscall.Errno(5), syscall.Errno(32), syscall.Errno(33)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation) || errors.Is(err, lockViolation))
}

// patiently tries a change again for a while, since Windows neither renames nor deletes a file that is open.
func patiently(path string, change func() error) error {
	for end := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		err := change()
		if !InUse(err) {
			return err
		}
		if time.Now().After(end) {
			return &fs.PathError{Op: "change", Path: path, Err: errOpen}
		}
	}
}
