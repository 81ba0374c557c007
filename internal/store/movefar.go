package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/holdfast/holdfast/internal/store/disk"
)

const (
	// lockedCopy is how much may be copied while hooks wait.
	lockedCopy = 8 << 20

	// clockStep is the coarsest that a disk keeps times. A file that changed within it can change again unseen.
	clockStep = 2 * time.Second
)

// MoveFar copies a store to the data directory while it stays in use, and takes the lock only for what has
// changed since. It tries for as long as it has patience. ready runs first, on the store where it is.
func (p *Place) MoveFar(patience time.Duration, ready func() error) error {
	work := filepath.Join(dataHome(), "moving", pathKey(p.Store))
	if err := os.MkdirAll(work, 0o700); err != nil {
		return err
	}
	lock, err := lockFolder(work, true, 0)
	if err != nil {
		return err
	}
	defer func() { _, _ = os.RemoveAll(work), lock.Close() }() // the next attempt starts over
	sweepCopies(filepath.Dir(work))
	c := &copier{from: p.Store, to: filepath.Join(work, "store")}
	if p.findStore(); !p.Leaving() {
		return nil
	}
	if err := errors.Join(os.RemoveAll(c.to), ready()); err != nil {
		return err
	}
	for end := time.Now().Add(patience); ; time.Sleep(clockStep / 8) {
		if err = c.copy(); err == nil {
			err = p.commit(func(to string) error {
				if c.behind() > lockedCopy {
					return errInUse
				}
				if err := c.copy(); err != nil {
					return err
				}
				return disk.Rename(c.to, to)
			})
		}
		if !errors.Is(err, errInUse) && !disk.InUse(err) || time.Now().After(end) {
			return err
		}
	}
}

// sweepCopies removes what killed moves have left, whose projects may never come back for it.
func sweepCopies(dir string) {
	entries, _ := os.ReadDir(dir) // what cannot go now may go later
	for _, entry := range entries {
		work := filepath.Join(dir, entry.Name())
		if lock, err := lockFolder(work, true, 0); err == nil {
			_, _ = os.RemoveAll(work), lock.Close()
		}
	}
}

// copier keeps one folder like another.
type copier struct {
	from, to string
	settled  map[string]fs.FileInfo // the files whose copies hold for as long as they look like this
}

// walk visits what is to be copied. A file that goes meanwhile is no failure.
func (c *copier) walk(visit func(name string, info fs.FileInfo) error) error {
	return filepath.Walk(c.from, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			name, _ := Under(c.from, path)
			was := c.settled[name]
			if was == nil || !os.SameFile(was, info) || was.Size() != info.Size() || !was.ModTime().Equal(info.ModTime()) {
				err = visit(name, info)
			}
		}
		if absent(err) && path != c.from {
			return nil
		}
		return err
	})
}

// behind is about how many bytes the next copy takes. Each file's flush counts as some.
func (c *copier) behind() (size int64) {
	_ = c.walk(func(_ string, info fs.FileInfo) error { // the copy meets the same failure
		size += info.Size() + 64<<10
		return nil
	})
	return size
}

func (c *copier) copy() error {
	if c.settled == nil {
		c.settled = map[string]fs.FileInfo{}
	}
	err := c.walk(func(name string, info fs.FileInfo) error {
		from, to := filepath.Join(c.from, name), filepath.Join(c.to, name)
		switch delete(c.settled, name); {
		case info.IsDir():
			return os.MkdirAll(to, 0o700)
		case info.Mode().Type() == fs.ModeSymlink:
			target, err := os.Readlink(from)
			return errors.Join(err, disk.Remove(to), os.Symlink(target, to))
		case !info.Mode().IsRegular():
			return nil
		case time.Since(info.ModTime()).Abs() > clockStep:
			c.settled[name] = info
		}
		if err := errors.Join(disk.Remove(to), disk.Copy(from, to)); err != nil || info.Mode()&0o100 == 0 {
			return err
		}
		return os.Chmod(to, 0o700) // a validator's script
	})
	if err != nil {
		return err
	}
	return filepath.Walk(c.to, func(path string, _ fs.FileInfo, err error) error {
		name, _ := Under(c.to, path)
		if _, statErr := os.Lstat(filepath.Join(c.from, name)); absent(statErr) {
			return os.RemoveAll(path)
		}
		return err
	})
}
