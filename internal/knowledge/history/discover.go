package history

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store"
)

// input is a file to read.
type input struct {
	path  string
	info  fs.FileInfo
	named bool // by the person, so it is an error if it is no conversation
}

// named lists the files at the given paths.
func named(paths []string, hosts []host.Archivist) (inputs []input, err error) {
	for _, path := range paths {
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("%s does not exist; name a transcript or a folder, or nothing to find this project's own", path)
		case err != nil:
			return nil, err
		case info.IsDir():
			inputs = append(inputs, below(path, hosts)...)
		case info.Mode().IsRegular():
			inputs = append(inputs, input{path, info, true})
		default:
			return nil, fmt.Errorf("%s is not a plain file; save the conversation to one first", path)
		}
	}
	return inputs, nil
}

// below lists a folder's transcripts so that a session comes before its subagents and its forks.
func below(dir string, hosts []host.Archivist) (inputs []input) {
	// The separator lets dir be a link. The visitor returns no error.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && isTranscript(path, hosts) {
			inputs = append(inputs, input{path: path, info: info})
		}
		return nil
	})
	depth := func(in input) int { return strings.Count(in.path, string(filepath.Separator)) }
	slices.SortStableFunc(inputs, func(a, b input) int {
		return cmp.Or(depth(a)-depth(b), a.info.ModTime().Compare(b.info.ModTime()))
	})
	return inputs
}

// own lists the transcripts that began in this project. Folder names are no
// guide: hosts spell a/b and a-b alike, and a worktree can be anywhere.
func own(place store.Place, hosts []host.Archivist) (inputs []input) {
	likely := worktrees(place)
	for _, h := range hosts {
		for _, in := range archivedBy(h) {
			if dir := startedIn(h, in.path, likely); filepath.IsAbs(dir) && belongs(place, dir) {
				inputs = append(inputs, in)
			}
		}
	}
	return inputs
}

func startedIn(h host.Archivist, path string, likely []string) string {
	for line, err := range lines(path, []host.Archivist{h}) {
		if err != nil || line.Number > leadLines {
			break
		}
		if dir := h.StartedIn(path, line.Data, likely); dir != "" {
			return dir
		}
	}
	return ""
}

func worktrees(place store.Place) []string {
	here, _ := os.Getwd() // the project was found from it
	dirs := []string{here, place.Root, place.MainRoot()}
	if place.Common == "" {
		return dirs
	}
	linked, _ := os.ReadDir(filepath.Join(place.Common, "worktrees")) // most repositories have none
	for _, entry := range linked {
		if pointer, err := os.ReadFile(filepath.Join(place.Common, "worktrees", entry.Name(), "gitdir")); err == nil {
			dirs = append(dirs, filepath.Dir(strings.TrimSpace(string(pointer))))
		}
	}
	return dirs
}

// belongs reports whether dir is part of the project. A repository inside it is another project.
func belongs(place store.Place, dir string) bool {
	there, err := store.FindPlace(dir)
	if err != nil || place.Common != "" || there.Common != "" {
		return err == nil && there.Common == place.Common
	}
	holdsMany := place.Root == store.Real(store.Home()) || place.Root == filepath.Dir(place.Root)
	return there.Root == place.Root || !holdsMany && within(place.Root, dir)
}

func within(dir, path string) bool {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return false
	}
	_, inside := store.Under(store.Real(dir), store.Real(absolute))
	return inside
}
