// Package spool keeps a hook's event in a file while the store is out of reach.
package spool

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/userfile"
	"github.com/holdfast/holdfast/internal/wholefile"
)

const (
	waitingSuffix = ".json"
	failedSuffix  = ".failed"
)

// Dirs are where files wait: in the store, or where that is read-only, in the user's state.
func Dirs(place project.Place) []string {
	return []string{filepath.Join(place.Store, "spool"), filepath.Join(place.StateDir(), "spool")}
}

// Put saves an event with its secrets masked. The file appears whole or not at all.
func Put(place project.Place, e host.Event) error {
	data, err := record.Encode(e)
	if err != nil {
		return err
	}
	var last int64 // it must queue behind the others, even if the clock was set back
	if waiting := Waiting(place); len(waiting) > 0 {
		stamp, _, _ := strings.Cut(waiting[len(waiting)-1].ID(), "-")
		last, _ = strconv.ParseInt(stamp, 10, 64)
	}
	name := fmt.Sprintf("%020d-%d%s", max(time.Now().UnixNano(), last+1), os.Getpid(), waitingSuffix)
	for _, dir := range Dirs(place) {
		if err = write(dir, name, data); err == nil {
			break
		}
	}
	return err
}

func write(dir, name string, data []byte) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	userfile.Sweep(dir, "partial-")
	file, err := os.CreateTemp(dir, "partial-*")
	if err != nil {
		return err
	}
	return wholefile.Write(file, filepath.Join(dir, name), data)
}

// File is the path of one spooled event.
type File string

// Waiting lists the events that have yet to reach the store, oldest first.
func Waiting(place project.Place) []File { return list(place, waitingSuffix) }

// Failed lists the files that were set aside.
func Failed(place project.Place) []File { return list(place, failedSuffix) }

func list(place project.Place, suffix string) (files []File) {
	for _, dir := range Dirs(place) {
		entries, _ := os.ReadDir(dir) // usually there is no such folder
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), suffix) {
				files = append(files, File(filepath.Join(dir, entry.Name())))
			}
		}
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Compare(a.ID(), b.ID()) })
	return files
}

// ID tells this event from all others.
func (f File) ID() string { return filepath.Base(string(f)) }

// Read returns the event, or [fs.ErrNotExist] if another process has dealt with it.
func (f File) Read() (e host.Event, err error) {
	data, err := os.ReadFile(string(f))
	if err != nil {
		return e, err
	}
	return e, json.Unmarshal(data, &e)
}

// Remove drops a file whose event is on the record.
func (f File) Remove() error {
	if err := os.Remove(string(f)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// SetAside keeps a file that cannot be applied from holding up the others.
func (f File) SetAside() error { return os.Rename(string(f), string(f)+failedSuffix) }
