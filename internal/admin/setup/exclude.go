package setup

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// checkoutOf gives the top of the checkout that holds path: this worktree, or else the main one.
func checkoutOf(place store.Place, path string) string {
	if _, inside := store.Under(place.Root, path); inside {
		return place.Root
	}
	return place.MainRoot()
}

// exclusion is the draft of git's private ignore file, and our lines in it for one path.
func (p *plan) exclusion(place store.Place, path string) (*draft, []string, error) {
	relative, err := filepath.Rel(checkoutOf(place, path), path)
	if err != nil {
		return nil, nil, err
	}
	d, err := p.open(place.ExcludeFile())
	return d, []string{"# added by holdfast init", "/" + filepath.ToSlash(relative)}, err
}

const exclusionWhat = "lines that keep holdfast's files out of commits"

// exclude keeps a file out of commits without touching .gitignore.
func (p *plan) exclude(place store.Place, t target, file *draft) error {
	root := checkoutOf(place, t.Path)
	tracked := gitAgrees(root, "ls-files", "--error-unmatch", "--", t.Path)
	switch {
	case t.Block != "" && (tracked || !file.note.Created):
		if tracked && file.Needed() {
			p.warn(fmt.Sprintf("git tracks %s, so holdfast's block will show as a change; it names nothing on this machine, and is safe to commit", t.Path))
		}
		return nil
	case tracked:
		p.warn(fmt.Sprintf("git tracks %s, so a commit would hand this machine's paths to others; "+
			"untrack it with `git rm --cached`, or use `holdfast init` without --project", t.Path))
		return nil
	}
	d, lines, err := p.exclusion(place, t.Path)
	if err != nil {
		return err
	}
	after := disk.AddLines(d.After, lines...)
	if len(after) != len(d.After) {
		if gitAgrees(root, "check-ignore", "--quiet", "--", t.Path) {
			return nil
		}
		d.noteCreation()
		d.After = after
		d.describe("", strings.Join(lines, "\n")+"\n", exclusionWhat)
	}
	d.note.claim(lines[1], t.Path)
	return nil
}

func (p *plan) unexclude(place store.Place, path string) error {
	d, lines, err := p.exclusion(place, path)
	if err != nil {
		return err
	}
	// All worktrees share the line, and some may be gone.
	for _, other := range slices.Clone(d.note.Users[lines[1]]) {
		if _, err := os.Lstat(other); err != nil {
			d.note.release(lines[1], other)
		}
	}
	after := disk.RemoveLines(d.After, lines...)
	if d.note.release(lines[1], path) || len(after) == len(d.After) {
		return nil
	}
	d.After, d.Delete = after, d.note.Created && len(after) == 0
	d.describe(strings.Join(lines, "\n")+"\n", "", exclusionWhat)
	return nil
}

// gitAgrees reports whether a git query succeeds. Without git, none does.
func gitAgrees(dir string, args ...string) bool {
	cmd := exec.Command("git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = dir
	return cmd.Run() == nil
}
