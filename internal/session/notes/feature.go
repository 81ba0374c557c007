package notes

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/holdfast/holdfast/internal/session/mirror"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Feature declares the files in the worktree, and the text that is taken in from them.
var Feature = &store.Feature{
	Noun:  "file",
	Views: []record.Projection{mirror.View},
	Kinds: []store.Kind{{Name: mirror.KindTake, Noun: "taken-in text", Texts: []string{"text"}, Search: searchTaken}},
	Files: writtenFiles,
	Scrub: scrub,
}

func searchTaken(e record.Event, p *store.Piece) error {
	var body mirror.Taken
	err := e.Decode(&body)
	p.Kind, p.Text, p.Source, p.Echoes, p.Long = "note", body.Text, body.Path, true, len(body.Text) > store.LongTurn
	return err
}

func writtenFiles(place store.Place) []string {
	paths := disk.Below(mirror.CopiesDir(place))
	for _, tree := range place.Worktrees() {
		for _, path := range mirror.Written(tree) {
			paths = append(paths, filepath.Join(tree.Root, path))
		}
	}
	return paths
}

func scrub(p *store.Project, purged *store.Tombstones, _ func(string) bool) (failure error) {
	var inUse []string
	for _, tree := range p.Worktrees() {
		there := *p
		there.Place = tree
		for _, path := range mirror.Written(tree) {
			failure = errors.Join(failure, mirror.Scrub(tree, path, purged), Rewrite(&there, path))
			inUse = append(inUse, mirror.CopyOf(tree, path))
		}
	}
	// The other copies are of files that were deleted, or whose worktree is out of reach.
	for _, path := range disk.Below(mirror.CopiesDir(p.Place)) {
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
