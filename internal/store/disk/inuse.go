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

// patiently tries a change again for a while, since Windows neither renames nor deletes a file that is open.
func patiently(path string, change func() error) error {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	for end := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		err := change()
		if runtime.GOOS != "windows" || !errors.Is(err, accessDenied) && !errors.Is(err, sharingViolation) {
			return err
		}
		if time.Now().After(end) {
			return &fs.PathError{Op: "change", Path: path, Err: errOpen}
		}
	}
}
