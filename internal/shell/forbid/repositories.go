package forbid

import (
	"path/filepath"
	"slices"
)

// maxRepositories bounds those that one call is judged in.
const maxRepositories = 32

// Repositories lists the tops of the git worktrees, other than Root, in which a call runs a command or touches a file.
// Their guards hold too, as when an agent was started in the folder above them.
func (a *Action) Repositories() (tops []string) {
	f := a.touched()
	add := func(name string) (inOne bool) {
		top := f.top(name)
		if native := filepath.FromSlash(top); top != "" && top != f.root && f.fold(top) != f.fold(f.root) && !slices.Contains(tops, native) && len(tops) < maxRepositories {
			tops = append(tops, native)
		}
		return top != ""
	}
	for _, c := range a.run() {
		if len(c.Args) > 0 && !c.guessed {
			add(f.folderOf(c))
		}
	}
	for _, t := range f.touches {
		if !add(t.path) && (t.whole || t.only != nil) && f.isFolder(t.path) {
			for _, below := range append(f.glob(t.path+"/*/.git"), f.glob(t.path+"/*/*/.git")...) {
				add(below)
			}
		}
	}
	return tops
}

func (a *Action) runsInside(c command) bool {
	f := a.touched()
	return slices.ContainsFunc(f.worktrees(), func(root string) bool {
		_, inside := under(f.fold(root), f.fold(f.folderOf(c)))
		return inside
	})
}

// folderOf is where a command does its work.
func (f *files) folderOf(c command) string {
	if slices.Contains(c.Args, "-C") {
		if read := invoke(c.Command); read.dir != "" {
			return f.resolve(f.absolute(c.Dir, read.dir), true)
		}
	}
	return f.resolve(f.absolute(c.Dir, "."), true)
}
