package work

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// Forbidden files are read only up to these limits. Past them, their times decide.
const (
	contentFiles = 5000
	contentBytes = 256 << 20
)

// contents has, for each pattern, the sorted fingerprints of its files: of each one's path and bytes.
type contents [][]string

// readContents also gives the fingerprints by path. Both are nil if there is too much to read.
func readContents(place store.Place, patterns []string) (contents, map[string]string) {
	var files []disk.Listed
	var size int64
	err := walk(place, func(f disk.Listed) {
		if slices.ContainsFunc(patterns, func(pattern string) bool { return disk.MatchGlob(pattern, f.Path) }) {
			files, size = append(files, f), size+f.Size
		}
	})
	if err != nil || len(files) > contentFiles || size > contentBytes {
		return nil, nil
	}
	all, byPath := make(contents, len(patterns)), map[string]string{}
	for _, f := range files {
		content := cmp.Or(disk.Digest(place.Absolute(f.Path), contentBytes), fmt.Sprint(f.Size, f.ModTime.UnixNano()))
		byPath[f.Path] = fingerprint(f.Path + "\x00" + content)
		for i, pattern := range patterns {
			if disk.MatchGlob(pattern, f.Path) {
				all[i] = append(all[i], byPath[f.Path])
			}
		}
	}
	for _, sums := range all {
		slices.Sort(sums)
	}
	return all, byPath
}

// compare says which patterns have the very files that they had, and whether one file is known to be as it was.
func (before contents) compare(place store.Place, patterns []string) (intact []bool, undone func(path string) bool) {
	var now contents
	var byPath map[string]string
	if len(before) == len(patterns) {
		now, byPath = readContents(place, patterns)
	}
	intact = make([]bool, len(patterns))
	for i := range now {
		intact[i] = slices.Equal(before[i], now[i])
	}
	return intact, func(path string) bool {
		for i := range now {
			if sum, listed := byPath[path]; listed {
				if _, found := slices.BinarySearch(before[i], sum); found {
					return true
				}
			} else if intact[i] && disk.MatchGlob(patterns[i], path) { // it was added and removed, unless the walk passes it by
				_, err := os.Lstat(place.Absolute(path))
				return err != nil && !incidental(path) && !place.Tree().Ignores(path)
			}
		}
		return false
	}
}
