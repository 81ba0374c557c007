package dream

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Unasked runs a dream if anything that it reads has changed since the last,
// and returns how many critical rules wait for a person.
func Unasked(p *store.Project, from Sources) (critical int, err error) {
	path := filepath.Join(p.Store, "dreamt")
	now, err := fingerprint(p, from)
	if err != nil {
		return 0, err
	}
	if last, _ := os.ReadFile(path); string(last) != now { // with no file, it has never run
		if _, err := Run(p, from); err != nil {
			return 0, err
		}
		// Its own tags and candidates are no news. A note written meanwhile is seen at the next change, or the next day.
		if now, err = fingerprint(p, from); err == nil {
			err = disk.Write(path, []byte(now))
		}
		if err != nil {
			return 0, err
		}
	}
	waiting, err := Waiting(p)
	return len(slices.DeleteFunc(waiting, func(c *candidate.Candidate) bool { return !c.Assessment.Critical })), err
}

// fingerprint has the day in it, since a deferral ends by the calendar.
func fingerprint(p *store.Project, from Sources) (string, error) {
	h := sha256.New()
	fmt.Fprintln(h, time.Now().Format(time.DateOnly), p.Settings.Dream, Loaded(from.Hosts))
	for _, dir := range from.MemoryDirs {
		for _, file := range memoryFiles(dir) {
			if info, err := os.Stat(file); err == nil {
				fmt.Fprintln(h, file, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	err := p.Record.Read(func(tx *record.Tx) error {
		for _, state := range []candidate.State{candidate.Pending, candidate.Promoted} {
			newest, err := candidate.View.In(tx, string(state), 1)
			if err != nil {
				return err
			}
			for _, c := range newest {
				fmt.Fprintln(h, c.Time)
			}
		}
		recent, err := session.Recent(tx, p.Worktree, 1)
		for _, s := range recent {
			fmt.Fprintln(h, s.Active)
		}
		return err
	})
	return fmt.Sprintf("%x", h.Sum(nil)), err
}
