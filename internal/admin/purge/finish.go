package purge

import (
	"errors"
	"fmt"
	"os"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// markPrefix names the empty files that say that a clean-up is owed.
const markPrefix = "purging-"

// begin notes that a clean-up is owed, so that a kill before [Finish] is noticed.
func begin(place store.Place) error {
	mark, err := os.CreateTemp(place.Store, markPrefix+"*")
	if err != nil {
		return err
	}
	return errors.Join(mark.Sync(), mark.Close())
}

// Unfinished lists the marks of the purges whose clean-up was cut short.
func Unfinished(place store.Place) []string { return within(place.Store, markPrefix) }

// Finish clears what was erased on the record out of every other file. It works
// from the tombstones, so it needs no text, and it is safe to run at any time.
func Finish(p *store.Project) error {
	marks := Unfinished(p.Place)
	purged, err := store.ReadTombstones(p.Record)
	if err == nil {
		err = clean(p, purged)
	}
	if err == nil {
		err = disk.Remove(marks...)
	}
	if err != nil {
		return fmt.Errorf("the text is off the record, but may still be in a file: %w; "+
			"when that has passed, repeat this command or run `holdfast maintain`", err)
	}
	return nil
}

// clean tries each step: one that fails is no reason to leave the text elsewhere.
func clean(p *store.Project, purged *store.Tombstones) error {
	holds := func(path string) bool { return fileHolds(path, purged.Blocks) }
	doomed := passing(p.Place)
	for _, path := range loose(p.Place) {
		if holds(path) {
			doomed = append(doomed, path)
		}
	}
	err := disk.Remove(doomed...)
	for _, dir := range p.Record.Originals() { // damage may hide a text from any search, so they go whole
		err = errors.Join(err, os.RemoveAll(dir))
	}
	for _, f := range p.Features {
		if f.Scrub != nil {
			err = errors.Join(err, f.Scrub(p, purged, holds))
		}
	}
	return errors.Join(err, p.Record.Scrub())
}

// AndOriginals ends the account of an erasure, if [Finish] will delete what a salvage has kept.
func AndOriginals(p *store.Project) string {
	if len(p.Record.Originals()) == 0 {
		return ""
	}
	return ", and the damaged files that a salvage kept"
}

// AfterImport cleans up after the purges that an import has brought.
func AfterImport(p *store.Project) error { return errors.Join(begin(p.Place), Finish(p)) }
