package mirror

import (
	"os"
	"path/filepath"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// Written lists the files in a worktree that holdfast has written and that are still there.
func Written(place store.Place) (written []string) {
	paths := []string{StateFile}
	days, _ := os.ReadDir(filepath.Join(place.Root, "memory")) // most worktrees have none
	for _, day := range days {
		paths = append(paths, "memory/"+day.Name())
	}
	for _, path := range paths {
		_, copyErr := os.Stat(CopyOf(place, path))
		if _, err := os.Stat(filepath.Join(place.Root, path)); err == nil && copyErr == nil {
			written = append(written, path)
		}
	}
	return written
}

// Scrub takes the lines with purged text out of one of the [Written] files, whoever wrote them.
func Scrub(place store.Place, path string, purged *store.Tombstones) error {
	f, err := disk.Read(filepath.Join(place.Root, filepath.FromSlash(path)))
	if err != nil {
		return err
	}
	if mayHold(place, f.Target) != nil {
		return nil //nolint:nilerr // it has become a link to a file that was never ours
	}
	found, err := prose.Decode(f.Data)
	if rest := purged.Without(found); err == nil && rest != found {
		err = disk.Commit([]disk.Change{{File: f, After: []byte(rest)}})
	}
	return err
}
