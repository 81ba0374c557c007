package purge

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/session/mirror"
	"github.com/holdfast/holdfast/internal/session/notes"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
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
		// Each step is tried: one that fails is no reason to leave the text elsewhere.
		err = errors.Join(cleanLoose(p.Place, purged), cleanSources(p, purged), cleanMirrors(p, purged), search.Reset(p), p.Record.Scrub())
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

func cleanLoose(place store.Place, purged *store.Tombstones) error {
	doomed := passing(place)
	for _, path := range loose(place) {
		if fileHolds(path, purged.Blocks) {
			doomed = append(doomed, path)
		}
	}
	return disk.Remove(doomed...)
}

// cleanSources removes the copies of purged sources, and those with the text that a killed ingest left without a source.
func cleanSources(p *store.Project, purged *store.Tombstones) error {
	return p.Record.Read(func(tx *record.Tx) (failure error) {
		for _, path := range below(evidence.BlobDir(p.Place)) {
			owners, err := evidence.View.Select(tx, record.Named(filepath.Base(path)))
			if err == nil && (purged.BlocksDigest(filepath.Base(path)) || len(owners) == 0 && fileHolds(path, purged.Blocks)) {
				err = disk.Remove(path)
			}
			failure = errors.Join(failure, err)
		}
		return failure
	})
}

func cleanMirrors(p *store.Project, purged *store.Tombstones) (failure error) {
	var inUse []string
	for _, tree := range worktrees(p.Place) {
		there := *p
		there.Place = tree
		for _, path := range mirror.Written(tree) {
			failure = errors.Join(failure, mirror.Scrub(tree, path, purged), notes.Rewrite(&there, path))
			inUse = append(inUse, mirror.CopyOf(tree, path))
		}
	}
	// The other copies are of files that were deleted, or whose worktree is out of reach.
	for _, path := range below(mirror.CopiesDir(p.Place)) {
		if slices.Contains(inUse, path) {
			continue
		}
		data, err := os.ReadFile(path)
		if rest := purged.Without(string(data)); rest != string(data) {
			err = disk.Write(path, []byte(rest))
		}
		failure = errors.Join(failure, err)
	}
	return failure
}

// AfterImport cleans up after the purges that an import has brought.
func AfterImport(p *store.Project) error { return errors.Join(begin(p.Place), Finish(p)) }
