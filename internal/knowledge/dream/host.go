package dream

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store"
)

// Host is a client, with the files that it loads.
type Host struct {
	Name string
	host.InstructionFiles
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// fallback is the file that the host loads only while it has none of those that it prefers:
// the last of its choices, if that is one at the top of the project.
func (h Host) fallback() (file string, preferred []string) {
	if last := len(h.Choices) - 1; last > 0 && filepath.Dir(h.Choices[last]) == filepath.Dir(h.New) {
		return h.Choices[last], h.Choices[:last]
	}
	return "", nil
}

func among(paths []string, path string) bool {
	return slices.ContainsFunc(paths, func(other string) bool { return store.Real(other) == store.Real(path) })
}

// SwitchesOff returns the file that the host would stop loading if path were created, if there is one.
func (h Host) SwitchesOff(path string) string {
	if file, preferred := h.fallback(); among(preferred, path) && exists(file) && !slices.ContainsFunc(preferred, exists) {
		return file
	}
	return ""
}

// Loads reports whether each of the host's sessions gets a file, or will once that is created.
func (h Host) Loads(path string) bool {
	if _, preferred := h.fallback(); slices.ContainsFunc(preferred, exists) {
		h.Choices = preferred
	}
	if among(h.Choices, path) {
		return true
	}
	if exists(path) {
		return slices.ContainsFunc(Loaded([]host.InstructionFiles{h.InstructionFiles}), func(f InstructionFile) bool { return f.Path == store.Real(path) })
	}
	return slices.ContainsFunc(h.Others, func(other string) bool {
		_, inside := store.Under(store.Real(other), store.Real(path))
		return inside && filepath.Ext(path) == ".md"
	})
}
