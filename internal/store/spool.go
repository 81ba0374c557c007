package store

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

const (
	waitingSuffix = ".json"
	failedSuffix  = ".failed"
)

// SpoolDirs are where files wait: in the store, or where that is read-only, in the user's state.
func SpoolDirs(place Place) []string {
	dirs := []string{filepath.Join(place.Store, "spool"), filepath.Join(place.StateDir(), "spool")}
	if from := place.tie.known.From; from != "" { // a hook that the move overtook has left its event there
		dirs = append(dirs, filepath.Join(stateOf(from), "spool"))
	}
	return dirs
}

// Spool saves a hook's event with its secrets masked. The file appears whole or not at all.
func Spool(place Place, e any) error {
	data, err := record.Encode(e)
	if err != nil {
		return err
	}
	_ = mask.Save() // without it, the rules still mask
	var last int64  // it must queue behind the others, even if the clock was set back
	if waiting := Spooled(place); len(waiting) > 0 {
		stamp, _, _ := strings.Cut(waiting[len(waiting)-1].ID(), "-")
		last, _ = strconv.ParseInt(stamp, 10, 64)
	}
	name := fmt.Sprintf("%020d-%d%s", max(time.Now().UnixNano(), last+1), os.Getpid(), waitingSuffix)
	for _, dir := range SpoolDirs(place) {
		if err = disk.Write(filepath.Join(dir, name), data); err == nil {
			break
		}
	}
	return err
}

// SpoolFile is the path of one spooled event.
type SpoolFile string

// Spooled lists the events that have yet to reach the store, oldest first.
func Spooled(place Place) []SpoolFile { return spooled(place, waitingSuffix) }

// SetAside lists the files that were set aside.
func SetAside(place Place) []SpoolFile { return spooled(place, failedSuffix) }

func spooled(place Place, suffix string) (files []SpoolFile) {
	for _, dir := range SpoolDirs(place) {
		entries, _ := os.ReadDir(dir) // usually there is no such folder
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), suffix) {
				files = append(files, SpoolFile(filepath.Join(dir, entry.Name())))
			}
		}
	}
	slices.SortFunc(files, func(a, b SpoolFile) int { return cmp.Compare(a.ID(), b.ID()) })
	return files
}

// ID tells this event from all others.
func (f SpoolFile) ID() string { return filepath.Base(string(f)) }

// Decode reads the event, or returns [fs.ErrNotExist] if another process has dealt with it.
func (f SpoolFile) Decode(event any) error {
	data, err := os.ReadFile(string(f))
	if err != nil {
		return err
	}
	return json.Unmarshal(data, event)
}

// Remove drops a file whose event is on the record.
func (f SpoolFile) Remove() error { return disk.Remove(string(f)) }

// SetAside keeps a file that cannot be applied from holding up the others.
func (f SpoolFile) SetAside() error { return disk.Replace(string(f), string(f)+failedSuffix) }
