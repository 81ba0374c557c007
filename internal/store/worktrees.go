package store

import (
	"os"
	"path/filepath"
)

// OtherWorktrees lists the repository's other checkouts that can be reached.
func (p Place) OtherWorktrees() (others []Place) {
	if p.Common == "" {
		return nil
	}
	roots := []string{p.MainRoot()}
	linked, _ := os.ReadDir(filepath.Join(p.Common, "worktrees")) // most repositories have none
	for _, entry := range linked {
		if link := readPath(filepath.Join(p.Common, "worktrees", entry.Name(), "gitdir"), ""); link != "" {
			roots = append(roots, filepath.Dir(link))
		}
	}
	for _, root := range roots {
		if there := p.At(root); there.Root == root && root != p.Root {
			others = append(others, there)
		}
	}
	return others
}
