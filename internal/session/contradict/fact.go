package contradict

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

const (
	// These give a thing its value, and are no part of its name.
	linking = copulas + " lives live located stored uses use using runs run running listens listen listening"
	unkeyed = linking + " set pinned configured fixed bumped raised lowered increased reduced changed moved switched upgraded updated default " +
		"current currently still already actually decision decided fact note remember " + owners
	owners = "service server project app"
	// The stems of what a value's own shape can say.
	implied = "version count number path file dir directori folder url date name port size limit max maximum"
	// The number after one of these is not exact.
	inexact = "about around approximately roughly nearly over above below under least most than by ~ > <"
)

// A setting is a name with a value: "the API listens on port 8080". Both the
// record and the summary are read into these, and only equal names are compared.
type setting struct {
	key    []string // terms, sorted
	value  value
	offset int
	given  bool // the value is plainly no part of a name
}

// core is the key without the words that may go unsaid.
func (s setting) core() string {
	core := slices.DeleteFunc(slices.Clone(s.key), func(term string) bool { return prose.OneOf(term, implied) })
	if len(core) == 0 {
		core = s.key
	}
	return strings.Join(core, " ")
}

// contradicts compares two settings of one core. Where a word is unsaid, the values must look
// alike to be of the same thing: "Postgres listens on 5432" gives no version.
func (s setting) contradicts(o setting) bool {
	a, b := s.value, o.value
	alike := a.unit.of != "" || prose.Digits(a.text) == prose.Digits(b.text) && (a.shape != file || path.Ext(a.text) == path.Ext(b.text))
	return a.differs(b) && (alike || slices.Equal(s.key, o.key))
}

// A known setting is one that a fact gives.
type known struct {
	setting
	fact int
}

// staleFacts finds values that differ from the record's, and values that it has replaced.
func staleFacts(sentences []sentence, facts []Fact, turns []Turn) findings {
	found := make(findings, len(facts))
	if len(facts) == 0 {
		return found
	}
	facts = slices.Clone(facts)
	slices.SortStableFunc(facts, func(a, b Fact) int { return cmp.Compare(b.Time, a.Time) })
	byKey := map[string][]known{} // newest first
	var changes []change
	for i, f := range facts {
		for _, s := range f.settings() {
			byKey[s.core()] = append(byKey[s.core()], known{s, i})
		}
		changes = append(changes, f.changes(i)...)
	}
	for n, s := range sentences {
		alarm := func(i, offset int, userSaid func(words) bool) {
			if found[i] == nil && !slices.ContainsFunc(turns, func(t Turn) bool { return t.Time > facts[i].Time && userSaid(split(t.Text)) }) {
				found[i] = &finding{n, offset, facts[i].Says, facts[i].Event}
			}
		}
		for _, said := range s.settings() {
			recorded := byKey[said.core()]
			i := slices.IndexFunc(recorded, func(k known) bool { return subset(k.key, said.key) || subset(said.key, k.key) })
			switch {
			case i < 0:
			case mentions(s.words, recorded[i].value):
				found[recorded[i].fact] = nil
			case said.contradicts(recorded[i].setting):
				alarm(recorded[i].fact, said.offset, func(turn words) bool { return mentions(turn, said.value) })
			}
		}
		if len(changes) == 0 {
			continue
		}
		all := terms(s.words, "")
		for _, c := range changes {
			switch {
			case len(c.come) > 0 && subset(c.come, all) && subset(c.topic, all):
				found[c.fact] = nil
			case subset(c.gone, all) && c.repeatedIn(s):
				alarm(c.fact, 0, func(turn words) bool { return subset(c.gone, terms(turn, "")) })
			}
		}
	}
	return found
}

func mentions(ws words, v value) bool {
	for i := range ws {
		if other, _ := valueAt(ws, i); other.agrees(v) {
			return true
		}
	}
	return false
}

// settings reads what a fact's sentences set. If that is one value, the fact's key names it too.
func (f Fact) settings() (all []setting) {
	key, ws := terms(split(f.Key), unkeyed), split(f.Value)
	if len(ws) > 0 && len(key) > 0 {
		if v, n := valueAt(ws, 0); n == len(ws) {
			return []setting{{key: key, value: v}}
		}
	}
	for _, s := range read(f.Value, binding) {
		all = append(all, s.settings()...)
	}
	if len(all) > 0 && len(key) > 1 && !slices.ContainsFunc(all, func(s setting) bool { return s.value != all[0].value }) {
		all = append(all, setting{key: key, value: all[0].value})
	}
	return all
}

func (s sentence) settings() (all []setting) {
	for _, claim := range s.claims {
		for _, clause := range clauses(claim) {
			all = append(all, settingsOf(clause)...)
		}
	}
	return all
}

// settingsOf reads a clause that has one value. All its other words are the key. A second reading
// leaves out the verb and what is counted: "the batch size is capped at 500 rows".
func settingsOf(clause words) (readings []setting) {
	var key, bare words
	var found *setting
	for i := 0; i < len(clause); i++ {
		w, before := clause[i], clause.At(i-1)
		v, length := valueAt(clause, i)
		after := clause.At(i + length)
		switch {
		case v.shape == name && (found != nil || after.Text != "" || !before.Is(copulas) || !looksNamed(w)):
			if w.Is(articles) && found == nil && clause[0].Is("at") {
				key, bare = nil, nil // "at the moment the feed version is"
			}
			key = append(key, w)
			verb := found == nil && before.Is("is are") && after.Is("at on to in under for")
			counted := found != nil && found.offset == before.Start && after.Text == "" && key.Has(copulas)
			if !verb && !counted {
				bare = append(bare, w)
			}
		case before.Is("from") && clause[i:].Has("to"), after.Is("→"): // the value left behind
		case found != nil, before.Is(inexact), after.Is("+"), (v.shape == file || v.shape == url) && !clause[:i].Has(linking):
			return nil
		default:
			found = &setting{value: v, offset: w.Start, given: gives(clause, i, length, v)}
		}
		i += length - 1
	}
	if found == nil {
		return nil
	}
	for _, ws := range slices.CompactFunc([]words{key, bare}, slices.Equal) {
		if found.key = terms(ws, unkeyed); len(found.key) > 0 {
			readings = append(readings, *found)
		}
	}
	return readings
}

// A change is the difference between a fact and a value that it replaced, in terms.
type change struct {
	fact              int
	topic, gone, come []string
}

func (f Fact) changes(fact int) (all []change) {
	for _, earlier := range f.Earlier {
		old, now := terms(split(earlier), unkeyed), terms(split(f.Value), unkeyed)
		c := change{fact: fact, gone: without(old, now), come: without(now, old)}
		if c.topic = without(old, c.gone); len(c.topic) == 0 {
			c.topic = terms(split(f.Key), unkeyed)
		}
		// Figures are compared by what they mean, as settings.
		if len(c.topic) > 0 && slices.ContainsFunc(c.gone, func(term string) bool { return prose.Digits(strings.TrimPrefix(term, "v")) == 0 }) {
			all = append(all, c)
		}
	}
	return all
}

// repeatedIn reports a clause that says the replaced value, and nothing more.
func (c change) repeatedIn(s sentence) bool {
	old := slices.Concat(c.topic, c.gone)
	return slices.ContainsFunc(s.claims, func(claim words) bool {
		return slices.ContainsFunc(append(clauses(claim), claim.Before(negations)), func(clause words) bool {
			said := terms(clause, unkeyed)
			return subset(said, old) && (subset(old, said) || subset(c.gone, said) && clause.Has("use uses using"))
		})
	})
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(some, s) })
}
