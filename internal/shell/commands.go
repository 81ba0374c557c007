package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/holdfast/holdfast/internal/prose"
)

// Command is a simple command or a redirection that a line may carry out.
type Command struct {
	// Args are without quotes, and empty for a redirection. An expansion whose
	// value the line does not give stays as it was written.
	Args []string
	// Globs says whether the shell would expand a wildcard in some argument.
	Globs bool
	// Wraps says that it only starts another command, which is listed too.
	Wraps bool
	// Via names the programs that start it, outermost first.
	Via []string
	// Contained says that it runs in a container, where paths mean other files.
	Contained bool
	// Dir is its folder: absolute, from ~ or a variable, or from where the line began.
	Dir string
	// Input is the text that the line gives it to read.
	Input string
	// From is the command whose output it gets: through a pipe, or from find in place of [Listed].
	From *Command
	// Writes or Reads is the file of a redirection.
	Writes, Reads string

	xargs []string // the options of the xargs that starts it, after that name
}

// Listed stands in a command's arguments for the names that [Command.From] prints.
const Listed = "{}"

// Fed is the command with [Listed] where xargs puts what it reads.
func (c Command) Fed() Command {
	if c.xargs == nil {
		return c
	}
	mark := ""
	for i, option := range c.xargs {
		if rest, ok := strings.CutPrefix(option, "-I"); ok {
			mark = cmp.Or(rest, c.xargs[min(i+1, len(c.xargs)-1)])
		}
	}
	if c.Args = slices.Clone(c.Args); mark == "" {
		c.Args = append(c.Args, Listed)
	} else if i := slices.Index(c.Args[1:], mark); i >= 0 {
		c.Args[i+1] = Listed
	}
	return c
}

// Starts lists what c runs if it is taken to run some arguments, or with none, a script.
func (c Command) Starts(script string, args []string) []Command {
	from := origin{c.Via, c.Contained, c.From, c.xargs}.through(program(c.Args[0]))
	w := walker{src: script, dir: c.Dir, origin: from, survey: &survey{variables: map[string][]string{}}}
	if len(args) == 0 {
		w.script(scope{})
		return w.survey.commands
	}
	w.command(literal(args), c.Input, scope{})
	for i := range w.survey.commands {
		w.survey.commands[i].Globs = w.survey.commands[i].Globs || c.Globs
	}
	return w.survey.commands
}

// survey is what a walk for [Commands] gathers.
type survey struct {
	commands  []Command
	variables map[string][]string // a loop's variable has several values
	grown     int                 // bytes that expansions have added
}

// origin says what started a command.
type origin struct {
	via       []string
	contained bool
	from      *Command
	xargs     []string
}

func (o origin) through(name string) origin {
	o.via, o.contained = append(slices.Clip(o.via), name), o.contained || isContainer(name)
	return o
}

// latest is the last command that has been listed, or nil.
func (s *survey) latest() *Command {
	for i := len(s.commands) - 1; i >= max(len(s.commands)-maxWrappers, 0); i-- {
		if c := s.commands[i]; len(c.Args) > 0 {
			return &c
		}
	}
	return nil
}

// Commands lists all that a line may run, in any branch or function. What does
// not parse is read as plain words.
func Commands(line string) []Command {
	w := walker{src: line, survey: &survey{variables: map[string][]string{}}}
	w.script(scope{})
	return w.survey.commands
}

// note lists a command with its wrappers, and returns the origin of what it starts.
func (w *walker) note(inner wrapped, dir, input string) origin {
	if w.survey == nil {
		return origin{}
	}
	from := w.origin
	list := func(words []word, wraps bool) {
		w.survey.commands = append(w.survey.commands, Command{
			Args: values(words), Globs: slices.ContainsFunc(words, word.globs), Wraps: wraps,
			Via: from.via, Contained: from.contained, Dir: dir, Input: input, From: from.from, xargs: from.xargs,
		})
		from = from.through(program(words[0].value))
	}
	for _, words := range inner.outer {
		if list(words, true); program(words[0].value) == "xargs" {
			from.xargs = values(words[:len(words)-len(inner.words)])
		}
	}
	list(inner.words, false)
	if w.depth < maxDepth {
		w.started(values(inner.words), dir, input, from)
	}
	return from
}

// started walks what a program runs besides itself, as find and npx do.
func (w *walker) started(args []string, dir, input string, from origin) {
	run := func(args []string) {
		if len(args) > 0 {
			w.child("", dir, from).command(literal(args), "", scope{})
		}
	}
	script := ""
	switch name := Program(args[0]); {
	case prose.OneOf(name, "find fd fdfind"):
		from.from, from.xargs = w.survey.latest(), nil
		for _, command := range findCommands(name, args[1:]) {
			run(command)
		}
	case name == "watch":
		script = strings.Join(skipOptions(args[1:], "-n --interval"), " ")
	case name == "trap":
		script, _ = operand(args[1:], "")
	case prose.OneOf(name, "powershell pwsh cmd"):
		script = windowsScript(args[1:])
	case name == "su":
		script = optionValue(args, "-c --command")
	case prose.OneOf(name, "at batch"):
		script = input
	case prose.OneOf(name, "npm pnpm yarn bun"):
		run(packageTool(name, args[1:]))
	default:
		run(launched(name, args[1:]))
		if opts := (options{}); isShell(name) && len(opts.read(args[1:])) == 0 && !opts.noexec {
			script = input
		}
	}
	if script != "" {
		w.child(script, dir, from).script(scope{})
	}
}

func (w *walker) noteRedirection(r *syntax.Redirect) {
	if w.survey == nil {
		return
	}
	for _, file := range w.expand([]word{readWord(w.src, r.Word)}) {
		c := Command{Via: w.via, Contained: w.contained, Dir: w.dir, Globs: file.globs()}
		switch op := r.Op.String(); {
		case op == "<":
			c.Reads = file.value
		case op == ">&" && strings.Trim(file.value, "0123456789-") == "", !strings.Contains(op, ">"):
			return
		default:
			c.Writes = file.value
		}
		w.survey.commands = append(w.survey.commands, c)
	}
}

// input returns the text of a statement's here-document or here-string, or what the line itself pipes into it.
func (w *walker) input(s *syntax.Stmt) string {
	for _, r := range s.Redirs {
		switch {
		case w.survey == nil:
		case r.Op == syntax.WordHdoc:
			return readWord(w.src, r.Word).value
		case r.Hdoc != nil && r.Hdoc.Lit() != "":
			return r.Hdoc.Lit()
		case r.Hdoc != nil:
			return source(w.src, r.Hdoc)
		}
	}
	switch {
	case w.from == nil:
	case prose.OneOf(program(w.from.Args[0]), "echo printf"):
		return strings.ReplaceAll(strings.Join(skipOptions(w.from.Args[1:], ""), " "), `\n`, "\n")
	case len(w.from.Args) == 1 && program(w.from.Args[0]) == "cat":
		return w.from.Input
	}
	return ""
}

func literal(args []string) []word {
	words := make([]word, len(args))
	for i, arg := range args {
		words[i].value = arg
	}
	return words
}
