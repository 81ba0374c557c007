package disk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Side is a small JSON file beside the record, which processes share. It lists the paths that the file may have:
// the first that can be used counts, so that a sandbox may forbid one.
type Side[T any] []string

// ErrUnreadable means that a side file does not hold what it should.
var ErrUnreadable = errors.New("it is unreadable")

// Read gives the value and the path that it came from. With no file, both are empty.
func (s Side[T]) Read() (value T, path string, err error) {
	for _, path := range s {
		data, err := lockedfile.Read(path)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, fs.ErrPermission) {
			continue
		}
		if err == nil {
			value, err = decodeSide[T](data)
		}
		return value, path, err
	}
	return value, "", nil
}

// Update changes the value under the file's lock. A missing or unreadable file starts as the zero value.
// It writes in place and flushes nothing, since hooks pay for it: a rename would make some file systems flush.
func (s Side[T]) Update(change func(*T)) (err error) {
	for _, path := range s {
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			continue
		}
		var file *lockedfile.File
		if file, err = lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600); err != nil {
			continue
		}
		if err = errors.Join(rewrite(file, change), file.Close()); err == nil {
			break
		}
	}
	return err
}

func rewrite[T any](file *lockedfile.File, change func(*T)) error {
	old, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	value, _ := decodeSide[T](old)
	change(&value)
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	// Padding over the old text makes it one write, which a kill cannot split.
	_, err = file.WriteAt(append(data, bytes.Repeat([]byte(" "), max(len(old)-len(data), 0))...), 0)
	return err
}

func decodeSide[T any](data []byte) (value T, err error) {
	if len(data) == 0 { // its first writer has yet to get the lock
		return value, nil
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return *new(T), fmt.Errorf("%w (%w)", ErrUnreadable, err)
	}
	return value, nil
}

// Remove deletes the file.
func (s Side[T]) Remove() error { return Remove(s...) }
