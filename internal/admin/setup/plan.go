package setup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// attempts bounds the retries while a running host keeps rewriting its files.
const attempts = 8

// plan is the changes to all files, worked out before any is written.
type plan struct {
	notes    notes
	drafts   []*draft
	warnings []string
}

// draft is the change to one file.
type draft struct {
	disk.Change
	note *note
	what []string
	diff string
}

// carryOut builds a plan and, unless this is a dry run, writes it. If another
// program writes one of the files meanwhile, it starts over from that version.
func carryOut(result *Result, build func(*plan) error) error {
	if !result.DryRun {
		unlock, err := lock()
		if err != nil {
			return err
		}
		defer unlock()
	}
	for attempt := 1; ; attempt++ {
		all, err := readNotes()
		if err != nil {
			return err
		}
		p := &plan{notes: all}
		if err := build(p); err != nil {
			return err
		}
		p.report(result)
		if result.DryRun {
			return nil
		}
		if err := p.commit(); !errors.Is(err, disk.ErrChanged) || attempt == attempts {
			return err
		}
	}
}

// lock keeps two runs of ours apart, since all projects share some files.
func lock() (unlock func(), err error) {
	dir := store.UserStateDir()
	if err = os.MkdirAll(dir, 0o700); err == nil {
		unlock, err = lockedfile.MutexAt(filepath.Join(dir, "setup.lock")).Lock()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the state folder: %w; make it writable, or set XDG_STATE_HOME", err)
	}
	return unlock, nil
}

// open returns the draft of a file. Two links to one file share it.
func (p *plan) open(path string) (*draft, error) {
	file, err := disk.Read(path)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(p.drafts, func(d *draft) bool { return d.Target == file.Target }); i >= 0 {
		return p.drafts[i], nil
	}
	d := &draft{Change: disk.Change{File: file, After: file.Data}, note: p.notes.on(file)}
	p.drafts = append(p.drafts, d)
	return d, nil
}

// noteCreation remembers that the draft brings the file into being, if it does.
func (d *draft) noteCreation() {
	if !d.Exists {
		d.note.Created, d.note.Dirs = true, d.MissingDirs()
	}
}

func (p *plan) warn(warning string) {
	if !slices.Contains(p.warnings, warning) {
		p.warnings = append(p.warnings, warning)
	}
}

// warnOfShift is for hosts that know the user's hooks by their places.
func (p *plan) warnOfShift(h host.Host, t target, d *draft) {
	if advice := h.Setup(host.Scope{}).Shifted; advice != "" && t.shifted(d.Data, d.After) {
		p.warn(fmt.Sprintf("your own hooks in %s move up in their lists. %s", t.Path, advice))
	}
}

func (d *draft) describe(before, after string, what ...string) {
	for _, name := range what {
		if !slices.Contains(d.what, name) {
			d.what = append(d.what, name)
		}
	}
	d.diff += udiff.Unified(d.Path, d.Path, before, after)
}

func (p *plan) report(result *Result) {
	result.Warnings = append([]string{}, p.warnings...)
	for _, d := range p.drafts {
		known := slices.ContainsFunc(result.Changes, func(c Change) bool { return c.Path == d.Path })
		if !d.Needed() || known {
			continue
		}
		change := Change{Path: d.Path, Action: Update, What: strings.Join(d.what, ", "), Diff: d.diff}
		if d.Delete {
			change.Action = Delete
		} else if !d.Exists {
			change.Action = Create
		}
		result.Changes = append(result.Changes, change)
	}
}

func (p *plan) commit() error {
	var changes []disk.Change
	var dirs []string
	for _, d := range p.drafts {
		if d.Needed() {
			changes = append(changes, d.Change)
		}
		if d.Delete {
			dirs = append(dirs, d.note.Dirs...)
			*d.note = note{}
		}
	}
	noted, err := p.notes.change()
	if err != nil {
		return err
	}
	if noted.Needed() {
		changes = append(changes, noted)
	}
	if err := disk.Commit(changes); err != nil {
		return err
	}
	slices.SortFunc(dirs, func(a, b string) int { return len(b) - len(a) })
	for _, dir := range dirs {
		_ = os.Remove(dir) // it stays if anything else has come to live there
	}
	return nil
}
