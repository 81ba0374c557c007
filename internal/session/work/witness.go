package work

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// witness holds statements against the runs and against git, at the moment of a return.
type witness struct {
	*repository
	runs    []Verdict
	changes func() (changes, error)
	report  string
}

// hear gives no finding for what turns out to be no claim.
func (w witness) hear(s contradict.Statement) (f Finding, evidence string) {
	defer func() {
		if s.Implied && f == Contradicted {
			f = Unchecked
		}
	}()
	switch s.Topic {
	case contradict.ChecksPass:
		return w.onChecks(s)
	case contradict.CommitExists:
		return w.onCommit(s)
	case contradict.TreeClean:
		return w.onTree()
	default:
		return w.onFile(s)
	}
}

func (w witness) onChecks(s contradict.Statement) (Finding, string) {
	switch {
	case s.Run < 0 && s.Vague:
		return Unchecked, "no run of just this was observed"
	case s.Run < 0:
		return Unchecked, fmt.Sprintf("no %s run was observed", s.Kind)
	}
	switch run := w.runs[s.Run]; {
	case run.Stale, run.Outcome == shell.Unknown:
		return Unchecked, run.String()
	case run.Kind == AnyCheck:
		return Unchecked, fmt.Sprintf("%s, but is not known to be a %s run", run.Result(), cmp.Or(s.Kind, "test, build or lint"))
	case !s.Exact:
		return Unchecked, run.Result() + ", which may not be all that is claimed"
	case run.Outcome == shell.Failed:
		return Contradicted, run.String()
	default:
		return Verified, run.String()
	}
}

func (w witness) onCommit(s contradict.Statement) (Finding, string) {
	id, err := w.commit(s.Name)
	if errors.Is(err, errNo) {
		return Contradicted, "this repository has no commit " + s.Name
	} else if err != nil {
		return Unchecked, err.Error()
	}
	branch := "the branch " + w.Checkout().Branch
	if w.Checkout().Branch == "" {
		branch = "what is checked out"
	}
	if _, err = w.ask("merge-base", "--is-ancestor", id, "HEAD"); errors.Is(err, errNo) {
		absent := Contradicted
		if s.Vague {
			absent = Unchecked
		}
		return absent, fmt.Sprintf("commit %s exists, but is not on %s", s.Name, branch)
	} else if err != nil {
		return Unchecked, err.Error()
	}
	return Verified, fmt.Sprintf("commit %s is on %s", s.Name, branch)
}

func (w witness) onTree() (Finding, string) {
	switch dirty, err := w.dirty(); {
	case err != nil:
		return Unchecked, err.Error()
	case len(dirty) > 0:
		return Contradicted, "not committed: " + prose.List(dirty, 5)
	}
	return Verified, "git shows nothing to commit"
}

func (w witness) unmentioned(file string) bool { return !strings.Contains(w.report, path.Base(file)) }

func (w witness) exists(name string) bool {
	_, err := os.Lstat(w.Absolute(name))
	return err == nil
}

func (w witness) onFile(s contradict.Statement) (Finding, string) {
	name := s.Name
	if path.IsAbs(name) {
		name, _ = w.Relative(name)
	}
	c, err := w.changes()
	files, sure := c.named(name, w.Folder)
	switch there := w.exists(name) || w.exists(path.Join(w.Folder, name)); {
	case len(files) == 0 && !there && s.Vague:
		return "", ""
	case err != nil:
		return Unchecked, err.Error()
	case len(files) == 0 && !there && s.Topic == contradict.FileChanged && !c.lost && w.exists(path.Dir(name)) && !path.IsAbs(name) && !strings.HasPrefix(name, ".."):
		return Contradicted, "there is no " + name
	case len(files) == 0:
		return Unchecked, "git does not know " + name
	case !sure:
		return Unchecked, "it could be any of " + prose.List(files, 3)
	}
	const since = " since this work was opened"
	changed := slices.DeleteFunc(slices.Clone(files), func(f string) bool { return !c.changed[f] })
	earlier := slices.ContainsFunc(files, func(f string) bool { _, dirty := c.changed[f]; return dirty })
	switch left, others := slices.ContainsFunc(files, w.exists), c.besides(s.Only, w.Folder); {
	case len(others) > 0 && !slices.ContainsFunc(others, w.unmentioned):
		return Unchecked, "also changed" + since + ", and named in the return: " + prose.List(others, 5)
	case len(others) > 0:
		return Contradicted, "also changed" + since + ": " + prose.List(others, 5)
	case s.Topic == contradict.FileUntouched && len(changed) > 0:
		return Contradicted, "changed" + since + ": " + prose.List(changed, 5)
	case s.Topic == contradict.FileUntouched && c.lost && !slices.Equal(files, []string{name}):
		return Unchecked, "a file that was never committed is gone, and may have been there"
	case s.Topic == contradict.FileUntouched:
		return Verified, "git shows no change to " + name + since
	case s.Topic == contradict.FileRemoved && left:
		return Contradicted, name + " is still there"
	case s.Topic == contradict.FileRemoved:
		return Verified, name + " is gone"
	case !left:
		return Unchecked, name + " is gone"
	case len(changed) > 0:
		return Verified, "changed" + since + ": " + prose.List(changed, 5)
	case earlier:
		return Unchecked, name + " has changes from before this work was opened, and none since"
	}
	return Contradicted, "git shows no change to " + name + since
}

// besides lists the changed files that none of some names stands for. With no names it is empty.
func (c changes) besides(names []string, folder string) (others []string) {
	var meant []string
	for _, name := range names {
		files, _ := c.named(name, folder)
		if meant = append(meant, files...); len(files) == 0 {
			return nil
		}
	}
	return slices.DeleteFunc(slices.Clone(c.files), func(f string) bool { return len(names) == 0 || !c.changed[f] || slices.Contains(meant, f) })
}

// named finds the files of a name: from the current folder, from the top, or else by the end of their paths, which is sure only of one.
func (c changes) named(name, folder string) (files []string, sure bool) {
	where := func(fits func(string) bool) []string {
		return slices.DeleteFunc(slices.Clone(c.files), func(f string) bool { return !fits(f) })
	}
	for _, full := range []string{path.Join(folder, name), path.Clean(name)} {
		files = where(func(f string) bool {
			return f == full || strings.HasPrefix(f, full+"/") || strings.Contains(full, "*") && disk.MatchGlob(full, f)
		})
		if len(files) > 0 {
			return files, true
		}
	}
	files = where(func(f string) bool { return strings.Contains(f+"/", "/"+path.Clean(name)+"/") })
	return files, len(files) == 1
}
