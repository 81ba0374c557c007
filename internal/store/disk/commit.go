package disk

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"syscall"
)

// ErrChanged means that someone else wrote a file after it was read. Read it again and start over.
var ErrChanged = errors.New("another program is changing it; try again")

// Change is what is to become of a file.
type Change struct {
	File
	After  []byte
	Delete bool
}

// Needed reports whether the change differs from the file as it was read.
func (c Change) Needed() bool {
	if c.Delete {
		return c.Exists
	}
	return !bytes.Equal(c.Data, c.After)
}

// ErrUnwritable ends the error for a file that could not be written.
var ErrUnwritable = errors.New("make its folder writable, or free some space")

// Commit replaces each file atomically. All new contents are on disk before the
// first file is touched, so a full disk or a read-only folder changes none.
func Commit(changes []Change) error {
	staged := make([]string, len(changes))
	defer func() {
		for _, temp := range staged {
			_ = os.Remove(temp) // gone already, unless something failed
		}
	}()
	for i, c := range changes {
		var err error
		if staged[i], err = c.stage(); err != nil {
			return fmt.Errorf("cannot write %s: %w; %w", c.Target, cause(err), ErrUnwritable)
		}
	}
	for _, c := range changes { // so that starting over nearly always finds none written
		if err := c.unchanged(); err != nil {
			return fmt.Errorf("cannot write %s: %w", c.Target, cause(err))
		}
	}
	for i, c := range changes {
		if err := c.replace(staged[i]); err != nil {
			return fmt.Errorf("cannot write %s: %w", c.Target, cause(err))
		}
	}
	return nil
}

func (c Change) stage() (string, error) {
	switch {
	case c.Delete:
		return "", nil
	case c.Exists:
		return stage(c.Target, bytes.NewReader(c.After), &c.Mode)
	}
	return stage(c.Target, bytes.NewReader(c.After), nil)
}

func (c Change) unchanged() error {
	now := File{Target: c.Target}
	if err := now.load(); err != nil {
		return err
	}
	if now.Exists != c.Exists || !bytes.Equal(now.Data, c.Data) {
		return ErrChanged
	}
	return nil
}

func (c Change) replace(temp string) error {
	if err := c.unchanged(); err != nil {
		return err
	}
	if c.Delete {
		return remove(c.Target)
	}
	err := Replace(temp, c.Target)
	if errors.Is(err, syscall.EBUSY) { // a file mounted into a container can only be written in place
		return os.WriteFile(c.Target, c.After, c.Mode)
	}
	return err
}
