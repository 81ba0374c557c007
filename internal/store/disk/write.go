// Package disk reads and writes files.
//
// Holdfast's own files are written by [Write], or kept as a [Side]. A person's files are taken by [Read], edited as
// JSON, TOML or a marked block, and put back by [Commit]. A [Tree] lists a worktree as git would.
package disk

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// tempPrefix names a file that is yet to be renamed into place.
const tempPrefix = ".holdfast-"

// Write puts a file on the disk whole or not at all, for this user alone. It makes its folder if need be.
func Write(path string, data []byte) error { return WriteFrom(path, bytes.NewReader(data)) }

// WriteFrom is [Write] for what is too large to hold.
func WriteFrom(path string, data io.Reader) error {
	temp, err := stage(path, data, nil)
	if err == nil {
		err = Replace(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp) // the first failure is the one to report
	}
	return err
}

// WriteUnderLock is [Write] for a folder where no later write would sweep up after a kill.
// Its temporary file has one name, so the next try takes over what the last has left.
func WriteUnderLock(path string, data []byte) error {
	temp := path + ".new"
	_ = os.Remove(temp) // if it stays, it cannot be made
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = Replace(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp) // the first failure is the one to report
	}
	return err
}

// stage flushes data to a new file beside path. With no mode it is private.
func stage(path string, data io.Reader, mode *fs.FileMode) (string, error) {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	Sweep(dir, tempPrefix)
	temp, err := os.CreateTemp(dir, tempPrefix+"*")
	if err != nil {
		return "", err
	}
	if mode != nil {
		err = temp.Chmod(*mode)
	}
	if err == nil {
		_, err = io.Copy(temp, data)
	}
	return temp.Name(), errors.Join(err, temp.Sync(), temp.Close())
}

// Copy flushes a private copy of a file to the disk.
func Copy(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return errors.Join(err, in.Close())
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Sync(), out.Close(), in.Close())
}

// Rename flushes the new name to the disk.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if dir, err := os.Open(filepath.Dir(to)); err == nil {
		_, _ = dir.Sync(), dir.Close() // not every system can flush a folder
	}
	return nil
}

// Remove tries to delete each file. One that is gone already is no failure.
func Remove(paths ...string) (failure error) {
	for _, path := range paths {
		if err := remove(path); !errors.Is(err, fs.ErrNotExist) {
			failure = errors.Join(failure, err)
		}
	}
	return failure
}

// abandoned is longer than any process keeps a temporary file.
const abandoned = 10 * time.Minute

// Sweep removes what killed processes left in dir: all that is old, and is named by the prefix and then digits, as by [os.CreateTemp].
func Sweep(dir, prefix string) {
	entries, _ := os.ReadDir(dir) // what cannot go now may go later
	for _, entry := range entries {
		if name := entry.Name(); name == prefix || strings.TrimRight(name, "0123456789") != prefix {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()).Abs() > abandoned {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// Below lists the files in a folder and its subfolders.
func Below(dir string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
