package contradict

import (
	"slices"
	"strings"
)

// markMood numbers a sentence's clauses, and marks the tokens that assert
// nothing about the present. Under a tick, an imperative names finished work.
func markMood(ts []token, ticked bool) {
	clause, segment := 0, 0
	for i := range ts {
		t := &ts[i]
		if t.is(breaks) && !t.code {
			segment++
		}
		if t.is(joins|breaks) && !t.code {
			clause++
		}
		t.clause, t.segment = clause, segment
	}
	if slices.ContainsFunc(ts, func(t token) bool { return t.word == "?" && !t.code }) {
		voidAll(ts)
		return
	}
	voidQuotations(ts)
	for _, s := range segments(ts) {
		voidUnreal(s, ticked)
		for _, c := range clauses(s) {
			voidHistory(c)
			markNegation(c)
		}
	}
}

func segments(ts []token) [][]token { return split(ts, func(t *token) int { return t.segment }) }
func clauses(ts []token) [][]token  { return split(ts, func(t *token) int { return t.clause }) }

func split(ts []token, id func(*token) int) [][]token {
	var out [][]token
	from := 0
	for i := range ts {
		if i+1 == len(ts) || id(&ts[i+1]) != id(&ts[i]) {
			out, from = append(out, ts[from:i+1]), i+1
		}
	}
	return out
}

func voidAll(ts []token) {
	for i := range ts {
		ts[i].void = true
	}
}

// voidQuotations spares a quoted single word, which is a value and not speech.
func voidQuotations(ts []token) {
	open := -1
	for i := range ts {
		switch {
		case ts[i].word != `"`:
		case open < 0:
			open = i
		default:
			if i-open > 2 {
				voidAll(ts[open:i])
			} else {
				ts[open+1].code = true
			}
			open = -1
		}
	}
}

// voidUnreal handles the moods that reach across "and" and commas.
func voidUnreal(s []token, ticked bool) {
	opening, aside := true, false
	for i := range s {
		t, prev, next := &s[i], at(s, i-1), at(s, i+1)
		if t.code {
			opening = false
			continue
		}
		aside = t.word == "(" || aside && t.word != ")"
		switch {
		case t.is(condition) && !aside:
			voidAll(s)
			return
		case t.is(unreal|condition) && (prev.word != "as" && t.word != "attempt" || next.word == "to"),
			t.word == "to" && bareVerb(next) && !prev.is(linking),
			oneOf(t.word, "getting making"),
			next.word == "that" && demands(t),
			t.word == "to" && oneOf(next.word, "be have do"),
			oneOf(t.word, "get gets") && next.past(),
			opening && !ticked && bareVerb(t) && imperative(next, at(s, i+2)),
			i == 0 && t.word == "so" && next.word == "that",
			opening && t.is(former) && next.word == ",",
			opening && t.word == "at" && next.word == "first":
			end := len(s)
			if n := slices.IndexFunc(s[i:], func(t token) bool { return t.word == ")" }); aside && n >= 0 {
				end = i + n
			}
			voidAll(s[i:end])
		}
		opening = t.word == ":" || opening && (t.is(mark|breaks) || oneOf(t.word, "then now also first"))
	}
}

// demands reports a verb whose that-clause is a requirement or a thing to test, and no fact.
func demands(t *token) bool {
	return len(t.stems) == 1 && (oneOf(t.stems[0], "requir demand insist mandat enforc assert assum") ||
		!t.past() && oneOf(t.stems[0], "check verify confirm"))
}

func bareVerb(t *token) bool {
	return t.is(verb) && !t.past() && !t.code && !strings.HasSuffix(t.word, "s") && !strings.HasSuffix(t.word, "ing") &&
		!oneOf(t.word, "default target host name due available")
}

// imperative tells "Build the image" from "Build passes" and "Deploy region: eu".
func imperative(next, then *token) bool {
	if !next.is(function) && (then.is(copula) || then.is(linking) && strings.HasSuffix(then.word, "s")) {
		return false
	}
	return !next.is(mark|copula|passing|failing|joins|generic|implied|measure|wasWord|finished) &&
		next.word != "has"
}

func voidHistory(c []token) {
	for i := range c {
		t, next := &c[i], at(c, i+1)
		switch {
		case t.code:
		case t.is(former), t.word == "used" && next.word == "to", t.word == "had" && next.past(),
			oneOf(t.word, "point time stage") && at(c, i-2).word == "at":
			voidAll(c)
			return
		case t.is(wasWord):
			// "was raised to 5" reports the result; "was 5" and "was set to 5" do not.
			change := slices.ContainsFunc(c[i+1:min(i+4, len(c))], func(t token) bool { return t.past() && !t.is(linking) })
			if !change {
				voidAll(c[i:])
			}
		case t.word == "from":
			for j := i + 1; j < min(i+5, len(c)) && !oneOf(c[j].word, "to →"); j++ {
				c[j].void = true
			}
		case t.word == "→" && i > 0 && c[i-1].value.kind == next.value.kind:
			c[i-1].void = true
		}
	}
}

func markNegation(c []token) {
	negated := false
	for i := range c {
		negated = negated || c[i].is(negative) && !c[i].code
		c[i].negated = negated
	}
}

// narrated reports whether a sentence tells of a step and not of the state now.
func (s *sentence) narrated() bool {
	return s.mode == narrative || slices.ContainsFunc(s.tokens, func(t token) bool { return t.past() })
}

// hasVerb tells a clause from an item in a list of nouns.
func hasVerb(c []token) bool {
	return slices.ContainsFunc(c, func(t token) bool {
		return !t.code && (t.past() || t.is(copula|wasWord|finished|passing|failing|unreal) && !t.is(mark) ||
			t.is(verb) && strings.HasSuffix(t.word, "ing"))
	})
}
