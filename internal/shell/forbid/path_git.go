package forbid

import (
	"cmp"
	"context"
	"os/exec"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// gitTime is how long git may take for one question, and maxQuestions how many one call may ask.
const (
	gitTime      = 600 * time.Millisecond
	maxQuestions = 8
)

// moved is the command in the folder that git's -C names.
func (f *files) moved(c invocation) invocation {
	if c.program == "git" && c.dir != "" {
		c.Dir = f.absolute(c.Dir, c.dir)
	}
	return c
}

func (f *files) git(c invocation) {
	if touches := c.subcommand().touches; touches != nil && !c.has("--dry-run") {
		touches(f, f.moved(c))
	}
}

func (f *files) gitLists(c invocation, whole bool) []sweep {
	if lists := c.subcommand().lists; lists != nil {
		return lists(f, f.moved(c), whole)
	}
	return nil
}

func (f *files) gitShow(c invocation) {
	for _, word := range tail(c.words()) {
		f.add(c.Command, effect{verb: reads}, word[strings.IndexByte(word, ':')+1:])
	}
}

func (f *files) gitFiles(c invocation, _ bool) []sweep {
	all := f.inGit(c, tail(c.words()), ".", func(r repository, file string) bool {
		if c.has("-o --others") {
			return r.state(file) == untracked || r.state(file) == ignored && !c.has("--exclude-standard")
		}
		return r.state(file) == tracked
	})
	for i := range all {
		all[i].like = all[i].root
	}
	return all
}

// gitChanged is for git diff. It takes the names for those that differ from the last commit.
func (f *files) gitChanged(c invocation, _ bool) []sweep {
	if !c.has("--name-only") {
		return nil
	}
	paths := slices.DeleteFunc(tail(c.words()), func(word string) bool { return c.dashes < 0 && !f.isPath(c, word) || word == "HEAD" })
	return f.inGit(c, paths, ":/", func(r repository, file string) bool { return slices.Contains(r.changed(true), file) })
}

func (f *files) gitRemove(c invocation) {
	if paths := tail(c.words()); !c.has("--cached") && len(paths) > 0 {
		f.add(c.Command, effect{verb: removes, link: true}, paths...)
		for _, s := range f.inGit(c, paths, ".", func(r repository, file string) bool { return r.state(file) == tracked }) {
			f.addSweep(effect{verb: removes}, s)
		}
	}
}

func (f *files) gitClean(c invocation) {
	paths := tail(c.words())
	f.add(c.Command, effect{verb: removes, link: true}, paths...)
	for _, s := range f.inGit(c, paths, ".", func(r repository, file string) bool {
		name, _ := under(r.top, file)
		if slices.ContainsFunc(c.values("-e --exclude"), func(glob string) bool { return disk.MatchGlob(glob, name) }) {
			return false
		}
		state, entry := r.entry(file)
		return (state == untracked && !c.has("-X") || state == ignored && c.has("-x -X")) && (entry == name || c.has("-d") || len(paths) > 0)
	}) {
		f.addSweep(effect{verb: removes}, s)
	}
}

func (f *files) gitStash(c invocation) {
	verb, paths := "push", tail(c.words())
	if len(paths) > 0 && c.dashes != 1 {
		verb, paths = paths[0], paths[1:]
	}
	switch verb {
	case "pop", "apply":
		stash := cmp.Or(cmp.Or(paths...), "0")
		if strings.Trim(stash, "0123456789") == "" {
			stash = "stash@{" + stash + "}"
		}
		f.reverts(c, nil, func(r repository) []string { return r.between(stash+"^", stash) })
	case "save":
		paths = nil
		fallthrough
	case "push":
		f.reverts(c, paths, func(r repository) []string { return r.changed(true) })
		for _, s := range f.inGit(c, paths, ":/", func(r repository, file string) bool {
			return c.has("-u --include-untracked") && r.state(file) == untracked || c.has("-a --all") && r.state(file) != tracked
		}) {
			if c.has("-u --include-untracked -a --all") {
				f.addSweep(effect{verb: removes}, s)
			}
		}
	}
}

func (f *files) gitReset(c invocation) {
	if c.has("--hard") {
		f.revertsTo(c, cmp.Or(cmp.Or(tail(c.words())...), "HEAD"), nil)
	}
}

func (f *files) gitRestore(c invocation) {
	source, staged := cmp.Or(c.values("-s --source")...), c.has("--staged -S")
	if staged {
		source = cmp.Or(source, "HEAD")
	}
	if paths := tail(c.words()); len(paths) > 0 && (!staged || c.has("--worktree -W")) {
		f.revertsTo(c, source, paths)
	}
}

// gitCheckout lets a change of branch through, unless that throws changes away.
func (f *files) gitCheckout(c invocation) {
	source, paths := "", tail(c.words())
	switch {
	case len(paths) == 0, c.dashes == 1:
	case c.dashes > 1, paths[0] != "." && paths[0] != ":/" && !strings.Contains(paths[0], "*") && !f.isPath(c, paths[0]):
		source, paths = paths[0], paths[1:]
	}
	if len(paths) > 0 {
		f.revertsTo(c, source, paths)
	} else if c.has("--force --discard-changes") {
		f.revertsTo(c, "HEAD", nil)
	}
}

// isPath tells a path from a branch: it is on the disk, and no commit has that name.
func (f *files) isPath(c invocation, word string) bool {
	dir := f.absolute(c.Dir, ".")
	return exists(f.absolute(c.Dir, word)) && f.top(dir) != "" &&
		len(repository{f, f.top(dir)}.ask("rev-parse", "--verify", "--quiet", "--end-of-options", word+"^{commit}").fields) == 0
}

// revertsTo is for a command that makes files as a commit has them, or with none, as the index does.
func (f *files) revertsTo(c invocation, commit string, paths []string) {
	f.reverts(c, paths, func(r repository) []string {
		if commit == "" || commit == "HEAD" {
			return r.changed(commit != "")
		}
		return append(r.changed(true), r.between("HEAD", commit)...)
	})
}

func (f *files) reverts(c invocation, paths []string, differing func(repository) []string) {
	f.add(c.Command, effect{verb: changes}, paths...)
	for _, s := range f.inGit(c, paths, ":/", nil) {
		var names []string
		s.among = func() []string {
			if names == nil {
				names = differing(repository{f, f.top(s.root)})
			}
			return names
		}
		f.addSweep(effect{verb: changes}, s)
	}
}

// inGit gives the files that fall under git's path arguments, or else under a default, and that picks takes.
func (f *files) inGit(c invocation, paths []string, otherwise string, picks func(repository, string) bool) []sweep {
	dir := f.resolve(f.absolute(c.Dir, "."), true)
	r := repository{f, f.top(dir)}
	if r.top == "" {
		return nil
	}
	var wanted, unwanted []string
	place := func(spec string) string {
		if rest, ok := strings.CutPrefix(spec, ":/"); ok {
			return path.Join(r.top, rest)
		}
		return f.absolute(dir, spec)
	}
	for _, spec := range paths {
		if rest, ok := cutAny(spec, ":!", ":^", ":(exclude)"); ok {
			unwanted = append(unwanted, place(rest))
		} else {
			wanted = append(wanted, place(spec))
		}
	}
	if len(wanted) == 0 {
		wanted = []string{place(otherwise)}
	}
	return []sweep{{root: r.top, picks: func(file string) bool {
		covers := func(spec string) bool { return wildcard(spec, file) || wildcard(spec+"/*", file) }
		return slices.ContainsFunc(wanted, covers) && !slices.ContainsFunc(unwanted, covers) && f.top(path.Dir(file)) == r.top &&
			(picks == nil || picks(r, file) || r.status().late)
	}}}
}

func cutAny(s string, prefixes ...string) (string, bool) {
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(s, prefix); ok {
			return rest, true
		}
	}
	return s, false
}

// repository asks git about one worktree. No question writes anything.
type repository struct {
	*files
	top string
}

type gitAnswer struct {
	fields []string
	late   bool // so any file may be meant
}

func (r repository) ask(args ...string) gitAnswer {
	return memo(&r.disk.git, r.top+strings.Join(args, " "), func() gitAnswer {
		late := len(r.disk.git) >= maxQuestions
		for _, earlier := range r.disk.git {
			late = late || earlier.late
		}
		if late {
			return gitAnswer{late: true}
		}
		ctx, cancel := context.WithTimeout(context.Background(), gitTime)
		defer cancel()
		cmd := exec.CommandContext(ctx, "git", append([]string{"-C", r.top, "--no-optional-locks", "-c", "core.fsmonitor=false"}, args...)...)
		cmd.WaitDelay = gitTime / 10
		out, _ := cmd.Output() // where git fails, so does the command
		return gitAnswer{strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }), ctx.Err() != nil}
	})
}

func (r repository) status() gitAnswer {
	return r.ask("status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignored=matching", "--ignore-submodules")
}

// The states of a file, as git status marks the last two.
const (
	tracked   = ""
	untracked = "??"
	ignored   = "!!"
)

func (r repository) state(file string) string {
	state, _ := r.entry(file)
	return state
}

// entry finds the nearest name at or above a file that git does not track.
func (r repository) entry(file string) (state, name string) {
	file, _ = under(r.top, file)
	for _, line := range r.status().fields {
		mark, other := line[:min(2, len(line))], line[min(3, len(line)):]
		if (mark == untracked || mark == ignored) && len(other) > len(name) && (other == file || strings.HasSuffix(other, "/") && strings.HasPrefix(file, other)) {
			state, name = mark, other
		}
	}
	return state, name
}

// changed lists the tracked files that differ from the index, or also from the last commit.
func (r repository) changed(staged bool) (names []string) {
	if r.status().late {
		return slices.Clip(r.filesAt(r.top))
	}
	for _, line := range r.status().fields {
		if len(line) > 3 && !prose.OneOf(line[:2], untracked+" "+ignored) && (staged || line[1] != ' ') {
			names = append(names, r.top+"/"+line[3:])
		}
	}
	return names
}

func (r repository) between(one, other string) (names []string) {
	for _, name := range r.ask("diff-tree", "-r", "-z", "--name-only", "--end-of-options", one, other, "--").fields {
		names = append(names, r.top+"/"+name)
	}
	return names
}
