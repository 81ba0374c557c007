package contradict

import (
	"slices"
	"strings"
)

// staleFacts finds keyed values that differ from the record's.
func staleFacts(l *lexicon, sentences []sentence, facts []Fact) []finding {
	keys := l.keys(facts)
	words := make([][]string, len(keys))
	for i, k := range keys {
		words[i] = k.words
	}
	index := indexByRarest(words)
	found := make([]*finding, len(facts))
	for n := range sentences {
		s := &sentences[n]
		claims := map[int][]int{} // the facts that each token contradicts
		right := map[int]bool{}   // the tokens that some fact bears out
		for _, i := range candidates(index, s.tokens, s.topic) {
			k := &keys[i]
			wrong, agreed := l.compare(s, k)
			if agreed >= 0 {
				right[agreed] = right[agreed] || l.binds(s, agreed, k)
				if f := found[k.fact]; f != nil && f.narrated {
					found[k.fact] = nil
				}
			} else if wrong >= 0 {
				claims[wrong] = append(claims[wrong], k.fact)
			}
		}
		for j := range s.tokens {
			for _, i := range claims[j] {
				if found[i] == nil && !right[j] {
					found[i] = &finding{n, s.tokens[j].offset, facts[i].Says, facts[i].Event, s.narrated()}
				}
			}
		}
	}
	return collect(found)
}

// indexByRarest files each item under its least shared word, so that a word
// that hundreds of keys have in common does not make each a candidate.
func indexByRarest(items [][]string) map[string][]int {
	count := map[string]int{}
	for _, words := range items {
		for _, w := range words {
			count[w]++
		}
	}
	index := map[string][]int{}
	for i, words := range items {
		w := slices.MinFunc(words, func(a, b string) int { return count[a] - count[b] })
		index[w] = append(index[w], i)
	}
	return index
}

func candidates(index map[string][]int, lists ...[]token) []int {
	var out []int
	for _, ts := range lists {
		for i := range ts {
			for _, s := range ts[i].stems {
				out = append(out, index[s]...)
			}
		}
	}
	slices.Sort(out)
	return slices.Compact(out)
}

// compare returns the token that gives the key another value and the token
// that has the record's value; each is -1 if there is none.
func (l *lexicon) compare(s *sentence, k *key) (wrong, agreed int) {
	wrong, agreed = -1, -1
	for i := range s.tokens {
		t := &s.tokens[i]
		switch {
		case k.agrees(t):
			// "It is 5 for now and will be 6" knows the record's value too.
			if !t.negated && !leftBehind(s.tokens, i) && (agreed < 0 || l.binds(s, i, k)) {
				agreed = i
			}
		case wrong < 0 && t.live() && l.fits(s.tokens, i, k) && l.binds(s, i, k):
			wrong = i
		}
	}
	// A small number may belong to something else in the sentence.
	if wrong >= 0 && agreed >= 0 && s.tokens[agreed].live() && k.value.kind == number &&
		s.tokens[agreed].clause != s.tokens[wrong].clause && at(s.tokens, agreed+1).topical() && !l.binds(s, agreed, k) {
		agreed = -1
	}
	return wrong, agreed
}

func leftBehind(ts []token, i int) bool {
	return ts[i].void && (at(ts, i-1).word == "from" || at(ts, i+1).word == "→")
}

func (k *key) agrees(t *token) bool {
	if k.value.kind == name {
		return t.word == k.value.text || len(t.stems) > 0 && slices.Equal(t.stems, k.model.stems)
	}
	v := k.reading(t)
	return v.kind == k.value.kind && k.value.agrees(v)
}

// reading takes a token's value as the key's kind where it can be either.
func (k *key) reading(t *token) value {
	v := t.value
	switch {
	case k.value.kind == version && v.kind == number && v.unit.of == "" && digit(t.word[0]):
		v.kind = version
	case k.value.kind == number && v.kind == url && k.has("port"):
		host, _, _ := strings.Cut(v.text, "/")
		_, port, _ := strings.Cut(host, ":")
		return parseValue(port)
	}
	return v
}

// fits reports whether token i has the shape of a value of the key.
func (l *lexicon) fits(ts []token, i int, k *key) bool {
	t, prev, next := &ts[i], at(ts, i-1), at(ts, i+1)
	if k.value.kind == name {
		return l.rivalName(ts, i, k)
	}
	v := k.reading(t)
	if v.kind != k.value.kind || next.word == "+" || oneOf(next.word, "and or") && oneOf(at(ts, i+2).word, "later newer up above higher more") {
		return false
	}
	if v.kind != number && v.kind != version {
		return true
	}
	if prev.is(vague) && !k.names(prev) || oneOf(prev.word, "by all") || prev.word == "=" && at(ts, i-2).is(vague) ||
		next.word == "of" && v.kind == number || prev.word == "of" && typed(*at(ts, i-2)) {
		return false
	}
	// "12 entries" counts something else, but "the size is 12 entries" does not.
	stated := v.kind == number && !k.has("port") && (prev.is(copula) || oneOf(prev.word, "to of at")) && (k.measured || len(k.optional) > 0)
	if !stated && t.value.kind == number && v.unit.of == "" && !strings.Contains(v.text, ".") && len(next.stems) > 0 &&
		!next.is(function|generic|verb|negative|unreal|condition) && !k.names(next) &&
		(!k.names(prev) || strings.HasSuffix(next.word, "s")) && !oneOf(next.word, "attempts tries requests req rps") {
		return false
	}
	switch {
	case v.kind == version:
		return t.value.kind == version || strings.Contains(v.text, ".") || k.names(prev) || !strings.Contains(k.value.text, ".")
	case k.has("count") && k.names(prev) && !prev.is(implied) && !strings.HasSuffix(prev.word, "s"):
		return false // "thread 2" is one of the threads
	case k.has("port"):
		return v.unit.of == "" && v.amount >= 22 && !strings.Contains(v.text, ".")
	case k.value.unit.of == "":
		return v.unit.of == "" || k.measured
	}
	return v.unit.of == k.value.unit.of || v.unit.of == "" && prev.is(copula)
}

// rivalName reports whether token i is a name that could take the place of the key's.
func (l *lexicon) rivalName(ts []token, i int, k *key) bool {
	t, prev, next := &ts[i], at(ts, i-1), at(ts, i+1)
	if k.has("branch") && (t.value.kind == path || t.code || oneOf(t.word, "main master develop")) && !k.names(t) {
		return k.names(prev) || k.names(next) || prev.is(copula)
	}
	if len(t.stems) == 0 || t.is(function) || len(t.stems) == 1 && k.names(t) {
		return false
	}
	family := l.family(&k.model)
	if slices.Contains(k.earlier, t.word) || family != 0 && l.family(t) == family {
		return !next.topical() || k.names(next)
	}
	if prev.word == `"` {
		prev = at(ts, i-2)
	}
	if k.words[0] == "use" || l.family(t) != 0 && family != 0 || t.past() || t.is(passing|failing|finished|partial|unreal) {
		return false
	}
	introduced := prev.is(copula) || oneOf(prev.word, "named called to")
	switch {
	case t.code && (len(k.model.stems) == 1 || prev.is(mark)) || len(t.stems) > 1 && len(k.model.stems) > 1:
		return (introduced || k.names(prev) || k.names(next) && len(k.model.stems) > 1 || oneOf(prev.word, "in on") && len(k.model.stems) > 1) && (!next.topical() || k.names(next))
	case t.capital():
		return introduced && (k.model.capital() || prev.word == "is") && (!next.topical() || next.capital())
	}
	return oneOf(prev.word, "named called")
}
