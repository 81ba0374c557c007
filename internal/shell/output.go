package shell

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/holdfast/holdfast/internal/prose"
)

const (
	// outputLimit is how many bytes are read from the end of an output.
	outputLimit = 16 << 10
	// longestSign is the length past which a line is no runner's verdict.
	longestSign = 500
	// closingLines is how many lines may follow a runner's verdict at the end of a script.
	closingLines = 6
	namesKept    = 5
)

// sign is a line in which a runner speaks of its result.
type sign struct {
	*runner
	outcome Outcome // Unknown if it only names a failure
	name    string
	after   []string // the lines that follow it
}

// report is what an output says.
type report struct {
	signs []sign
	lines int
	cut   bool // its start was not read
}

// decoration is a terminal's escape sequences, and the label that turbo, pnpm or mise puts before a task's lines.
var decoration = sync.OnceValue(func() *regexp.Regexp {
	const task = `(?:test|build|lint|typecheck)(?::\w+)?`
	return regexp.MustCompile(`\x1b(?:\[[0-9;?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\(B)` +
		`|^[\w@/.-]+[: ]` + task + `: |^\[` + task + `\] `)
})

func readOutput(output string) (r report) {
	if r.cut = len(output) > outputLimit; r.cut {
		_, output, _ = strings.Cut(prose.Tail(output, outputLimit), "\n")
	}
	var lines []string
	var indented []bool
	for line := range strings.Lines(strings.TrimPrefix(output, "\n")) {
		r.lines++
		line = strings.TrimRight(line, "\r\n")
		line = line[strings.LastIndexByte(line, '\r')+1:] // a progress bar writes over itself
		line = decoration().ReplaceAllString(line, "")
		indent := prose.HasAnyPrefix(line, " ", "\t")
		if line = strings.TrimSpace(line); len(line) > longestSign {
			line = "…"
		}
		if line != "" {
			lines, indented = append(lines, line), append(indented, indent)
		}
	}
	for i := range lines {
		window := windowAt(lines, i)
		for _, reader := range readers() {
			if s, ok := reader.read(window); ok {
				s.after = lines[i+1:]
				if r.signs = append(r.signs, s); s.outcome == Failed {
					r.signs = append(r.signs, reader.listEnding(lines[:i], indented)...)
				}
			}
		}
	}
	for _, reader := range readers() {
		r.signs = append(r.signs, reader.hinted(lines, r.signs)...)
	}
	return r
}

func windowAt(lines []string, i int) string {
	return strings.Join(lines[i:min(i+3, len(lines))], "\n")
}

// listEnding reads the list of failures at the end of lines. It needs no heading, which tail may have cut.
func (r reader) listEnding(lines []string, indented []bool) (list []sign) {
	for i := len(lines) - 1; i >= 0 && indented[i] && r.item != nil; i-- {
		groups := r.item.FindStringSubmatch(lines[i])
		if groups == nil {
			break
		}
		list = append(list, sign{runner: r.runner, outcome: Unknown, name: groups[1]})
	}
	slices.Reverse(list)
	return list
}

// hinted names what it can for a runner that failed without a name.
func (r reader) hinted(lines []string, signs []sign) (hints []sign) {
	failed := slices.ContainsFunc(signs, func(s sign) bool { return s.runner == r.runner && s.outcome == Failed })
	if r.hint == nil || !failed || slices.ContainsFunc(signs, func(s sign) bool { return s.kind == r.kind && s.name != "" }) {
		return nil
	}
	for i := range lines {
		if groups := r.hint.FindStringSubmatch(windowAt(lines, i)); groups != nil {
			hints = append(hints, sign{runner: r.runner, outcome: Unknown, name: groups[1]})
		}
	}
	return hints
}

// Failing names what failed in the output of a command that is no known check.
func Failing(output string) string { return readOutput(output).names(Test, true) }

func (r reader) read(window string) (sign, bool) {
	outcomes := [...]Outcome{Failed, Passed, Unknown}
	for i, pattern := range [...]*regexp.Regexp{r.fail, r.pass, r.name} {
		if pattern == nil {
			continue
		}
		if groups := pattern.FindStringSubmatch(window); groups != nil {
			return sign{runner: r.runner, outcome: outcomes[i], name: strings.TrimSpace(cmp.Or(groups[1:]...))}, true
		}
	}
	return sign{}, false
}

// applyOutput settles the checks that the status left open, and names what
// failed. It also returns all the names, for a failure that is no single check's.
func applyOutput(checks []Check, ran []step, output string) (failing string) {
	var open []int // the checks that may have failed
	for i, c := range checks {
		if c.Outcome != Passed && !ran[i].blind {
			open = append(open, i)
		}
	}
	if len(open) == 0 || strings.TrimSpace(output) == "" {
		return ""
	}
	r := readOutput(output)
	suspected := r.blame(checks, ran, open)
	for _, i := range open {
		c := &checks[i]
		if c.Outcome == Unknown && !slices.Contains(suspected, i) && r.shows(i, checks, ran) {
			c.Outcome, c.Mask = Passed, ""
		}
		if c.Outcome == Failed {
			c.Failing = r.names(c.Kind, len(open) == 1)
		}
	}
	return r.names(Test, true)
}

// blame marks a check as failed where a sign of failure can be no other's, and returns those that it may be.
func (r report) blame(checks []Check, ran []step, open []int) (suspected []int) {
	unplaced := false
	for _, s := range r.signs {
		if s.outcome != Failed {
			continue
		}
		owners := slices.DeleteFunc(slices.Clone(open), func(i int) bool { return checks[i].Kind != s.kind })
		if len(owners) > 1 && slices.ContainsFunc(owners, func(i int) bool { return s.startedBy(ran[i]) }) {
			owners = slices.DeleteFunc(owners, func(i int) bool { return !s.startedBy(ran[i]) && direct(ran[i]) })
		}
		if len(owners) == 1 {
			checks[owners[0]].Outcome, checks[owners[0]].Mask = Failed, ""
		}
		suspected, unplaced = append(suspected, owners...), unplaced || len(owners) == 0
	}
	// A test script may fail in its linter, and a test run in its build.
	switch {
	case !unplaced, slices.ContainsFunc(open, func(i int) bool { return checks[i].Outcome == Failed }):
		return suspected
	case len(open) == 1:
		checks[open[0]].Outcome, checks[open[0]].Mask = Failed, ""
	}
	return open
}

// startedBy reports whether a command names the runner.
func (r *runner) startedBy(s step) bool {
	for _, w := range s.words {
		if prose.OneOf(Program(w.value), r.tools) {
			return true
		}
		if prose.OneOf(w.value, "make just task test") { // what follows is a task's name, or an argument
			break
		}
	}
	return false
}

// direct reports whether a command starts a runner itself, and not a script that may do more.
func direct(s step) bool {
	if args := values(s.words); args[0] == "bun" && !slices.Equal(args[1:min(2, len(args))], []string{"test"}) {
		s.words = s.words[1:] // it only launches something else
	}
	return slices.ContainsFunc(runners[:], func(r runner) bool { return r.passes != "" && r.startedBy(s) })
}

// shows reports whether the output shows that a check passed, and no filter can have hidden that it failed.
func (r report) shows(index int, all []Check, ran []step) bool {
	kind, s := all[index].Kind, ran[index]
	if s.among {
		return false
	}
	whole := !s.gaps && (s.head == 0 || !r.cut && r.lines < s.head)
	needed := 0 // each check that may use the same runner has to have said so
	for i, c := range all {
		shared := slices.ContainsFunc(r.signs, func(g sign) bool { return g.startedBy(s) && g.startedBy(ran[i]) })
		if i == index || c.Kind == kind && (shared || !direct(s) || !direct(ran[i])) {
			needed++
		}
	}
	for _, g := range r.signs {
		own := g.kind == kind || g.kind == "" || g.kind == Build && kind == Lint // clippy closes as a build does
		var counts bool
		switch {
		case g.outcome != Passed:
		case s.sifts && g.tools != "go" && (g.partial || !direct(s)): // only Go ends each bad run with that word
		case direct(s):
			counts = own && g.startedBy(s) && (whole || !g.partial)
		case len(all) > 1:
			counts = own && whole && !troubled(g.after)
		default: // a script has passed if its last step has
			counts = whole && (len(g.after) == 0 && g.kind != Build || own && len(g.after) <= closingLines && !troubled(g.after))
		}
		if counts {
			needed--
		}
	}
	return needed <= 0
}

// troubled reports whether lines that no runner is known for may speak of a failure.
func troubled(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		fine := prose.HasAnyPrefix(line, "ok ", "? ") || strings.HasSuffix(line, " fail 0")
		return !fine && prose.HasAny(strings.ToLower(line), "error", "fail", "panic", "killed", "terminated", "not found", "✗", "✖")
	})
}

// names lists what failed in checks of a kind. With others, it falls back on any kind.
func (r report) names(kind Kind, others bool) string {
	var own, rest []string
	for _, s := range r.signs {
		list := &rest
		if s.kind == kind || s.kind == "" || s.kind != Test && kind != Test {
			list = &own
		}
		if s.name != "" && !slices.Contains(*list, s.name) {
			*list = append(*list, s.name)
		}
	}
	if len(own) == 0 && others {
		own = rest
	}
	return prose.List(own, namesKept)
}
