package forbid

import (
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
)

// Changer names the program of the first of a call's commands that is known to change files in
// the worktree, whose path must have no links. counts chooses among the paths that a command spells out.
func Changer(call Call, commands []shell.Command, counts func(path string) bool) string {
	f := newFiles(call, nil)
	f.realRoot = f.root
	for _, c := range commands {
		if c.Contained || c.Wraps || len(c.Args) > 0 && prose.OneOf(shell.Program(c.Args[0]), "mkdir rmdir chmod chown chgrp") {
			continue
		}
		f.touches = nil
		f.effects(c)
		if rewrites(c) {
			f.add(c, effect{verb: changes}, ".")
		}
		for _, t := range f.touches {
			if t.only != nil {
				t.path = t.only.like
			}
			if name, inside := f.relative(t.path); inside && t.verb != reads && counts(name) {
				if len(c.Args) == 0 {
					return "a redirection"
				}
				return shell.Program(c.Args[0])
			}
		}
	}
	return ""
}

// rewrites reports whether a command changes files that it need not name: git, formatters and generators.
func rewrites(c shell.Command) bool {
	if len(c.Args) == 0 {
		return false
	}
	a := invoke(c)
	if a.has("--help --dry-run --diff -diff --stat") || slices.Contains(c.Args, "--check") { // which may follow --
		return false
	}
	own := traitsOf(a.program).rewrites
	return own != nil && own(a) || a.has("--fix --write")
}

// fixesInPlace reports whether a command is a formatter or the like, which changes the files that it is given.
func fixesInPlace(c shell.Command) bool {
	own := traitsOf(shell.Program(c.Args[0])).formatter
	return (own || slices.Contains(c.Args, "--write") || slices.Contains(c.Args, "--fix")) && rewrites(c)
}

func always(invocation) bool { return true }

func formats(c invocation) bool {
	return slices.ContainsFunc(c.words(), func(word string) bool { return prose.OneOf(word, "fmt format fix generate tidy") })
}

func gitRewrites(c invocation) bool {
	switch rest := tail(c.words()); c.verb() {
	case "stash":
		return len(rest) == 0 || !prose.OneOf(rest[0], "list show drop clear create store")
	case "checkout", "switch": // a new branch with no other start leaves the files
		return len(rest) > 0
	case "reset":
		return c.has("--hard --merge --keep")
	}
	return prose.OneOf(c.verb(), "pull merge rebase cherry-pick revert am apply clean")
}
