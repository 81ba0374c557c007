package host

import (
	"slices"
	"strings"
)

// PatchPaths lists the files that a patch in the apply_patch format adds,
// updates, deletes or moves. A move gives both of its paths.
func PatchPaths(patch string) (paths []string) {
	updating := false
	for line := range strings.Lines(patch) {
		if !updating { // in an update, a leading space marks a line of the file itself
			line = strings.TrimSpace(line)
		}
		header, isHeader := strings.CutPrefix(line, "*** ")
		action, path, _ := strings.Cut(header, ": ")
		if !isHeader || !slices.Contains([]string{"Add File", "Update File", "Delete File", "Move to"}, action) {
			continue
		}
		updating = action == "Update File" || action == "Move to"
		if path = strings.TrimSpace(path); path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}
