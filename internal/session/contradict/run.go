package contradict

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
)

const (
	passing = "pass passes passed passing green succeed succeeds succeeded successful successfully clean cleanly ok fine ✅ ✓ ✔"
	failing = "fail fails failing red broken ❌ ✗"
	failed  = failing + " failed failure failures error errors"
	// These stand beside the name of a check and narrow nothing.
	unscoped = "full whole entire complete existing current currently still already finally final status result results case cases " +
		"run runs ran reran re-ran reports reported found shows comes came back remains remain stays verified confirmed locally " +
		"expected continue continues completes project app crate code codebase repo everything total " + passing
)

// anyKind is what "CI" and "everything" speak of.
const anyKind shell.Kind = "any"

// kindOf gives the kind of check that a word names, and whether it names one tool.
func kindOf(w word) (kind shell.Kind, tool bool) {
	switch w.Text {
	case "test", "tests", "suite", "suites", "specs", "testing":
		return shell.Test, false
	case "pytest", "jest", "vitest", "rspec", "mocha", "phpunit", "playwright":
		return shell.Test, true
	case "build", "builds", "built", "compiles", "compiled", "compilation":
		return shell.Build, false
	case "lint", "linter", "linters", "linting":
		return shell.Lint, false
	case "eslint", "ruff", "clippy", "vet", "golangci-lint", "flake8", "rubocop", "tsc", "mypy", "typecheck":
		return shell.Lint, true
	case "check", "checks", "everything", "ci", "pipeline":
		return anyKind, false
	}
	if w.Literal && strings.HasPrefix(w.Text, "test:") {
		return shell.Test, true
	}
	return "", false
}

// A result is a claim that some checks pass, or that they fail.
type result struct {
	kind   shell.Kind
	scope  []string // terms that narrow it: a suite, a package, a tool
	passes bool
	offset int
}

// wrongResults finds claims of success over a failed run, and of failure over a fresh pass.
func wrongResults(sentences []sentence, runs []Run) findings {
	found := make(findings, len(runs))
	if len(runs) == 0 {
		return found
	}
	for n, s := range sentences {
		for _, r := range results(s) {
			switch i := deciding(runs, r); {
			case i < 0:
			case r.passes && runs[i].Outcome == shell.Failed, !r.passes && provesAll(runs, i):
				found.note(i, finding{n, r.offset, runs[i].Says, runs[i].Event})
			default:
				found[i] = nil
			}
		}
		for i, run := range runs {
			if found[i] != nil && run.Outcome == shell.Failed && admitsFailure(s, run.Kind) {
				found[i] = nil
			}
		}
	}
	return found
}

// deciding returns the latest run that a claim speaks of, or -1. A later run of
// only a part leaves a failure standing, as long as no file has changed.
func deciding(runs []Run, r result) int {
	if r.kind == anyKind && len(r.scope) == 0 && r.passes {
		for _, kind := range []shell.Kind{shell.Test, shell.Build, shell.Lint} {
			if i := deciding(runs, result{kind: kind, passes: true}); i >= 0 && runs[i].Outcome == shell.Failed {
				return i
			}
		}
	}
	latest := -1
	for i, run := range slices.Backward(runs) {
		switch {
		case !r.takesIn(run):
		case latest < 0 && (run.Outcome == shell.Failed || whole(run.Command)):
			return i
		case latest < 0:
			latest = i
		case whole(run.Command) && run.Outcome == shell.Failed && !run.Stale && program(run.Command) == program(runs[latest].Command):
			return i
		case whole(run.Command):
			return latest
		}
	}
	return latest
}

func (r result) takesIn(run Run) bool {
	known := run.Kind == shell.Test || run.Kind == shell.Build || run.Kind == shell.Lint
	if known && r.kind != run.Kind && (r.kind != anyKind || len(r.scope) == 0) {
		return false
	}
	named := terms(split(run.Command), "")
	if whole(run.Command) && !slices.Contains(named, "e2e") && !strings.Contains(run.Command, "integration") {
		named = append(named, "unit") // which is what a plain test command runs
	}
	return subset(r.scope, named)
}

// provesAll reports a fresh pass of a whole check, where no other of its kind may be the one that fails.
func provesAll(runs []Run, i int) bool {
	run := runs[i]
	return run.Outcome == shell.Passed && !run.Stale && whole(run.Command) &&
		!slices.ContainsFunc(runs, func(o Run) bool { return o.Kind == run.Kind && o.Outcome != shell.Passed && !o.Stale })
}

func program(command string) string {
	name, _, _ := strings.Cut(command, " ")
	return name
}

// whole reports a command that picks no file, folder, suite or test.
func whole(command string) bool {
	const picking = "run k t skip short filter grep tests ignore exclude lf last-failed only-failures changed testNamePattern shard lib Dtest"
	return !slices.ContainsFunc(strings.Fields(strings.TrimPrefix(command, program(command))), func(arg string) bool {
		if flag, _, _ := strings.Cut(arg, "="); strings.HasPrefix(flag, "-") {
			return prose.OneOf(strings.TrimLeft(flag, "-"), picking)
		}
		return strings.ContainsAny(strings.Trim(arg, "./"), "/.:") || strings.HasPrefix(arg, "./") && strings.Trim(arg, "./") != ""
	})
}

// admitsFailure reports a sentence that knows of a failure which is not mended, if only as work to come.
func admitsFailure(s sentence, kind shell.Kind) bool {
	if s.mode == history || s.words.Has("fixed resolved after "+former) {
		return false
	}
	return slices.ContainsFunc(s.words.Cut("; but while and , ( ) —"), func(clause words) bool {
		if !clause.Has(failed) && (!clause.Has(negations) || !clause.Has(passing+" run rerun re-run")) {
			return false
		}
		named, _ := subject(clause)
		testName := slices.ContainsFunc(clause, func(w word) bool { return strings.HasPrefix(w.Text, "test") })
		if named.kind == "" && !testName { // "3 failed", beside the claim itself
			return len(results(s)) > 0
		}
		return named.kind == kind || named.kind == anyKind || testName && kind == shell.Test
	})
}

// results reads a sentence's claims about checks.
func results(s sentence) []result {
	if s.words.Has(hedges) || fraction(s.words) {
		return nil
	}
	var withAsides, withoutAsides []words
	for _, claim := range s.claims {
		withAsides = append(withAsides, clauses(claim)...)
		if open, end := claim.Index("("), claim.Index(")"); 0 <= open && open < end {
			claim = slices.Concat(claim[:open], claim[end+1:])
		}
		withoutAsides = append(withoutAsides, clauses(claim)...)
	}
	all := resultsOf(withoutAsides)
	if len(all) == 0 {
		all = resultsOf(withAsides)
	}
	// "They fail without the fix" says nothing of how they are with it.
	return slices.DeleteFunc(all, func(r result) bool { return !r.passes && s.words.Has("without") })
}

// resultsOf pairs names with verbs. In "build, lint and tests pass" the names wait for theirs.
func resultsOf(clauses []words) (all []result) {
	var waiting []result
	for _, clause := range clauses {
		verb := predicate(clause)
		if verb < 0 {
			if r, ok := subject(clause); ok {
				waiting = append(waiting, r)
			} else if len(r.scope) > 0 {
				waiting = nil
			}
			continue
		}
		head, tail := clause[:verb+1], clause[verb+1:].Before("with including :")
		r, ok := subject(head)
		switch object, _ := subject(tail); {
		case !ok && object.kind != "" && clause[verb].Is("passes passed"): // "it passes all tests"
			waiting, tail = []result{object}, nil
		case tail.At(0).Is(articles) || len(terms(tail[:min(1, len(tail))], unscoped)) > 0: // "tests pass a context", "a clean tree"
			waiting = nil
		case head.Has("everything") && head.Has("clean"): // as often said of a working tree
			waiting = nil
		case ok && (r.kind != anyKind || len(waiting) == 0):
			waiting = append(waiting, r)
		case len(r.scope) > 0:
			waiting = nil
		case len(waiting) == 0 && head.Has("all") && head.Has("green"):
			waiting = []result{{kind: anyKind}}
		}
		for _, r := range waiting {
			r.scope, r.passes, r.offset = append(r.scope, scopeOf(tail)...), !clause[verb].Is(failing), clause[verb].Start
			all = append(all, r)
		}
		waiting = nil
	}
	return all
}

// predicate finds the word that gives a clause's result, or -1.
func predicate(clause words) int {
	for i, w := range clause {
		if w.Is(passing+" "+failing) && i > 0 && !clause[i-1].Is(articles) || w.Is(passing) && len(clause) == 1 {
			return i
		}
	}
	if last := len(clause) - 1; last > 0 && clause[last-1].Is("code project app crate everything") && clause[last].Is("compiles builds") {
		return last
	}
	return -1
}

// subject reads which checks some words name.
func subject(ws words) (r result, ok bool) {
	from := 0
	for i, w := range ws {
		if kind, _ := kindOf(w); kind != "" && (r.kind == "" || r.kind == anyKind) {
			r.kind = kind
		} else if r.kind == "" && (w.Is(": that all") || w.Is("with") && ws.At(i+1).Literal) {
			from = i + 1 // what came before only leads up to it
		}
	}
	if r.kind == "" {
		from = 0
	}
	r.scope = scopeOf(ws[from:])
	return r, r.kind != ""
}

func scopeOf(ws words) (scope []string) {
	for i, w := range ws {
		kind, tool := kindOf(w)
		switch {
		case w.Is("this these those one"), w.Is("test") && ws.At(i+1).Is("is now still passes passed fails"), w.Is("ci") && ws.At(i-1).Is("in on"):
			scope = append(scope, "elsewhere") // which no command names
		case (kind == "" || tool) && !w.Is(unscoped+" "+failing) && prose.Digits(w.Text) == 0:
			scope = append(scope, terms(words{w}, "")...)
		}
	}
	return scope
}

// fraction reports a count that falls short of its total: "41/42", "41 of 42".
func fraction(ws words) bool {
	for i, w := range ws {
		part, total, _ := strings.Cut(w.Text, "/")
		if ws.At(i + 1).Is("of out") {
			total = ws.At(i + 2).Text
			if prose.OneOf(total, "of the") {
				total = ws.At(i + 3).Text
			}
		}
		if prose.Digits(part) > 0 && prose.Digits(total) > 0 && part != total {
			return true
		}
	}
	return false
}
