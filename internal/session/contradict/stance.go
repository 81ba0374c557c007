package contradict

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Edition is part of the version of the views that keep a [Stance.Matter]. Raise it when that changes for any text.
const Edition = 2

// Stance is a kept statement, read for comparison with others. The zero Stance opposes none.
type Stance struct {
	// Matter is one word, which two that oppose each other share. So none need be compared with all the others.
	Matter string

	gist    prose.Gist
	frame   frame
	setting *setting
	bare    bool     // it is a value alone, which its key names
	owners  []string // words that a setting leaves out, although they tell two things apart
}

// longestStance is in bytes. A longer text says many things.
const longestStance = 1000

// StanceOf reads a statement, and the key that a person gave it, if any.
func StanceOf(key, text string) (s Stance) {
	if len(text) > longestStance {
		return s
	}
	s.gist = prose.GistOf(text)
	s.frame = frameOf(s.gist)
	s.Matter = cmp.Or(strings.Join(s.frame.words, " "), s.gist.Topic())
	ws := split(text)
	if len(ws) > 0 {
		_, length := valueAt(ws, 0)
		s.bare = key != "" && length == len(ws)
	}
	all := Fact{Value: prose.Unsided(text)}.settings()
	if s.bare {
		all, s.Matter = Fact{Key: key, Value: text}.settings(), ""
	}
	if len(all) > 0 && (s.bare || all[0].given) {
		if s.setting = &all[0]; len(all) > 1 && all[1].offset == all[0].offset && all[1].value == all[0].value {
			s.setting = &all[1] // the same without its verb
		}
		if len(s.setting.key) == 1 { // "the timeout is 5s", of what the key names
			s.setting.key = slices.Compact(slices.Sorted(slices.Values(append(terms(split(key), unkeyed), s.setting.key...))))
		}
		s.Matter = s.setting.core()
		s.owners = terms(slices.DeleteFunc(ws, func(w word) bool { return !w.Is(owners) }), "")
	}
	s.Matter = strings.ReplaceAll(s.Matter, " ", "_")
	return s
}

// Opposes reports whether two cannot both hold: one forbids what the other orders, or they give one thing two values.
func (s Stance) Opposes(o Stance) bool {
	a, b := s.setting, o.setting
	switch {
	case s.Matter == "" || s.Matter != o.Matter || s.bare && o.bare:
		return false
	case s.gist.Reverses(o.gist), s.frame.opposes(o.frame):
		return true
	case a == nil || b == nil || s.gist.Forbids() || o.gist.Forbids():
		return false
	}
	return (subset(s.owners, o.owners) || subset(o.owners, s.owners)) && (subset(a.key, b.key) || subset(b.key, a.key)) && a.contradicts(*b)
}

// gives tells a value that a clause gives to something, at word i, from a number that names a thing: "restart service 2".
func gives(clause words, i, length int, v value) bool {
	before, rest := clause.At(i-1), clause[i+length:]
	switch {
	case v.unit.of != "", before.Is(copulas), rest.At(0).Is("times"):
		return true
	case len(rest) > 1 || rest.Has(linking):
		return false
	}
	return before.Is(linking+" on at to") || v.shape != number && clause[:i].Has(linking) ||
		len(rest) == 0 && (before.Is("port version") || clause.At(i-2).Is("use uses using") && looksNamed(before))
}
