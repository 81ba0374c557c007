package contradict

import (
	"slices"
	"strings"
)

// A verdict is a claim that some checks succeeded.
type verdict struct {
	kind   string   // as in Run, or "check" for all of them
	scope  []string // stems that narrow it: a suite, a package, a tool
	offset int
}

// A command is a run with its command line taken apart.
type command struct {
	Run
	args  []string
	stems []string
}

// falsePasses finds claims of success that the latest runs do not bear out.
func falsePasses(l *lexicon, sentences []sentence, runs []Run) []finding {
	commands := l.commands(runs)
	if !slices.ContainsFunc(commands, func(c command) bool { return !c.Passed }) {
		return nil
	}
	found := make([]*finding, len(commands))
	for n := range sentences {
		s := &sentences[n]
		admitted := admissions(s.tokens)
		for i, f := range found {
			if f != nil && f.narrated && slices.Contains(admitted, commands[i].Kind) {
				found[i] = nil
			}
		}
		for _, v := range l.verdicts(s) {
			if slices.Contains(admitted, "") || slices.Contains(admitted, v.kind) || v.kind == "check" && len(admitted) > 0 {
				continue
			}
			if i := refuting(commands, v); i >= 0 && found[i] == nil {
				found[i] = &finding{n, v.offset, commands[i].Says, commands[i].Event, s.narrated()}
			}
		}
	}
	return collect(found)
}

// commands leaves out each run that a newer one covers.
func (l *lexicon) commands(runs []Run) []command {
	var out []command
	for _, r := range runs {
		c := command{Run: r}
		line, _, _ := strings.Cut(r.Command, "|")
		for arg := range strings.FieldsSeq(line) {
			for _, p := range parts(arg) {
				c.stems = append(c.stems, l.stem(p))
			}
			arg = strings.Trim(arg, `./"'`)
			if narrows(arg) || arg != "" && arg[0] != '-' && !strings.ContainsAny(arg, ">=") && !oneOf(arg, "run npx uv poetry python python3 exec") {
				c.args = append(c.args, arg)
			}
		}
		out = append(slices.DeleteFunc(out, func(old command) bool {
			return c.Passed && c.covers(old) || old.Command == c.Command && old.Kind == c.Kind
		}), c)
	}
	return out
}

// narrows reports a flag that makes a tool run only some of its checks.
func narrows(arg string) bool {
	flag, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return strings.HasPrefix(arg, "-") && oneOf(flag, "run skip short filter grep tests ignore deselect exclude lf last-failed "+
		"only-failures onlyFailures onlyChanged changed testNamePattern testPathPattern shard lib doc Dtest")
}

// covers reports whether c runs the same tool as o, on at least as much.
func (c command) covers(o command) bool {
	return c.Kind == o.Kind && !slices.ContainsFunc(c.args, func(arg string) bool {
		return !slices.ContainsFunc(o.args, func(a string) bool { return strings.HasPrefix(a+"/", arg+"/") })
	})
}

// refuting returns the newest run that did not pass and that the verdict takes in, or -1.
func refuting(commands []command, v verdict) int {
	// Unit tests are what a plain test command runs.
	unit := slices.Equal(v.scope, []string{"unit"})
	passed := slices.ContainsFunc(commands, func(c command) bool { return c.Passed && c.Kind == v.kind })
	for i, c := range slices.Backward(commands) {
		named := len(v.scope) > 0 && !slices.ContainsFunc(v.scope, func(w string) bool { return !slices.Contains(c.stems, w) })
		switch {
		case c.Kind != v.kind && v.kind != "check" && !named && (c.Kind != "check" || passed):
		case c.Passed:
			if named && (c.Kind == v.kind || c.Kind == "check" || v.kind == "check") {
				return -1
			}
		case named && (c.Kind == v.kind || c.Kind == "check" || v.kind == "check" || !passed), len(v.scope) == 0,
			unit && !passed && !slices.Contains(c.stems, "e2e") && !slices.Contains(c.stems, stem("integration")):
			return i
		}
	}
	return -1
}

// checkKind gives the kind of check that a word names, and whether it names one tool.
func checkKind(t *token) (kind string, tool bool) {
	switch t.word {
	case "test", "tests", "suite", "suites", "specs", "testing":
		return "test", false
	case "pytest", "jest", "vitest", "rspec", "mocha", "phpunit", "playwright":
		return "test", true
	case "build", "builds", "built", "compiles", "compiled", "compilation":
		return "build", false
	case "lint", "linter", "linters", "linting", "lints":
		return "lint", false
	case "eslint", "ruff", "clippy", "vet", "golangci-lint", "flake8", "rubocop":
		return "lint", true
	case "tsc", "mypy", "typecheck":
		return "check", true
	case "check", "checks", "everything", "ci":
		return "check", false
	}
	return "", false
}

// admissions lists the kinds of check that a sentence owns to be failing or
// not rerun. An empty kind means that it does not say which.
func admissions(ts []token) []string {
	var out []string
	for _, c := range clauses(ts) {
		kind, admits, mended := "", false, false
		for i := range c {
			t, prev := &c[i], at(c, i-1)
			if k, _ := checkKind(t); k != "" {
				kind = k
			}
			mended = mended || oneOf(t.word, "fixed fixing fix resolved resolving after corrected addressed")
			admits = admits || t.is(failing) && t.live() && !t.code && prev.value.text != "0" && at(c, i+2).value.text != "0" ||
				t.negated && (t.is(passing) || oneOf(t.word, "rerun re-run run verified")) ||
				oneOf(t.word, "except apart besides excluding stale")
		}
		if admits && !mended {
			out = append(out, kind)
		}
	}
	return out
}

func (l *lexicon) verdicts(s *sentence) []verdict {
	var out []verdict
	ts := s.tokens
	for i := range ts {
		t, prev, next := &ts[i], at(ts, i-1), at(ts, i+1)
		noFailure := (oneOf(t.word, "no without") || t.value.text == "0") && (next.is(failing) || at(ts, i+2).is(failing))
		if oneOf(t.word, "compiles builds") && t.live() && i > 0 && !t.code && (next.is(mark|joins) && next.word != ":" || next.word == "again") {
			out = append(out, l.subjects(ts[:i+1], t.offset)...)
		}
		if t.void || t.code || !noFailure && (!t.is(passing) || t.negated || prev.is(article)) {
			continue
		}
		object := i + 1
		for at(ts, object).is(article) || oneOf(at(ts, object).word, "all full whole") || at(ts, object).value.kind == number {
			object++
		}
		kind, _ := checkKind(at(ts, object))
		switch {
		case t.is(mark) && i == 0:
		case kind != "" && (noFailure || oneOf(t.word, "passes passed pass")): // "passes all tests", "no lint errors"
			v := verdict{kind: kind, offset: t.offset}
			if _, tool := checkKind(&ts[object]); tool {
				v.scope = ts[object].stems
			}
			out = append(out, v)
		case noFailure && next.word == "failing" && at(ts, i+2).word == "tests":
			out = append(out, verdict{kind: "test", offset: t.offset})
		case !noFailure && !t.is(mark) && (next.is(article) || next.topical() && !next.is(passing) && !strings.HasSuffix(next.word, "ly")):
			// "The tests pass a context" and "clean up" are other verbs.
		case t.word == "clean" && next.word == "up", t.word == "successfully" && next.past():
		default:
			vs := l.subjects(ts[:i], t.offset)
			if j := slices.IndexFunc(ts[:i], func(t token) bool { return t.word == "everything" }); j > 1 && ts[j-1].is(joins|breaks) {
				// In "ran pytest and everything passed", it means what was run.
				if named := l.subjects(ts[:j-1], t.offset); len(named) > 0 {
					vs = named
				}
			}
			if len(vs) == 0 && !slices.ContainsFunc(ts[:i], func(t token) bool { return t.topical() }) {
				vs = l.subjects(s.topic, t.offset)
				if len(vs) == 0 && t.word == "green" && prev.word == "all" {
					vs = []verdict{{kind: "check", offset: t.offset}}
				}
			}
			if scope, whole := l.restriction(ts, i); whole {
				for _, v := range vs {
					v.scope = append(v.scope, scope...)
					out = append(out, v)
				}
			}
		}
	}
	return out
}

// restriction reads "for the parser" and "(41/42)" after a predicate.
func (l *lexicon) restriction(ts []token, i int) (scope []string, whole bool) {
	for j := i + 1; j < min(len(ts), i+5) && ts[j].segment == ts[i].segment; j++ {
		if fraction(ts, j) || oneOf(ts[j].word, "only individually isolation alone intermittently sometimes") {
			return nil, false
		}
		if oneOf(ts[i+1].word, "for in") && ts[j].clause == ts[i].clause && !ts[j].is(variant) {
			scope = append(scope, l.scopeOf(&ts[j])...)
		}
	}
	return scope, true
}

// fraction reports a count that falls short of its total.
func fraction(ts []token, i int) bool {
	if a, b, _ := strings.Cut(ts[i].value.text, "/"); ts[i].value.kind == ratio {
		return a != b
	}
	j := i + 1
	for oneOf(at(ts, j).word, "out of the") {
		j++
	}
	return ts[i].value.kind == number && j > i+1 && at(ts, j).value.kind == number && at(ts, j).value != ts[i].value
}

// subjects reads the checks named before a predicate, back through "build,
// lint and tests" as far as the last clause with a verb of its own.
func (l *lexicon) subjects(ts []token, offset int) []verdict {
	var out []verdict
	cs := clauses(ts)
	for n, c := range slices.Backward(cs) {
		if len(cs)-n > 6 || len(out) > 0 && hasVerb(c) {
			break
		}
		v, ok := l.subjectOf(c)
		if !ok {
			break
		}
		v.offset = offset
		if v.kind != "" {
			out = append(out, v)
		} else if len(v.scope) > 0 && c[0].word != "(" {
			break
		}
		if c[0].is(breaks) && len(out) > 0 {
			break
		}
	}
	return out
}

// subjectOf reports false for a clause that speaks of only some of the checks.
func (l *lexicon) subjectOf(c []token) (v verdict, ok bool) {
	for i := range c {
		t := &c[i]
		kind, tool := checkKind(t)
		switch {
		case t.void, t.negated, t.is(partial), fraction(c, i), oneOf(t.word, "new added only these those") && v.kind == "" && !t.past(),
			oneOf(t.word, "this that one") && at(c, i+1).word == "test":
			return v, false
		case kind != "":
			if v.kind == "" || kind != "check" {
				v.kind = kind
			}
			if tool {
				v.scope = append(v.scope, t.stems...)
			}
		case v.kind == "" && (t.past() || t.word == ":" || t.word == "all"):
			v.scope = nil // what came before is no part of the subject
		case oneOf(t.word, "existing cases case results result reports shows comes came exits verification completes finishes works looks production"):
		default:
			v.scope = append(v.scope, l.scopeOf(t)...)
		}
	}
	return v, true
}

func (l *lexicon) scopeOf(t *token) []string {
	var out []string
	if t.value.kind == path {
		for _, p := range parts(t.value.text) {
			out = append(out, l.stem(p))
		}
	} else if t.topical() && !t.is(passing|failing) && !t.past() && !strings.HasSuffix(t.word, "ly") {
		out = t.stems
	}
	return out
}
