// Package shell reads the command lines that agents run, on a real shell
// parse and without running anything.
//
// [Checks] is the place to start. It rests on three layers: walk.go lists a
// line's simple commands and what its exit status says about each, unwrap.go
// sees through the programs that only start another, and toolchain.go knows
// which commands are checks. Where the status does not tell, output.go reads
// what the tools in signs.go print. Where neither tells, nothing is claimed.
//
// [Commands] takes the same walk to list everything that a line may run.
package shell

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Kind says what a check examines.
type Kind string

// The kinds of check. Type checks and format checks are lint.
const (
	Test  Kind = "test"
	Build Kind = "build"
	Lint  Kind = "lint"
)

// Outcome is what a line's exit status or its output proves about a check.
type Outcome string

// The outcomes. Unknown means that the status was masked, and the output did not tell.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Unknown Outcome = "unknown"
)

// Check is one test, build or lint run.
type Check struct {
	Kind Kind
	// Command is the check alone, without wrappers, redirections, pipes or
	// assignments. After a cd it reads `cd web && npm test`. A launcher that
	// finds the tool, such as `uv run` or `npx`, stays.
	Command string
	Outcome Outcome
	// Mask says in a few words why the outcome is Unknown: "piped into tail".
	Mask string
	// Failing names what failed, as far as the output does: "TestSeats, TestInvoice".
	Failing string
}

// brokenPipe is the status of a command whose reader, such as head, has left.
const brokenPipe = 128 + 13

// Checks finds the checks in a line that ended with the status exit, which is
// negative if it is not known, and printed output, which may be empty. A line
// that does not parse has none.
//
// A failure counts against a check only if nothing else is likely to have
// failed. If it could be any of several checks, they come back as one Failed
// check whose Command is the chain.
func Checks(line string, exit int, output string) []Check {
	if CheckSize(line) != nil {
		return nil
	}
	steps := parse(line)
	suspects := slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return s.silent || harmless(s) })
	var checks []Check
	var ran []step    // the step of each
	var exposed []int // the checks that the status speaks for
	for _, s := range steps {
		args := values(s.words)
		kind := classify(args, 0)
		if kind == "" {
			continue
		}
		c := Check{Kind: kind, Command: chain(s), Outcome: Unknown, Mask: s.mask}
		switch {
		case c.Mask != "":
		case exit < 0:
			c.Mask = "no exit status"
		case exit == brokenPipe:
			c.Mask, s.gaps = "cut off by a closed pipe", true
		case exit == 0:
			if c.Mask = alwaysZero(args); c.Mask == "" {
				c.Outcome = Passed
			}
		case len(suspects) == 1:
			c.Outcome = Failed
		default:
			c.Mask = "another command may have failed"
			exposed = append(exposed, len(checks))
		}
		checks, ran = append(checks, c), append(ran, s)
	}
	failing := applyOutput(checks, ran, output)
	if slices.ContainsFunc(exposed, func(i int) bool { return checks[i].Outcome == Failed }) {
		return checks
	}
	if exposed = slices.DeleteFunc(exposed, func(i int) bool { return checks[i].Outcome == Passed }); len(exposed) > 1 {
		return failChain(checks, exposed, Check{Command: chain(suspects...), Outcome: Failed, Failing: failing})
	}
	return checks
}

// After lists what a line may run after the last run of one of its checks.
func After(line string, c Check) []Command {
	if !prose.HasAny(line, ";", "|", "\n", "&&") { // nothing comes after a single command
		return nil
	}
	for _, s := range slices.Backward(parse(line)) {
		if chain(s) != c.Command {
			continue
		}
		args, all := values(s.words), Commands(line)
		for i, command := range slices.Backward(all) {
			if command.Dir == s.dir && slices.Equal(command.Args, args) {
				return skipOwn(all[i+1:], len(command.Via))
			}
		}
	}
	return nil
}

// skipOwn drops what is still part of a check: what it starts, and the tee that keeps its output.
func skipOwn(later []Command, depth int) []Command {
	for len(later) > 0 && len(later[0].Args) > 0 && (len(later[0].Via) > depth || Program(later[0].Args[0]) == "tee") {
		later = later[1:]
	}
	return later
}

// failChain puts one failure in place of the checks at the given indexes.
func failChain(checks []Check, indexes []int, whole Check) []Check {
	for _, i := range indexes {
		whole.Kind = stronger(whole.Kind, checks[i].Kind)
		checks[i] = Check{}
	}
	checks[indexes[0]] = whole
	return slices.DeleteFunc(checks, func(c Check) bool { return c.Kind == "" })
}

// stronger picks the kind that stands for both: test if either is, else the first.
func stronger(a, b Kind) Kind {
	if a == "" || b == Test {
		return b
	}
	return a
}

// chain spells steps as one && list, with a cd wherever the folder changes.
func chain(steps ...step) string {
	var parts []string
	dir := ""
	for _, s := range steps {
		if s.dir != dir {
			parts = append(parts, "cd "+quoteDir(route(dir, s.dir)))
			dir = s.dir
		}
		parts = append(parts, spell(s.words))
	}
	return strings.Join(parts, " && ")
}

// harmless reports whether a step is too unlikely to fail to share the blame.
func harmless(s step) bool {
	return prose.OneOf(program(s.words[0].value),
		"cd pushd popd echo printf export unset source . set shopt true : pwd date sleep mkdir touch "+
			"clear umask ulimit trap tee tail head cat sort uniq wc cut tr nvm select select-object out-string out-null write-host set-location") ||
		program(s.words[0].value) == "rm" && has(values(s.words), "-f -rf -fr")
}
