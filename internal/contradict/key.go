package contradict

import (
	"slices"
	"strings"
)

// A key is one reading of a fact: the words that name it and the value they have.
type key struct {
	fact     int
	words    []string // stems that a claim must have
	optional []string // stems that the value's shape can stand for
	value    value
	model    token    // a name as the record writes it
	earlier  []string // former names
	measured bool
	loose    bool // the record names an owner that these words leave out
}

func (k *key) has(stem string) bool {
	return slices.Contains(k.words, stem) || slices.Contains(k.optional, stem)
}

// keys reads the facts that stand, newest first.
func (l *lexicon) keys(facts []Fact) []key {
	var out []key
	seen, denied := map[string]bool{}, map[string]bool{}
	for i, f := range slices.Backward(facts) {
		var ids []string
		for _, k := range l.readFact(f) {
			all := slices.Concat(k.words, k.optional)
			slices.Sort(all)
			if id := strings.Join(all, " "); len(k.words) > 0 && !seen[id] && !denied[k.value.text] {
				k.fact = i
				out, ids = append(out, k), append(ids, id)
			}
		}
		for _, id := range ids {
			seen[id] = true
		}
		// "Use pnpm instead of npm" withdraws npm under whatever key it was given.
		ts := l.tokens(f.Value)
		markMood(ts, true)
		for _, t := range ts {
			if t.negated && l.family(&t) != 0 {
				denied[t.word] = true
			}
		}
	}
	return out
}

func (l *lexicon) readFact(f Fact) []key {
	label := l.tokens(strings.Join(parts(f.Key), " "))
	if whole := l.tokens(f.Key); len(whole) == 1 && len(whole[0].stems) == 1 {
		label = whole
	}
	ts := slices.DeleteFunc(l.tokens(f.Value), func(t token) bool { return t.is(mark) && oneOf(t.word, `" ' . ^ $`) })
	var keys []key
	switch {
	case len(ts) == 0:
	case len(ts) == 1, len(ts) <= 3 && !anyIs(ts, function|verb|negative|mark) && !slices.ContainsFunc(ts[1:], typed):
		keys = []key{l.newKey(label, ts[0])}
	default:
		keys = l.readSentence(label, ts)
	}
	for i := range keys {
		for _, e := range f.Earlier {
			keys[i].earlier = append(keys[i].earlier, strings.ToLower(e))
		}
	}
	return keys
}

func typed(t token) bool { return t.value.kind != none }

// readSentence takes each value that a sentence asserts, keyed by the rest of
// its clause, and by the entry's own key if there is only one value.
func (l *lexicon) readSentence(label, ts []token) []key {
	markMood(ts, true)
	var keys []key
	var values, names []token
	for _, c := range clauses(ts) {
		var words, own []token
		var lead []token // the words before the value, which often name it alone
		for _, t := range c {
			switch {
			case !t.live(), strings.HasSuffix(t.word, "ly"), parseUnit(t.word).of != "":
			case typed(t):
				own, lead = append(own, t), words
			case t.topical() || t.is(implied|measure):
				words = append(words, t)
				if l.family(&t) != 0 {
					names = append(names, t)
				}
			}
		}
		values = append(values, own...)
		if len(own) == 1 {
			keys = append(keys, l.newKey(words, own[0]))
			if len(lead) < len(words) && len(lead) > 0 && (len(lead) > 1 || l.family(&lead[0]) != 0 || lead[0].capital()) &&
				(own[0].value.kind != number || own[0].value.unit.of != "" || !nounAfter(c, own[0])) {
				keys = append(keys, l.newKey(lead, own[0]))
			}
		}
	}
	if len(values) == 1 && len(keys) > 0 {
		k := l.newKey(label, values[0])
		if keys[len(keys)-1].value.kind == version {
			k.value.kind = version
		}
		k.loose = slices.ContainsFunc(keys[0].words, func(w string) bool { return !k.has(w) })
		// A label that leaves out the sentence's owner would match other owners.
		if len(k.words)+len(k.optional) > 1 && (len(k.words) >= len(keys[0].words) || len(k.words) > 1 || len(k.optional) > 0) {
			keys = append(keys, k)
		}
	}
	if len(names) == 1 {
		rest := slices.DeleteFunc(slices.Clone(ts), func(t token) bool { return !t.live() || !t.topical() || t.word == names[0].word })
		keys = append(keys, l.newKey(label, names[0]), l.newKey(rest, names[0]))
		if len(rest) == 0 && len(values) == 0 {
			// "Use pnpm, not npm" has no noun, so the verb is its key.
			keys = append(keys, key{words: []string{"use"}, value: value{kind: name, text: names[0].word}, model: names[0]})
		}
	}
	return keys
}

// nounAfter reports whether a number counts the word after it.
func nounAfter(c []token, v token) bool {
	return at(c, 1+slices.IndexFunc(c, func(t token) bool { return t.offset == v.offset })).topical()
}

func (l *lexicon) family(t *token) int {
	if len(t.stems) != 1 {
		return 0
	}
	return l.families[t.stems[0]]
}

func (l *lexicon) newKey(label []token, v token) key {
	k := key{value: v.value, model: v}
	if !typed(v) {
		k.value = value{kind: name, text: v.word}
	}
	bare := k.value.kind == number && k.value.unit.of == ""
	var fallback []string
	for i, t := range label {
		k.measured = k.measured || t.is(measure)
		switch {
		case t.is(function|mark) || typed(t):
		case bare && i > 0 && i == len(label)-1 && label[i-1].word != "per" && parseUnit(t.word).of != "":
			k.value.unit = parseUnit(t.word)
		case t.is(implied):
			k.optional = append(k.optional, t.stems...)
			if !t.is(generic) {
				fallback = append(fallback, t.stems...)
			}
		default:
			k.words = append(k.words, t.stems...)
		}
	}
	product := len(k.words) == 1 && len(k.optional) == 0 && l.families[k.words[0]] != 0
	if bare && (k.has("version") || product) {
		k.value.kind = version
	}
	if k.value.kind == path && k.has("branch") {
		k.value = value{kind: name, text: v.word}
	}
	if len(k.words) == 0 {
		k.words = fallback
	}
	return k
}
