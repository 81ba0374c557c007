// Package forbid decides whether a tool call runs a forbidden command or
// touches a forbidden path. It runs nothing, and looks at the disk only to
// follow links and wildcards.
//
// Start with [Read] and [Action.Breaks]; [Banned] finds rules in a person's words.
// This is a seat belt, not a sandbox: it does not see into scripts, aliases,
// interpreters or values that are computed when the line runs.
package forbid

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// maxShown bounds a command or path that is quoted back.
const maxShown = 160

// removal, as the command of a rule with a path, stands for every way of deleting or moving it.
const removal = "rm"

// Rule forbids one command pattern or one path glob, or with both, only a path's [removal].
type Rule struct {
	// Command is a program, its words in order and its flags in any order.
	// A word may hold * and alternatives, as in -f|--force or {-f,--force}.
	Command string `json:"command,omitempty"`
	// Path is relative to the worktree (see [disk.MatchGlob]), absolute, or from ~.
	Path string `json:"path,omitempty"`
	// Reads forbids reading the path too; otherwise only changing it is forbidden.
	Reads bool `json:"reads,omitempty"`
	// Ask leaves a matching call to the person. Whatever does not know this field denies the call.
	Ask bool `json:"ask,omitempty"`
}

// Check says what is wrong with a rule, if anything.
func (r Rule) Check() error {
	switch {
	case r.Command == "" && r.Path == "":
		return errors.New("the rule is empty; give a command such as `git push` or a path such as web/")
	case r.Command != "" && r.Command != removal && r.Path != "":
		return errors.New("the rule has both a command and a path; make it two rules")
	case r.Path != "":
		return disk.CheckGlob(r.Path)
	case r.Reads:
		return errors.New("only a path can be forbidden to read, not a command")
	}
	_, err := parsePattern(r.Command)
	return err
}

// Call is one tool call.
type Call struct {
	Command         string
	Edits, Reads    []string // from edit, patch and read tools; absolute or relative to Cwd
	Cwd, Root, Home string
}

// Action is what a call would do. It is not safe for concurrent use.
type Action struct {
	call     Call
	commands []shell.Command
	parsed   bool
	unread   error // why the command is not parsed
	files    *files
}

// Read prepares a call for matching. It is parsed once, when a rule needs it.
func Read(call Call) *Action { return &Action{call: call, unread: shell.CheckSize(call.Command)} }

// Breaks reports whether the call breaks a rule, and says how. A malformed
// rule is never broken. A command that is too large to read breaks all others,
// or padding would get anything past them.
func (a *Action) Breaks(r Rule) (why string, breaks bool) {
	if a.unread != nil && r.Check() == nil {
		return a.unread.Error() + ", so it cannot be checked; smaller commands and edit tools can", true
	}
	if r.Path != "" {
		if t, ok := a.touched().match(r); ok {
			return "it " + a.files.describe(t), true
		}
		return "", false
	}
	if a.call.Command == "" {
		return "", false
	}
	p, err := parsePattern(r.Command)
	if err != nil {
		return "", false
	}
	if i := slices.IndexFunc(a.run(), p.matches); i >= 0 {
		return "it " + describe(a.commands[i]), true
	}
	return "", false
}

// BreaksSaid is [Action.Breaks] for a rule from a person's words, whose path
// starts at the call's folder if the worktree's top has nothing of that name.
func (a *Action) BreaksSaid(r Rule) (why string, breaks bool) {
	if why, breaks = a.Breaks(r); breaks || r.Path == "" || a.call.Cwd == a.call.Root {
		return why, breaks
	}
	f, here := a.touched(), r
	if folder, inside := f.relative(f.cwd); inside {
		here.Path = disk.FromFolder(folder, r.Path)
	}
	first, _, _ := strings.Cut(path.Clean(r.Path), "/")
	if why, breaks = a.Breaks(here); breaks && !exists(f.root+"/"+first) {
		return why, true
	}
	return "", false
}

// Describe lists the commands and paths of the call, a line each.
func (a *Action) Describe() []string {
	var lines []string
	for _, c := range a.run() {
		if len(c.Args) > 0 && !c.Wraps {
			lines = append(lines, describe(c))
		}
	}
	for _, t := range a.touched().touches {
		lines = append(lines, a.files.describe(t))
	}
	return slices.Compact(lines)
}

func (a *Action) run() []shell.Command {
	if !a.parsed && a.unread == nil && a.call.Command != "" {
		a.commands, a.parsed = shell.Commands(a.call.Command), true
	}
	return a.commands
}

func (a *Action) touched() *files {
	if a.files == nil {
		a.files = newFiles(a.call, a.run())
	}
	return a.files
}

func describe(c shell.Command) string {
	line := fmt.Sprintf("runs `%s`", prose.Line(shell.Join(c.Args), maxShown))
	if len(c.Via) > 0 {
		line += " (through " + prose.Line(strings.Join(c.Via, ", "), maxShown) + ")"
	}
	return line
}
