package dream

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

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
	return Critical(p)
}

// Critical counts the critical rules that wait for a person.
func Critical(p *store.Project) (int, error) {
	waiting, err := Waiting(p)
	return len(slices.DeleteFunc(waiting, func(c *candidate.Candidate) bool { return !c.Assessment.Critical })), err
}

// quick is a dream that a hook can wait for.
const quick = 300 * time.Millisecond

func slowMark(p *store.Project) string { return filepath.Join(p.Store, "dreams-slowly") }

// Slow reports whether the last dream took too long for a hook, or is still going on.
func Slow(p *store.Project) bool {
	_, err := os.Stat(slowMark(p))
	return err == nil
}

// Unattended is [Unasked] in a process of its own, one at a time.
func Unattended(p *store.Project, from Sources) error {
	mark, err := lockedfile.OpenFile(slowMark(p), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	began := time.Now()
	_, err = Unasked(p, from)
	if err = errors.Join(err, mark.Close()); time.Since(began) < quick {
		err = errors.Join(err, disk.Remove(slowMark(p)))
	}
	return err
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
