package statement

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// side is the parts that have one wording in a disagreement.
type side struct {
	parts
	rivals []*side
}

// disagreement is several wordings of which a person has yet to choose one.
type disagreement struct {
	sides   []*side
	drifted bool // they are parts of one statement
}

// sides groups parts by their wording.
func (found parts) sides() (all []*side) {
	byName := map[string]*side{}
	of := func(key, words string) *side {
		name := key + " " + candidate.NameOf(words)
		if byName[name] == nil {
			byName[name] = &side{parts: parts{words: words}}
			all = append(all, byName[name])
		}
		return byName[name]
	}
	for _, e := range found.entries {
		key := ""
		if e.Personal && len(found.candidates) == 0 { // apart from a project's fact in its words
			key = "personal"
		}
		s := of(key, e.Value)
		s.entries = append(s.entries, e)
	}
	for _, it := range found.facts {
		s := of(it.Name(), it.Text)
		s.facts = append(s.facts, it)
	}
	for _, c := range found.candidates {
		s := of("", c.Text)
		s.candidates = append(s.candidates, c)
	}
	return all
}

// offer gives the part that stands for a side, and what a person calls it.
func (s *side) offer() (o store.Offer, name string) {
	switch {
	case len(s.entries) > 0:
		e := s.entries[0]
		return store.Offer{Event: e.Event, ID: e.ID, Text: e.Value, Author: e.Author, Teammate: e.Teammate, Time: e.Time.RFC3339(), Personal: e.Personal}, "[" + e.Key + "]"
	case len(s.facts) > 0:
		it := s.facts[0]
		return store.Offer{Event: it.Event, ID: it.ID, Text: it.Statement(), Author: it.Author, Teammate: it.Teammate, Time: it.Time.RFC3339()}, it.ID
	}
	c := s.candidates[0]
	return store.Offer{Event: c.Event, ID: c.ID, Text: c.Text, Author: c.Author, Time: c.Time.RFC3339()}, "its reviewed wording"
}

func (s *side) stance() contradict.Stance {
	if len(s.entries) > 0 {
		return s.entries[0].Stance()
	}
	return s.facts[0].Stance()
}

// standsBeside reports whether a person has let s stand beside other. New words on either side end that.
// The truce between a personal rule and a project's is on that project's record alone.
func (s *side) standsBeside(other *side) bool {
	names := func(beside []string) bool {
		return other.hasAny(beside) || other.personal() && slices.Contains(beside, other.entries[0].Event)
	}
	return s.personal() && !other.personal() ||
		slices.ContainsFunc(s.entries, func(e *memory.Entry) bool { return names(e.Beside) }) ||
		slices.ContainsFunc(s.facts, func(it *facts.Item) bool { return names(it.Beside) })
}

func (s *side) personal() bool { return len(s.entries) > 0 && s.entries[0].Personal }

// theirs reports whether s is a personal rule, seen from a project.
func (s *side) theirs(tx *record.Tx) bool { return s.personal() && !tx.Personal() }

func (s *side) keyed() bool { return len(s.facts) > 0 && s.facts[0].Form == facts.Canon }

// byMatter has the ids of the project's kept entries, of the facts, and of the personal rules that hold here.
func (r *Reader) byMatter() (map[string][]string, error) {
	if r.matters != nil {
		return r.matters, nil
	}
	entries, err := r.project()
	if err == nil && r.shelf == nil {
		r.shelf, err = facts.LoadShelf(r.tx)
	}
	r.matters, r.disputed = r.shelf.ByMatter(), map[string]disagreement{}
	if rules := r.personalRules(); len(rules) > 0 {
		entries = append(slices.DeleteFunc(slices.Clone(rules), memory.Hiding(entries)), entries...)
	}
	for _, e := range entries {
		if e.Matter != "" && (e.Shared || e.Author == record.User) {
			r.entries[e.ID] = e
			r.matters[e.Matter] = append(r.matters[e.Matter], e.ID)
		}
	}
	return r.matters, err
}

// neighbours is how many others on its matter a wording is compared with, so that hundreds on one matter cost little.
const neighbours = 8

// over finds the disagreement on a matter. It has no sides if there is none.
func (r *Reader) over(matter string) (d disagreement, err error) {
	matters, err := r.byMatter()
	if known, found := r.disputed[matter]; found || err != nil || len(matters[matter]) < 2 {
		return known, err
	}
	var found parts
	for _, id := range matters[matter] {
		if e := r.entries[id]; e != nil {
			found.entries = append(found.entries, e)
		} else if it, err := facts.View.Get(r.tx, id); err != nil {
			return d, err
		} else if it != nil && it.Current() {
			found.facts = append(found.facts, it)
		}
	}
	slices.SortStableFunc(found.facts, func(a, b *facts.Item) int { return cmp.Compare(b.Time, a.Time) })
	if d.sides = found.sides(); len(d.sides) > 1 {
		oppose(d.sides)
	}
	d.sides = slices.DeleteFunc(d.sides, func(s *side) bool { return len(s.rivals) == 0 })
	r.disputed[matter] = d
	return d, nil
}

func oppose(sides []*side) {
	stances := make([]contradict.Stance, len(sides))
	for i, a := range sides {
		stances[i] = a.stance()
		for j := max(0, i-neighbours); j < i; j++ {
			b := sides[j]
			if stances[i].Opposes(stances[j]) && (!a.keyed() || !b.keyed()) && (!a.standsBeside(b) || !b.standsBeside(a)) {
				a.rivals, b.rivals = append(a.rivals, b), append(b.rivals, a)
			}
		}
	}
}

// disagreements lists them all, the drifted first. What has drifted is settled before it is compared with anything else.
func (r *Reader) disagreements() ([]disagreement, error) {
	all, err := r.drifted()
	if err != nil {
		return nil, err
	}
	drifted := slices.Clone(all)
	matters, err := r.byMatter()
	for _, matter := range slices.Sorted(maps.Keys(matters)) {
		d, err := r.over(matter)
		if err != nil {
			return nil, err
		}
		if len(d.sides) > 0 && !slices.ContainsFunc(drifted, d.meets) {
			all = append(all, d)
		}
	}
	return all, err
}

func (d disagreement) meets(other disagreement) bool {
	return slices.ContainsFunc(d.sides, func(s *side) bool { return other.sideOf(s.ids()...) != nil })
}

func (d disagreement) sideOf(ids ...string) *side {
	if i := slices.IndexFunc(d.sides, func(s *side) bool { return s.hasAny(ids) }); i >= 0 {
		return d.sides[i]
	}
	return nil
}

// mark says what a side disagrees with. It is empty for none. A plain one has no id beside the words.
func (s *side) mark(plain bool) string {
	if s == nil || len(s.rivals) == 0 {
		return ""
	}
	rival := s.rivals[0]
	offer, name := rival.offer()
	heldBack := offer.Author == record.Agent && len(rival.entries) > 0 && rival.entries[0].Unreviewed()
	if offer.Personal && !plain { // a project's record may keep the mark, and so it has no personal words
		name = "the personal rule " + name
	} else if facts.FitsLine(offer.Text) && !heldBack {
		words := `"` + facts.Unwrapped(offer.Text) + `"`
		if name += " " + words; plain {
			name = words
		}
	}
	mark := "disagrees with " + name
	if len(s.rivals) > 1 {
		mark += " and others"
	}
	return mark
}

// Marks says of each entry, fact and candidate that is in a disagreement, by its id, what it disagrees with.
func Marks(tx *record.Tx) (map[string]string, error) {
	sides, err := NewReader(tx).marks()
	marks := make(map[string]string, len(sides))
	for id, s := range sides {
		marks[id] = s.mark(false) + store.UntilChosen
	}
	return marks, err
}

func (r *Reader) marks() (map[string]*side, error) {
	if r.marked != nil {
		return r.marked, nil
	}
	all, err := r.disagreements()
	r.marked = map[string]*side{}
	for _, d := range all {
		for _, s := range d.sides {
			for _, id := range s.ids() {
				r.marked[id] = s
			}
		}
	}
	return r.marked, err
}

// Mark is [Marks] for a few facts, and reads only what bears on them.
func (r *Reader) Mark(pieces []facts.Piece) error {
	for i, piece := range pieces {
		if piece.Form == facts.Page || !piece.Current() {
			continue
		}
		d, err := r.driftOf(piece.Proposal())
		if err == nil && d.sideOf(piece.ID) == nil {
			d, err = r.over(piece.Matter)
		}
		if err != nil {
			return err
		}
		if mark := d.sideOf(piece.ID).mark(false); mark != "" {
			pieces[i].Disputed = mark + store.UntilChosen
		}
	}
	return nil
}

// Disagreements lists what a person has yet to choose between, the latest words of each first.
func Disagreements(tx *record.Tx) (conflicts []store.Conflict, err error) {
	all, err := NewReader(tx).disagreements()
	for _, d := range all {
		c := conflictAmong(d.latestFirst())
		c.OneOnly, c.Personal = d.drifted, allPersonal(d.sides)
		conflicts = append(conflicts, c)
	}
	return conflicts, err
}

func allPersonal(sides []*side) bool {
	return !slices.ContainsFunc(sides, func(s *side) bool { return !s.personal() })
}

func (d disagreement) latestFirst() []*side {
	return slices.SortedStableFunc(slices.Values(d.sides), func(a, b *side) int { return cmp.Compare(b.time(), a.time()) })
}

func (s *side) time() record.Time {
	switch {
	case len(s.entries) > 0:
		return s.entries[0].Time
	case len(s.facts) > 0:
		return s.facts[0].Time
	}
	return s.candidates[0].Time
}

func conflictAmong(sides []*side) store.Conflict {
	c := store.Conflict{Kind: facts.Disagreement}
	var names []string
	for _, s := range sides {
		offer, name := s.offer()
		c.Values, names = append(c.Values, offer), append(names, name)
	}
	c.Key = prose.List(names, 5)
	return c
}

// ErrAllPersonal means that a choice is to be settled in the personal store.
var ErrAllPersonal = errors.New("the choice is among personal rules")

// Settle is a person's choice of the words that some events wrote. One takes the place of its rivals, and several all stay.
// It gives the chosen first, and then what gave way.
func Settle(tx *record.Tx, events []string, reviewer string) (store.Conflict, error) {
	r := NewReader(tx)
	all, err := r.disagreements()
	for _, d := range all {
		chosen := slices.DeleteFunc(slices.Clone(d.sides), func(s *side) bool {
			offer, _ := s.offer()
			return !slices.Contains(events, offer.Event)
		})
		switch {
		case len(chosen) != len(events):
			continue
		case len(chosen) > 1 && d.drifted:
			return store.Conflict{}, ErrOneStatement
		case !tx.Personal() && allPersonal(chosen) && (len(chosen) > 1 || allPersonal(chosen[0].rivals)):
			return store.Conflict{}, ErrAllPersonal
		case len(chosen) > 1:
			return conflictAmong(chosen), letStand(tx, chosen)
		}
		winner := chosen[0]
		if winner.theirs(tx) { // its personal rivals are the next choice
			winner.rivals = slices.DeleteFunc(winner.rivals, (*side).personal)
		}
		settled := conflictAmong(append(chosen, winner.rivals...))
		if d.drifted {
			return settled, (&change{Reader: r}).rejoin(d, winner)
		}
		return settled, winner.prevail(tx, reviewer)
	}
	return store.Conflict{}, cmp.Or(err, fmt.Errorf("%s are not the values of one conflict; `holdfast review` lists those that are open", strings.Join(events, " and ")))
}

// prevail takes a side's rivals out of use, a personal rule only in this project. The follower sees to the rest of their statements.
func (s *side) prevail(tx *record.Tx, reviewer string) (err error) {
	removal := facts.Removal{Status: facts.Removed, Reviewer: reviewer}
	if len(s.facts) > 0 {
		removal.Status, removal.By = facts.Superseded, s.facts[0].ID
	}
	var truce store.Truce
	for _, rival := range s.rivals {
		if rival.theirs(tx) {
			truce.Instead = append(truce.Instead, rival.entries[0].Event)
			continue
		}
		for _, it := range rival.facts {
			err = cmp.Or(err, facts.Remove(tx, it.ID, removal))
		}
		for _, e := range rival.entries {
			err = cmp.Or(err, e.Drop(tx))
		}
	}
	if truce.Empty() || err != nil {
		return err
	}
	if len(s.entries) > 0 {
		return s.entries[0].LetStand(tx, truce, false)
	}
	// Every session gets a personal rule, so every session must get what takes its place.
	e, err := memory.ForProject(tx, s.facts[0].Statement())
	if err != nil {
		return err
	}
	return e.LetStand(tx, truce, false)
}

func letStand(tx *record.Tx, sides []*side) (err error) {
	for _, s := range sides {
		if s.theirs(tx) {
			continue
		}
		var truce store.Truce
		for _, other := range sides {
			if other.theirs(tx) {
				truce.Beside = append(truce.Beside, other.entries[0].Event)
			} else if other != s {
				truce.Beside = append(truce.Beside, other.ids()...)
			}
		}
		for _, it := range s.facts {
			err = cmp.Or(err, it.LetStand(tx, truce, false))
		}
		for _, e := range s.entries {
			err = cmp.Or(err, e.LetStand(tx, truce, false))
		}
	}
	return err
}
