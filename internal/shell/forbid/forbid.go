// Package forbid decides whether a tool call runs a forbidden command or
// touches a forbidden path. It runs nothing of the call. To see what a pattern or
// a folder stands for it looks at the disk, and asks git what has changed.
//
// programs.go is the table of what programs do. The files command_*.go match a forbidden
// command, path_*.go a forbidden path, and the rest read a person's words.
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
	PowerShell      bool     // Command is for it, and not for a POSIX shell
	Edits, Reads    []string // from edit, patch and read tools; absolute or relative to Cwd
	Search          []string // if set, Reads are searched, as rg would with these options
	Cwd, Root, Home string
	Visiting        bool // the agent was started outside Root, so only commands that run in it count
}

// Action is what a call would do. It is not safe for concurrent use.
type Action struct {
	call     Call
	commands []command
	parsed   bool
	unread   error // why the command is not parsed
	files    *files
	listed   map[string][]string // the files below folders
}

// Read prepares a call for matching. It is parsed once, when a rule needs it.
func Read(call Call) *Action { return &Action{call: call, unread: shell.CheckSize(call.Command)} }

// ReadAll is [Read] for many calls at one moment, so that each folder is listed once.
func ReadAll() func(Call) *Action {
	listed := map[string][]string{}
	return func(call Call) *Action {
		a := Read(call)
		a.listed = listed
		return a
	}
}

// Breaks reports whether the call breaks a rule, and says how. A malformed
// rule is never broken. A command that is too large to read breaks all others,
// or padding would get anything past them.
func (a *Action) Breaks(r Rule) (why string, breaks bool) { return a.breaks(r, true) }

// BreaksHere is [Action.Breaks] for a rule that does not hold in the repository's other worktrees.
func (a *Action) BreaksHere(r Rule) (why string, breaks bool) { return a.breaks(r, false) }

func (a *Action) breaks(r Rule, everywhere bool) (why string, breaks bool) {
	if a.unread != nil && r.Check() == nil {
		return a.unread.Error() + ", so it cannot be checked; smaller commands and edit tools can", true
	}
	if r.Path != "" {
		if t, ok := a.touched().match(r, everywhere); ok {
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
	if i := slices.IndexFunc(a.run(), func(c command) bool { return p.matches(c) && (!a.call.Visiting || a.runsInside(c)) }); i >= 0 {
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
		if len(c.Args) > 0 && !c.Wraps && !c.guessed && !c.faint {
			lines = append(lines, describe(c))
		}
	}
	for _, t := range a.touched().touches {
		line := a.files.describe(t)
		if t.only != nil && a.files.isFolder(t.path) {
			line = strings.Replace(line, t.verb, t.verb+" some files in", 1)
		}
		lines = append(lines, line)
	}
	return slices.Compact(lines)
}

func (a *Action) run() []command {
	if !a.parsed && a.unread == nil && a.call.Command != "" {
		line := a.call.Command
		if a.call.PowerShell {
			line = shell.FromPowerShell(line)
		}
		a.commands, a.parsed = commandsOf(line), true
	}
	return a.commands
}

func (a *Action) touched() *files {
	if a.files == nil {
		a.files = newFiles(a.call, a.run())
		a.files.disk.below = a.listed
	}
	return a.files
}

func describe(c command) string {
	line := fmt.Sprintf("runs `%s`", prose.Line(shell.Join(c.Args), maxShown))
	if len(c.Via) > 0 {
		line += " (through " + prose.Line(strings.Join(c.Via, ", "), maxShown) + ")"
	}
	return line
}
