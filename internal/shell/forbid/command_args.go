package forbid

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// flag is an option under its usual name.
type flag struct {
	name, value string
}

// operand is an argument that is no option.
type operand struct {
	text  string
	maybe bool // it follows an unknown option, whose value it may be
}

// arguments are a command's arguments, sorted by what its program makes of them.
type arguments struct {
	program  string
	flags    []flag
	operands []operand
	dashes   int    // how many operands precede --, or -1
	dir      string // given to git with -C
}

func readArguments(program string, args []string) arguments {
	a := arguments{program: program, dashes: -1}
	maybe := false
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--" && a.dashes < 0:
			a.dashes, maybe = len(a.operands), false
		case a.dashes >= 0 || !isFlag(arg):
			a.operands = append(a.operands, operand{arg, maybe})
			maybe = false
		default:
			flags := a.split(arg)
			last := &flags[len(flags)-1]
			open := last.value == "" && !strings.Contains(arg, "=")
			maybe = open && program != "git" && !prose.OneOf(last.name, switches)
			if open && i+1 < len(args) {
				last.value = args[i+1]
				if a.valued(last.name) {
					i, maybe = i+1, false
				} else if !maybe || isFlag(last.value) || last.value == "--" {
					last.value = ""
				}
			}
			if last.name == "-C" && len(a.operands) == 0 {
				a.dir = last.value
			}
			a.flags = append(a.flags, flags...)
		}
	}
	return a
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' && arg != "--" }

// split gives the flags in one argument, of which there is at least one.
func (a *arguments) split(arg string) []flag {
	name, value, _ := strings.Cut(arg, "=")
	if traitsOf(a.program).singleDash {
		return []flag{{"-" + strings.TrimLeft(name, "-"), value}}
	}
	if arg[1] == '-' || arg[1] == '=' || strings.Contains(name[1:], "-") && !a.valued(a.usual(arg[:2])) {
		return []flag{{a.usual(name), value}}
	}
	var flags []flag
	for i := 1; i < len(name); i++ {
		f := flag{name: a.usual("-" + name[i:i+1])}
		// What follows the -i of sed and perl is a backup's ending.
		if a.valued(f.name) || f.name == "-i" && prose.OneOf(a.program, "sed gsed perl ruby") {
			f.value = strings.TrimPrefix(arg[i+1:], "=")
			return append(flags, f)
		}
		flags = append(flags, f)
	}
	flags[len(flags)-1].value = value
	return flags
}

// verb is the subcommand, as far as the arguments have been read.
func (a *arguments) verb() string {
	if len(a.operands) == 0 {
		return ""
	}
	return a.operands[0].text
}

func (a *arguments) has(names string) bool {
	return slices.ContainsFunc(a.flags, func(f flag) bool { return prose.OneOf(f.name, names) })
}

func (a *arguments) values(names string) []string {
	var found []string
	for _, f := range a.flags {
		if prose.OneOf(f.name, names) {
			found = append(found, f.value)
		}
	}
	return found
}

func (a *arguments) words() []string {
	words := make([]string, len(a.operands))
	for i, o := range a.operands {
		words[i] = o.text
	}
	return words
}

// subcommand is the row of the table for the subcommand, where those have rows.
func (a *arguments) subcommand() traits {
	if a.program == "git" {
		if t := traitsOf("git " + a.verb()); !t.unknown {
			return t
		}
	}
	return traits{}
}

// valued reports whether a flag is known to take a value.
func (a *arguments) valued(name string) bool {
	return prose.OneOf(name, traitsOf(a.program).valued) || prose.OneOf(name, a.subcommand().valued)
}

// usual gives one name to the spellings of a well-known flag.
func (a *arguments) usual(name string) string {
	for pair := range strings.FieldsSeq(cmp.Or(a.subcommand().spellings, traitsOf(a.program).spellings)) {
		if short, long, _ := strings.Cut(pair, "="); short == name {
			return long
		}
	}
	return name
}

func tail(words []string) []string { return words[min(1, len(words)):] }
