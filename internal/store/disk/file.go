package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	sizeLimit     = 256 << 20 // a host keeps its history in its settings
	markdownLimit = 16 << 20
	linkLimit     = 40
)

// File is a file as it was when it was read.
type File struct {
	Path   string // as the user knows it
	Target string // behind all links, also dangling ones
	Exists bool
	Data   []byte
	Mode   fs.FileMode
}

// Read reads a file. That it does not exist is no error.
func Read(path string) (File, error) {
	target, err := filepath.Abs(path)
	if err == nil {
		target, err = resolve(target, linkLimit)
	}
	f := File{Path: path, Target: target}
	if err == nil {
		err = f.load()
	}
	if err != nil {
		return f, fmt.Errorf("cannot read %s: %w", path, cause(err))
	}
	return f, nil
}

func (f *File) load() error {
	info, err := os.Stat(f.Target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file; move it out of the way")
	case info.Size() > markdownLimit && filepath.Ext(f.Path) == ".md":
		return errors.New("it is over the limit of 16 MiB; move it out of the way")
	case info.Size() > sizeLimit:
		return errors.New("it is over the limit of 256 MiB")
	}
	f.Exists, f.Mode = true, info.Mode().Perm()
	f.Data, err = os.ReadFile(f.Target)
	return err
}

// resolve follows links even where their target is yet to be created.
func resolve(path string, hops int) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
		return resolved, err
	}
	dir, err := resolve(filepath.Dir(path), hops)
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, filepath.Base(path))
	link, _ := os.Readlink(path)
	switch {
	case link == "":
		return path, nil
	case hops == 0:
		return "", errors.New("its links form a loop")
	case !filepath.IsAbs(link):
		link = filepath.Join(dir, link)
	}
	return resolve(link, hops-1)
}

// MissingDirs lists the folders that writing the file would create, deepest first.
func (f File) MissingDirs() (dirs []string) {
	for dir := filepath.Dir(f.Target); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		dirs = append(dirs, dir)
	}
	return dirs
}

// cause drops the path from an error whose message will name the file anyway.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// lineEnd is the line end that data uses first.
func lineEnd(data []byte) string {
	if i := bytes.IndexByte(data, '\n'); i > 0 && data[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}
