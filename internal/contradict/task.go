package contradict

import (
	"slices"
	"strings"
)

// A goal is an open task, reduced to the words that identify it.
type goal struct {
	verb       string // the stem of its leading verb, if any
	head       string // its first word, which a shorter mention must keep
	words      []string
	activities []string
}

// earlyFinishes finds open tasks that the summary calls done.
func earlyFinishes(l *lexicon, sentences []sentence, open []Task) []finding {
	goals := make([]goal, len(open))
	count := map[string]int{}
	for i, t := range open {
		goals[i] = l.goal(t.Text)
		for _, w := range goals[i].words {
			count[w]++
		}
	}
	// A match has half of a goal's words or more, so one of the rarer ones is among them.
	index := map[string][]int{}
	for i, g := range goals {
		slices.SortStableFunc(g.words, func(a, b string) int { return count[a] - count[b] })
		for _, w := range g.words[:min(len(g.words), len(g.words)/2+1)] {
			index[w] = append(index[w], i)
		}
	}
	found := make([]*finding, len(open))
	for n := range sentences {
		s := &sentences[n]
		for _, c := range doneClaims(s) {
			said := l.describe(c.tokens)
			for _, w := range said.words {
				for _, i := range index[w] {
					if found[i] == nil && goals[i].matches(said) && !goals[i].onlyPart(c.tokens) && (c.explicit || goals[i].doneBy(c.tokens)) {
						found[i] = &finding{sentence: n, offset: c.tokens[0].offset, says: open[i].Says, event: open[i].Event}
					}
				}
			}
		}
	}
	return collect(found)
}

func (l *lexicon) goal(text string) goal {
	ts := l.tokens(text)
	// A task's purpose and asides are seldom repeated.
	if i := slices.IndexFunc(ts, func(t token) bool { return oneOf(t.word, "so because ( ; —") }); i > 1 {
		ts = ts[:i]
	}
	g := l.describe(ts)
	if len(ts) > 1 && ts[0].is(verb) {
		g.verb = ts[0].stems[0]
	}
	return g
}

func (l *lexicon) describe(ts []token) goal {
	var g goal
	for i := range ts {
		switch t := &ts[i]; {
		case t.is(activity):
			g.activities = append(g.activities, t.stems...)
			g.words = append(g.words, t.stems...)
		case t.value.kind == path:
			if at(ts, i-1).word != "in" && at(ts, i-1).word != "(" {
				g.words = append(g.words, t.value.text[strings.LastIndex(t.value.text, "/")+1:])
			}
		case typed(*t):
			g.words = append(g.words, t.value.text)
		case t.is(finished), t.word == "x", t.word == "place":
		case t.topical(), t.is(measure), t.is(verb) && oneOf(t.stems[0], "migrat upgrad refactor renam"):
			g.words = append(g.words, t.stems...)
		}
	}
	if len(g.words) > 0 {
		g.head = g.words[0]
	}
	slices.Sort(g.words)
	slices.Sort(g.activities)
	g.words, g.activities = slices.Compact(g.words), slices.Compact(g.activities)
	return g
}

// matches reports whether a claim is about the goal.
func (g goal) matches(said goal) bool {
	shared := 0
	for _, w := range g.words {
		if slices.Contains(said.words, w) {
			shared++
		}
	}
	// The tests of a thing, or its design, are not the thing.
	for _, a := range g.activities {
		if !slices.Contains(said.activities, a) {
			return false
		}
	}
	missing, extra := len(g.words)-shared, len(said.words)-shared
	switch {
	case len(said.activities) > len(g.activities):
		return false
	case missing == 0:
		return shared > 1 || extra == 0
	case extra == 0:
		return shared >= max(2, missing) && (shared > missing+1 || slices.Contains(said.words, g.head))
	}
	// Words both missing and added suggest a sibling: "signup" for "login".
	return shared >= 5*missing
}

// onlyPart catches "the schema for CSV export", where the goal is not the head of the phrase.
func (g goal) onlyPart(ts []token) bool {
	first := slices.IndexFunc(ts, func(t token) bool {
		return slices.ContainsFunc(t.stems, func(s string) bool { return slices.Contains(g.words, s) })
	})
	for at(ts, first-1).is(article) {
		first--
	}
	return oneOf(at(ts, first-1).word, "in of for about on to") && names(*at(ts, first-2))
}

// doneBy reports whether a past-tense verb is the goal's own, or as good as it.
func (g goal) doneBy(ts []token) bool {
	const making = "add writ creat build introduc wir implement set"
	return slices.ContainsFunc(ts, func(t token) bool {
		return t.past() && len(t.stems) == 1 && (t.stems[0] == g.verb || g.verb == "" && t.stems[0] == g.head || oneOf(t.stems[0], making) && (g.verb == "" || oneOf(g.verb, making)))
	})
}

// A doneClaim is a stretch of a sentence that may say that work is finished.
type doneClaim struct {
	tokens   []token
	explicit bool // it says so, and does not merely use the past tense
}

// doneClaims gives each clause alone, and each with its verbless neighbours,
// since an "and" may be inside a task's name or between two tasks.
func doneClaims(s *sentence) []doneClaim {
	var out []doneClaim
	if hedged(s.tokens) {
		return nil
	}
	for _, segment := range segments(s.tokens) {
		cs := clauses(segment)
		for i, c := range cs {
			explicit := s.mode == completed || saysDone(c)
			if !asserted(c) || !explicit && !slices.ContainsFunc(c, func(t token) bool { return t.past() }) {
				continue
			}
			from, to := i, i+1
			for from > 0 && i-from < 4 && !hasVerb(cs[from-1]) && asserted(cs[from-1]) {
				from--
			}
			for to < len(cs) && to-i < 5 && !hasVerb(cs[to]) && asserted(cs[to]) {
				to++
			}
			// In "X is written and merged" and "X — done", the subject stands apart.
			if first := c[0].clause - s.tokens[0].clause; explicit && first > 0 && !slices.ContainsFunc(c, names) {
				if prev := clauses(s.tokens)[first-1]; asserted(prev) {
					out = append(out, doneClaim{prev, true})
				}
			}
			verbs := slices.DeleteFunc(slices.Clone(c), func(t token) bool { return !t.past() || t.topical() })
			for _, part := range cs[from:to] {
				out = append(out, doneClaim{slices.Concat(part, verbs), explicit})
			}
			if to-from > 1 {
				out = append(out, doneClaim{slices.Concat(cs[from:to]...), explicit})
			}
		}
	}
	return out
}

func names(t token) bool { return t.topical() && !t.is(finished) }

func asserted(c []token) bool {
	return !slices.ContainsFunc(c, func(t token) bool {
		return t.void || t.is(partial) && !t.code || t.negated && !anyIs(c, finished) || t.word == "working" && !anyIs(c, finished) ||
			t.negated && t.is(finished) || t.word == "❌"
	})
}

// hedged reports a sentence that takes back its own "done": "X is implemented but not merged".
func hedged(ts []token) bool {
	for i, c := range clauses(ts) {
		first := slices.IndexFunc(c, func(t token) bool { return !t.is(function | mark) })
		if i > 0 && first >= 0 && (c[first].is(partial|unreal) || c[first].word == "not") && c[0].word != ";" && c[first].word != "next" {
			return true
		}
	}
	return false
}

func saysDone(c []token) bool {
	for i := range c {
		t, prev := &c[i], at(c, i-1)
		if t.is(finished) && !t.code && !prev.is(article) || t.word == "place" && prev.word == "in" {
			return true
		}
	}
	return false
}
