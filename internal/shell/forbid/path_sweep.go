package forbid

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/shell"
)

const (
	maxStages = 6  // of a pipeline that passes names on
	maxSweeps = 64 // in one stage
)

// sweep is the files that a command gets to from a folder without naming them.
// It is asked only about guarded files, so a call that comes near none costs nothing.
type sweep struct {
	root  string
	named string // the root before its links were followed
	typed string // the root as the command prints it
	like  string // a path that stands for the files, where the disk cannot be asked
	picks func(file string) bool
	among func() []string // the files to ask about, if not those that are on the disk
}

func (f *files) addSweep(e effect, s sweep) {
	e.whole = false // the sweep knows
	f.touches = append(f.touches, touch{effect: e, path: s.root, only: &s})
	if s.named != s.root && s.named != "" {
		f.touches = append(f.touches, touch{effect: e, path: s.named})
	}
}

func (s sweep) narrowed(also func(file string) bool) sweep {
	picks := s.picks
	s.picks = func(file string) bool { return picks(file) && also(file) }
	return s
}

// below gives a file from the root.
func (s sweep) below(file string) string {
	return strings.TrimPrefix(file[min(len(s.root), len(file)):], "/")
}

func (s sweep) printed(file string) string {
	if s.typed == "" || s.below(file) == "" {
		return s.typed + s.below(file)
	}
	return strings.TrimSuffix(s.typed, "/") + "/" + s.below(file)
}

// steps lists the folders between the root and a file, and then the file.
func (s sweep) steps(file string) (steps []string) {
	for i := len(s.root) + 1; i < len(file); i++ {
		if file[i] == '/' {
			steps = append(steps, file[:i])
		}
	}
	return append(steps, file)
}

// sweepsOf gives all that is at or below each name.
func (f *files) sweepsOf(c shell.Command, names []string, whole bool) (all []sweep) {
	for _, name := range names {
		if listed := f.standsFor(c, name, whole); len(listed) > 0 {
			all = append(all, listed...)
			continue
		}
		if name == "" || name == "-" || len(name) > maxPath {
			continue
		}
		roots := []string{f.absolute(c.Dir, name)}
		if c.Globs && strings.ContainsAny(name, "*?[") {
			roots = append(roots, f.glob(roots[0])...)
		}
		for i, root := range roots {
			if i > 0 {
				name, _ = under(f.absolute(c.Dir, "."), root)
			}
			all = append(all, sweep{root: f.resolve(root, true), named: root, typed: name, like: root, picks: func(string) bool { return true }})
		}
	}
	return all
}

// standsFor gives the files in place of an argument that another command fills in, if that is one which lists files.
// whole says that what is done to a folder is done to all in it.
func (f *files) standsFor(c shell.Command, arg string, whole bool) []sweep {
	switch {
	case arg == shell.Listed, c.From != nil && slices.Contains(c.Via, "find") && (arg == "$1" || arg == "$@" || arg == "$0"):
		return f.listedBy(c.From, whole)
	case shell.Substituted(arg) != "" && len(c.Args) > 0:
		for _, last := range slices.Backward(c.Starts(shell.Substituted(arg), nil)) {
			if len(last.Args) > 0 {
				return f.listedBy(&last, whole)
			}
		}
	}
	return nil
}

func (f *files) listedBy(c *shell.Command, whole bool) []sweep {
	if c == nil || c.Contained || f.depth == maxStages || !f.mayLook() {
		return nil
	}
	lists := traitsOf(shell.Program(c.Args[0])).lists
	if lists == nil {
		return nil
	}
	f.depth++
	all := lists(f, invoke(c.Fed()), whole)
	f.depth--
	return all[:min(len(all), maxSweeps)]
}

func (f *files) passedOn(c invocation, whole bool) []sweep { return f.listedBy(c.From, whole) }

// spelled is for programs that print their arguments.
func (f *files) spelled(c invocation, whole bool) []sweep {
	names := c.words()
	if len(names) == 0 && c.program == "ls" {
		names, c.Globs = []string{"*"}, true
	}
	all := f.sweepsOf(c.Command, names, whole)
	for i, s := range all {
		all[i] = s.narrowed(func(file string) bool { return whole || file == s.root })
	}
	return all
}
