package purge

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/mirror"
	"github.com/holdfast/holdfast/internal/store"
)

// worktrees lists every checkout of the project that can be reached.
func worktrees(place store.Place) []store.Place {
	return append([]store.Place{place}, place.OtherWorktrees()...)
}

// within lists the paths in a folder whose names start with prefix.
func within(dir, prefix string) (paths []string) {
	entries, _ := os.ReadDir(dir) // most of these folders are seldom there
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// below lists the files in a folder and its subfolders.
func below(dir string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// passing lists the files that nothing is lost with: they may quote anything, in any shape.
func passing(place store.Place) []string {
	return append(below(place.PartsDir()), place.FaultFile()...)
}

// loose lists the files that go if they hold the text: spools, announced calls, and what a killed process left.
func loose(place store.Place) []string {
	paths := below(store.CallsDir(place))
	for _, dir := range store.SpoolDirs(place) {
		paths = append(paths, below(dir)...)
	}
	for _, tree := range worktrees(place) {
		paths = slices.Concat(paths, within(tree.Root, ".holdfast-"), within(filepath.Join(tree.Root, "memory"), ".holdfast-"))
	}
	drafts := slices.DeleteFunc(within(os.TempDir(), "holdfast-"), func(path string) bool { return filepath.Ext(path) != ".md" })
	return append(paths, drafts...)
}

// fileHolds tests a file's text, and if it is JSON, each of its strings.
func fileHolds(path string, holds func(string) bool) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, _ := os.ReadFile(path) // one that is gone holds nothing
	return dataHolds(data, holds)
}

func dataHolds(data []byte, holds func(string) bool) bool {
	decoded, err := prose.Decode(data)
	if err != nil {
		decoded = string(data)
	}
	for _, value := range fields(data) {
		if data[0] == '{' && slices.ContainsFunc(spellings(value), holds) {
			return true
		}
	}
	return slices.ContainsFunc(spellings(decoded), holds)
}

// holder is a file outside the record that has the text.
type holder struct {
	path    string
	changed time.Time
}

func holders(p *store.Project, texts *needles) (found []holder) {
	paths := slices.Concat(loose(p.Place), passing(p.Place), below(mirror.CopiesDir(p.Place)))
	for _, tree := range worktrees(p.Place) {
		for _, path := range mirror.Written(tree) {
			paths = append(paths, filepath.Join(tree.Root, path))
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && fileHolds(path, texts.in) {
			found = append(found, holder{path, info.ModTime()})
		}
	}
	return found
}
