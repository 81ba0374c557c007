package purge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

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

// passing lists the files that nothing is lost with: they may quote anything, in any shape.
func passing(place store.Place) []string {
	return append(disk.Below(place.PartsDir()), place.FaultFile()...)
}

// loose lists the files that go if they hold the text: spools, announced calls, and what a killed process left.
func loose(place store.Place) []string {
	paths := disk.Below(store.CallsDir(place))
	for _, dir := range store.SpoolDirs(place) {
		paths = append(paths, disk.Below(dir)...)
	}
	for _, tree := range place.Worktrees() {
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
	paths := slices.Concat(loose(p.Place), passing(p.Place))
	for _, f := range p.Features {
		if f.Files != nil {
			paths = append(paths, f.Files(p.Place)...)
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && fileHolds(path, texts.in) {
			found = append(found, holder{path, info.ModTime()})
		}
	}
	return found
}
