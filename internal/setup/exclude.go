package setup

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/userfile"
)

// exclusion is the draft of git's private ignore file, and our lines in it for one path.
func (p *plan) exclusion(place project.Place, path string) (*draft, []string, error) {
	relative, err := filepath.Rel(place.MainRoot(), path)
	if err != nil {
		return nil, nil, err
	}
	d, err := p.open(filepath.Join(place.Common, "info", "exclude"))
	return d, []string{"# added by holdfast init", "/" + filepath.ToSlash(relative)}, err
}

// exclude keeps a file out of commits without touching .gitignore.
func (p *plan) exclude(place project.Place, path string) error {
	if gitAgrees(place, "ls-files", "--error-unmatch", "--", path) {
		p.warnings = append(p.warnings, fmt.Sprintf("git tracks %s, so a commit would hand this machine's paths to others; "+
			"untrack it with `git rm --cached`, or use `holdfast init --user` instead", path))
		return nil
	}
	if gitAgrees(place, "check-ignore", "--quiet", "--", path) {
		return nil
	}
	d, lines, err := p.exclusion(place, path)
	if err != nil {
		return err
	}
	d.noteCreation()
	d.After = userfile.AddLines(d.After, lines...)
	d.describe("the line that keeps "+filepath.Base(path)+" out of commits", "", strings.Join(lines, "\n")+"\n")
	return nil
}

func (p *plan) unexclude(place project.Place, path string) error {
	d, lines, err := p.exclusion(place, path)
	if err != nil {
		return err
	}
	d.After = userfile.RemoveLines(d.After, lines...)
	d.Delete = d.note.Created && len(d.After) == 0
	d.describe("the line that keeps "+filepath.Base(path)+" out of commits", strings.Join(lines, "\n")+"\n", "")
	return nil
}

// gitAgrees reports whether a git query succeeds. Without git, none does.
func gitAgrees(place project.Place, args ...string) bool {
	cmd := exec.Command("git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = place.MainRoot()
	return cmd.Run() == nil
}
