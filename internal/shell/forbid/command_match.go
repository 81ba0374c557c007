package forbid

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
)

// pattern is a forbidden command. Each word is a list of alternatives.
type pattern struct {
	programs []string
	args     [][]string
}

func parsePattern(source string) (pattern, error) {
	words, err := patternWords(source)
	if err != nil {
		return pattern{}, fmt.Errorf("the command pattern %q %w", source, err)
	}
	var p pattern
	for _, name := range alternatives(words[0]) {
		if strings.HasPrefix(name, "-") || strings.Contains(name, "=") || strings.Trim(shell.Program(name), "*") == "" {
			return p, fmt.Errorf("the command pattern %q must start with a program, as in `git push`", source)
		}
		p.programs = append(p.programs, shell.Program(name))
	}
	for _, word := range words[1:] {
		choices := alternatives(word)
		if slices.Contains(choices, "") {
			return p, fmt.Errorf("the command pattern %q has an empty word or alternative; write one as -f|--force", source)
		}
		if n := len(p.args) - 1; n >= 0 && sameFlag(p.args[n][0], word) {
			p.args[n] = append(p.args[n], word)
		} else {
			p.args = append(p.args, choices)
		}
	}
	return p, nil
}

// patternWords splits at spaces outside quotes. The shell's parser will not
// do, since | means "or" here.
func patternWords(source string) ([]string, error) {
	var words []string
	var word []rune
	var quote rune
	for _, r := range strings.ReplaceAll(strings.TrimSpace(source), " | -", "|-") + " " {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
			word = append(word, r)
		case r == '"' || r == '\'':
			quote = r
		case strings.ContainsRune(";&<>()`\n", r), r == '|' && len(word) == 0:
			return nil, errors.New("is more than one plain command; give one rule for each, and write alternatives as a|b")
		case !unicode.IsSpace(r): // a pattern copied from a page may have no-break spaces
			word = append(word, r)
		case len(word) > 0:
			words, word = append(words, string(word)), nil
		}
	}
	if quote != 0 {
		return nil, errors.New("has a quote that is not closed")
	}
	if len(words) == 0 {
		return nil, errors.New("is empty; give one such as `git push`")
	}
	return words, nil
}

func alternatives(word string) []string {
	before, choices, after := shell.Braces(word)
	if choices == nil {
		return strings.Split(word, "|")
	}
	for i, choice := range choices {
		choices[i] = before + choice + after
	}
	return choices
}

// sameFlag spots the two spellings of one flag side by side, as in -f --force.
func sameFlag(a, b string) bool {
	short, long := a, b
	if len(short) > len(long) {
		short, long = long, short
	}
	return prose.OneOf(long, "--force --yes --all --recursive --delete --global --volumes") && short == long[1:3]
}

func (p pattern) matches(c command) bool {
	if len(c.Args) == 0 || c.faint && len(p.args) == 0 {
		return false
	}
	program := shell.Program(c.Args[0])
	if !anyWildcard(p.programs, program) {
		return false
	}
	// Alone these print every variable; otherwise they do something else.
	if len(p.args) == 0 && (program == "env" && c.Wraps || program == "set" && len(c.Args) > 1) {
		return false
	}
	got := readArguments(program, c.Args[1:])
	if got.has("--help") && !c.Wraps {
		return false
	}
	if program == "git" && got.verb() == "push" && slices.ContainsFunc(got.operands, func(o operand) bool { return strings.HasPrefix(o.text, "+") }) {
		got.flags = append(got.flags, flag{name: "--force"})
	}
	// want follows the subcommand, on which the meaning of a flag depends.
	want := arguments{program: program}
	var words [][]string
	dashes := false // after them a flag is a word, as in `npm test -- -u`
	for i := 0; i < len(p.args); i++ {
		choices := p.args[i]
		if choices[0] == "--" && !dashes {
			if dashes = true; got.dashes < 0 {
				return false
			}
			continue
		}
		if dashes || !isFlag(choices[0]) {
			words, want.operands = append(words, choices), got.operands
			continue
		}
		flags := want.split(choices[0])
		var values []string
		if last := flags[len(flags)-1]; last.value == "" && i+1 < len(p.args) &&
			(want.valued(last.name) && !isFlag(p.args[i+1][0]) || got.given(last.name, p.args[i+1])) {
			i++
			values = p.args[i]
		}
		if !slices.ContainsFunc(choices, func(choice string) bool { return isFlag(choice) && got.hasAll(want.split(choice), values) }) {
			return false
		}
	}
	return got.hasWords(words)
}

// given reports whether a flag is there with one of the values.
func (a *arguments) given(name string, values []string) bool {
	return slices.ContainsFunc(a.flags, func(f flag) bool { return f.name == name && f.value != "" && anyWildcard(values, f.value) })
}

// hasAll reports whether a bundle of flags is there, the last with one of values.
func (a *arguments) hasAll(flags []flag, values []string) bool {
	for _, want := range flags {
		if !slices.ContainsFunc(a.flags, func(f flag) bool {
			return wildcard(want.name, f.name) && (want.value == "" && f.value != "false" || wildcard(want.value, f.value))
		}) {
			return false
		}
	}
	return values == nil || a.given(flags[len(flags)-1].name, values)
}

// hasWords reports whether the words are there in order. A subcommand must be
// in its place, so that `git stash push` is no `git push`.
func (a *arguments) hasWords(words [][]string) bool {
	strict := len(words) > 0 && !traitsOf(a.program).verbless && !strings.ContainsAny(words[0][0], "/=~$")
	first := true
	for _, o := range a.operands {
		switch {
		case len(words) == 0:
			return true
		case slices.ContainsFunc(words[0], func(word string) bool { return a.sameWord(word, o.text) }):
			words, strict, first = words[1:], first && prose.OneOf(o.text, groups), false
		case strict && !o.maybe && !strings.HasPrefix(o.text, "+"):
			return false
		}
	}
	return len(words) == 0
}

func (a *arguments) sameWord(want, got string) bool {
	if a.program == "git" && a.verb() == "push" && !strings.ContainsAny(want, ":+") && !strings.HasPrefix(want, "refs/") {
		// A refspec counts as the branch that it pushes to.
		got = strings.TrimPrefix(got[strings.LastIndexAny(got, ":+")+1:], "refs/heads/")
	}
	return wildcard(want, got) || got != "" && wildcard(plainPath(want), plainPath(got)) ||
		prose.OneOf(a.program, "npm pnpm") && want == "install" && got == "i"
}

func plainPath(word string) string {
	if rest, ok := cutFolder(word, homeNames); ok {
		word = "~" + rest
	}
	return path.Clean(word)
}

func anyWildcard(patterns []string, s string) bool {
	return slices.ContainsFunc(patterns, func(p string) bool { return wildcard(p, s) })
}

// wildcard matches s against a word in which * stands for any text.
func wildcard(word, s string) bool {
	start, word, starred := strings.Cut(word, "*")
	s, ok := strings.CutPrefix(s, start)
	if !ok || !starred {
		return ok && s == ""
	}
	for {
		part, rest, more := strings.Cut(word, "*")
		if !more {
			return strings.HasSuffix(s, part)
		}
		if _, s, ok = strings.Cut(s, part); !ok {
			return false
		}
		word = rest
	}
}
