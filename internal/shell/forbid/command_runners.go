package forbid

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
)

const (
	maxRunners  = 4       // within each other
	maxOwnWords = 32      // of a runner, before its command
	maxReread   = 1 << 20 // bytes of arguments that are read again as commands

	// runCues are the words after which a command comes.
	runCues = "-- run exec x foreach --entrypoint"
	// namingVerbs are subcommands that speak of a program and do not run it.
	namingVerbs = "install uninstall add remove upgrade update use pin search find info show list help which where why explain docs completion log logs"
	// commonVerbs are programs, and also subcommands of many others.
	commonVerbs = "rm mv cp ls cat env set test make kill touch install export source sync diff patch open time deploy"
)

// command is one that a call may run.
type command struct {
	shell.Command
	guessed bool // it is an end of the arguments of a program that may not run them
	faint   bool // its first word is as likely a file, a subcommand or a flag's value
}

// started is what a program may run: a line for a shell, or else arguments.
type started struct {
	script         string
	args           []string
	guessed, faint bool
}

// commandsOf lists what a line runs, and what those programs run in turn.
func commandsOf(line string) (all []command) {
	left := maxReread
	var add func(found []shell.Command, from started, depth int)
	add = func(found []shell.Command, from started, depth int) {
		for _, c := range found {
			all = append(all, command{c, from.guessed, from.faint})
			if len(c.Args) == 0 || c.Wraps || depth == maxRunners {
				continue
			}
			t := traitsOf(shell.Program(c.Args[0]))
			if t.unknown && from.guessed { // each of its ends has been tried
				continue
			}
			outer := c
			outer.Contained = c.Contained || t.elsewhere
			for _, s := range t.starts(c) {
				if left -= len(s.script) + 16*len(s.args); left > 0 {
					add(outer.Starts(s.script, s.args), s, depth+1)
				}
			}
		}
	}
	add(shell.Commands(line), started{}, 0)
	return all
}

func (t traits) starts(plain shell.Command) (all []started) {
	if t.runs == nil && t.runsAfter == "" && t.scriptFlags == "" {
		return nil
	}
	c := invoke(plain)
	if t.runs != nil {
		all = t.runs(c)
	}
	// The subcommand is one of the first two words, as in `docker compose run`.
	if i := slices.IndexFunc(c.operands[:min(len(c.operands), 2)], func(o operand) bool { return prose.OneOf(o.text, t.runsAfter) }); i >= 0 &&
		(i == 0 && c.program != "git" || prose.OneOf(c.verb(), "compose container compute codespace submodule bisect")) {
		rest := c.Args[slices.Index(c.Args, c.operands[i].text):]
		if dashes := slices.Index(rest, "--"); dashes > 0 {
			rest = rest[dashes:]
		}
		all = append(all, slices.DeleteFunc(ends(rest, true), func(s started) bool {
			return len(s.args) > 0 && c.valued(rest[len(rest)-len(s.args)-1])
		})...)
	}
	scriptFlags := t.scriptFlags + " " + c.subcommand().scriptFlags
	for _, f := range c.flags {
		// Of an unknown program, one word after -c is more often a setting.
		if prose.OneOf(f.name, scriptFlags) && (!t.unknown || strings.Contains(f.value, " ")) && !slices.ContainsFunc(all, started.known) {
			all = append(all, started{script: f.value})
		}
	}
	return all
}

func (s started) known() bool { return len(s.args) > 0 && !s.guessed && !s.faint }

// anyArgument is for a program that may be a proxy: a command may start at any of its words.
func anyArgument(c invocation) []started { return ends(c.Args, false) }

// ends lists where a command may start after args[0], up to the first program that is known.
func ends(args []string, runs bool) (all []started) {
	for i := 1; i < min(len(args), maxOwnWords); i++ {
		word, before := args[i], args[i-1]
		cued := prose.OneOf(before, runCues) && (i > 1 || runs)
		value := !cued && isFlag(before) && !strings.Contains(before, "=") && !prose.OneOf(before, switches)
		switch {
		case word == "", word[0] == '-':
			continue
		case strings.ContainsAny(word, " \n"):
			if cued {
				all = append(all, started{script: word})
			}
			continue
		case !runs && !cued && !value && prose.OneOf(word, namingVerbs) && word != "find":
			return all
		}
		file := strings.ContainsAny(word, "/.") && !strings.Contains(word, "bin/")
		alone := i+1 == len(args) || strings.HasPrefix(args[i+1], "--")
		s := started{args: args[i:], faint: !cued && (file || value && alone || !runs && prose.OneOf(word, commonVerbs))}
		known := !file && !traitsOf(shell.Program(word)).unknown
		s.guessed = !known || value
		if all = append(all, s); !s.guessed && (i+1 == len(args) || args[i+1] != "--" || prose.OneOf(word, "rg grep echo")) {
			return all
		}
	}
	return all
}

// afterHost is for ssh, which hands the words after the host to a shell, or else its input.
func afterHost(c invocation) []started {
	if len(c.operands) == 0 {
		return nil
	}
	rest := c.Args[1:]
	for host := false; len(rest) > 0 && (!host || strings.HasPrefix(rest[0], "-")); rest = rest[1:] {
		if !strings.HasPrefix(rest[0], "-") {
			host = true
		} else if flags := c.split(rest[0] + "?"); isFlag(rest[0]) && flags[len(flags)-1].value == "?" && len(rest) > 1 {
			rest = rest[1:] // the flag's value
		}
	}
	script := strings.Join(rest, " ")
	if words := strings.Fields(strings.TrimSuffix(script, " -s")); len(words) == 0 || prose.OneOf(words[len(words)-1], "sh bash zsh") {
		script += "\n" + c.Input
	}
	return []started{{script: script}}
}

// eachArgument is for programs that take whole lines as arguments.
func eachArgument(c invocation) []started {
	all := ends(c.Args, true)
	for _, arg := range c.Args[1:] {
		if strings.Contains(arg, " ") && !slices.ContainsFunc(all, started.known) {
			all = append(all, started{script: arg})
		}
	}
	return all
}
