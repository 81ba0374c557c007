package contradict

import (
	"slices"
	"strings"
)

// reach is how many tokens may lie between a value and a word of its key.
const reach = 14

// A binding gathers the words of a key around one value.
type binding struct {
	*lexicon
	key    *key
	tokens []token
	seen   []string
	first  int  // the leftmost token that is part of the key or is the value
	linked bool // a word such as "is" or "lives" stands between key and value
}

// binds reports whether the sentence gives token i as the key's value: the
// key's words are around it, with no other owner between or in front.
func (l *lexicon) binds(s *sentence, i int, k *key) bool {
	b := binding{lexicon: l, key: k, tokens: s.tokens, first: i}
	start, alone := b.left(i)
	b.right(i)
	if !b.complete() && alone {
		// The owner may be the subject of an earlier clause, or the heading.
		if start > 0 {
			b.take(subject(s.tokens))
		} else if len(b.seen) > 0 {
			b.take(s.topic)
		}
	}
	return b.complete() && !b.otherOwner(i) && b.shapeSuffices(i) && !b.incidental(i)
}

// names reports whether the token is a word of the key.
func (k *key) names(t *token) bool { return slices.ContainsFunc(t.stems, k.has) }

// note records a token that is made of the key's words. DB_PORT is no part of
// the key "api port".
func (b *binding) note(t *token) bool {
	if !b.key.names(t) {
		return false
	}
	for _, s := range t.stems {
		if !b.key.has(s) && b.classes[s]&(generic|implied|function) == 0 && parseUnit(s).of == "" {
			return false
		}
	}
	b.seen = append(b.seen, t.stems...)
	return true
}

func (b *binding) take(ts []token) {
	for i := range ts {
		b.note(&ts[i])
	}
}

func (b *binding) complete() bool {
	return !slices.ContainsFunc(b.key.words, func(w string) bool { return !slices.Contains(b.seen, w) })
}

// left walks back from the value. It reports where it stopped, and whether it
// reached the start of a clause without meeting another noun.
func (b *binding) left(i int) (start int, alone bool) {
	for j := i - 1; j >= 0; j-- {
		t := &b.tokens[j]
		switch {
		case i-j > reach:
			return j, false
		case b.note(t):
			b.first = j
			b.linked = b.linked || t.is(linking)
		case t.is(joins|breaks) && !oneOf(t.word, "( which") && (t.word != "—" && t.word != "," || j != i-1):
			return j + 1, true
		case t.is(copula|linking) || oneOf(t.word, "( — at to →"):
			b.linked = true
		case t.is(relating):
			return j, false
		case t.is(function|generic|verb|mark|implied) || strings.HasSuffix(t.word, "ly") || t.past():
		case t.void && (typed(*t) || b.key.value.kind == name): // the value left behind
		case oneOf(at(b.tokens, j-1).word, "serves exposes accepts"): // what is served is no owner
		case t.is(facet) && b.key.has("port") && b.key.names(at(b.tokens, j-1)):
		case t.value.kind == path && at(b.tokens, j-1).word == "in":
		case t.capital() && b.key.value.kind != name && b.family(t) != 0 && at(b.tokens, j-1).is(copula):
		default:
			return j, false
		}
	}
	return 0, true
}

// right takes in "3 retries", "8080 for the API" and "8080 is the API port".
func (b *binding) right(i int) {
	for j := i + 1; j < min(len(b.tokens), i+7); j++ {
		t := &b.tokens[j]
		if !b.note(t) && !t.is(article|generic) && !oneOf(t.word, `for of as is per " parallel concurrent`) {
			return
		}
		b.linked = b.linked || t.is(copula)
	}
}

// subject returns the noun phrase that opens a sentence.
func subject(ts []token) []token {
	for i := range ts {
		if t := &ts[i]; i > 0 && (t.is(copula|verb|joins|relating|wasWord) || t.word == "has") {
			return ts[:i]
		}
	}
	return nil
}

// otherOwner catches "the redis timeout" for the key "timeout", and "the staging API port".
func (b *binding) otherOwner(i int) bool {
	ts, k := b.tokens, b.key
	for j := max(0, b.first-3); j < min(len(ts), i+4); j++ {
		t := &ts[j]
		placed := j == b.first-1 || oneOf(at(ts, j-1).word, "in on for (") || j < i && j > b.first || j < i && at(ts, j+1).word == ":"
		if j != i && placed && t.is(variant) && !k.names(t) {
			return true
		}
	}
	before := at(ts, b.first-1)
	specific := len(k.words) > 1 || len(k.optional) > 0 && !slices.Contains(k.optional, k.words[0])
	if before.word == "default" && at(ts, len(ts)-1).segment > ts[i].segment {
		return true // a default that is set against something is not the value in force
	}
	if k.value.kind == version && !k.has("version") {
		return false
	}
	owner := func(t *token) bool {
		return t.topical() && !t.past() && !k.names(t) && !strings.HasSuffix(t.word, "ly")
	}
	if specific && !k.loose {
		// A noun in front of the key's full name makes a longer name: "refresh token TTL".
		return b.first+1 < i && k.names(&ts[b.first+1]) && owner(before) && !before.is(vague) && !ideograph([]rune(before.raw)[0])
	}
	next := at(ts, i+2)
	if next.is(article) {
		next = at(ts, i+3)
	}
	return b.first < i && owner(before) && !before.is(vague) && !strings.HasSuffix(b.tokens[b.first].word, "ies") ||
		at(ts, i+1).word == "for" && owner(next)
}

// shapeSuffices decides whether a key such as "api port" is meant when the
// sentence leaves out "port".
func (b *binding) shapeSuffices(i int) bool {
	k, t := b.key, &b.tokens[i]
	for j := b.first; j < i; j++ {
		// "The API version is 3" says nothing of the API's port.
		o := &b.tokens[j]
		if oneOf(o.word, "port version size limit count") && !k.names(o) && (o.word != "version" || k.value.kind != version) &&
			(k.value.kind == version || k.has("port") || oneOf(o.word, "port version")) {
			return false
		}
	}
	if slices.ContainsFunc(k.optional, func(w string) bool { return slices.Contains(b.seen, w) }) {
		return true
	}
	switch {
	case k.value.kind == path:
		if len(k.optional) == 0 {
			return b.linked || k.names(at(b.tokens, i-1))
		}
		return b.linked && (extension(t.value.text) == "") == (extension(k.value.text) == "") &&
			(extension(t.value.text) == extension(k.value.text) || anyIs(b.tokens[b.first:i], implied))
	case k.has("interval"):
		return at(b.tokens, i-1).word == "every"
	case k.has("port"):
		return oneOf(at(b.tokens, i-1).word, "on : at to") && len(k.reading(t).text) >= 4
	}
	return true
}

// tally reports a number before its noun that counts what happened or what
// is there, and is no setting: "added 3 workers", "there are 12 connections".
func (b *binding) tally(i int) bool {
	ts, prev := b.tokens, at(b.tokens, i-1)
	if b.key.value.kind == version && !strings.Contains(ts[i].word, ".") || prev.word == "after" || prev.past() && !prev.is(linking|setting) {
		return true
	}
	return b.key.has("max") && !slices.ContainsFunc(ts, func(t token) bool {
		return t.is(setting) || oneOf(t.word, "max maximum limit limited cap capped caps up allows allowed allow most set uses with")
	})
}

// incidental reports a value that is only mentioned on the way to saying
// something else: "tested with Node 18", "Node 18 has a bug".
func (b *binding) incidental(i int) bool {
	ts, clause := b.tokens, b.tokens[i].clause
	if ts[i].value.kind == number && b.first == i && b.tally(i) {
		return true
	}
	stated := false // a verb before the value gives it as the state of things
	for j := i - 1; j >= 0 && ts[j].clause == clause && !stated; j-- {
		t := &ts[j]
		if t.is(setting) && strings.HasSuffix(t.word, "ing") && !b.key.names(t) && !t.is(generic) && at(ts, j-1).word != "by" {
			return true // a change under way
		}
		stated = t.is(copula|linking|setting) && !oneOf(t.word, "ran run used called") && !at(ts, j-1).is(article) || t.word == "has" ||
			t.word == "built" && at(ts, j+1).word == "on"
		if !stated && t.past() && !at(ts, j-1).is(article|copula) && !t.code {
			return true
		}
	}
	if stated {
		return false
	}
	j := i + 1
	for t := at(ts, j); b.key.names(t) || t.is(generic) || oneOf(t.word, "of the already also still now"); t = at(ts, j) {
		j++
	}
	t, next := at(ts, j), at(ts, j+1)
	if t.is(copula) && !t.is(mark) {
		return next.word == "available" || next.word == "required" ||
			!next.is(linking|setting|article) && !oneOf(next.word, "in now currently what")
	}
	return t.is(wasWord|relating|unreal) || t.past() && !t.is(linking|setting) || oneOf(t.word, "has have had does did") ||
		t.raw == "not" && ts[i].clause == t.clause || b.first < i && strings.HasSuffix(t.word, "s") && !t.is(function|linking) && !b.key.measured
}
