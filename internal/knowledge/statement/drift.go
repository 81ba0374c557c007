package statement

import (
	"cmp"
	"errors"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// In a store of the first release the parts of a statement may have different words. Only their ids tie them.

// ErrOneStatement refuses to let two wordings of one statement stand.
var ErrOneStatement = errors.New("these are wordings of one rule, so only one can stay; name that one")

// tiedTo gives a candidate, the entry that put it in review and the facts that it became, whatever their words.
func (r *Reader) tiedTo(c *candidate.Candidate) (found parts, err error) {
	found.candidates = []*candidate.Candidate{c}
	for _, done := range c.Promotions {
		it, err := facts.View.Get(r.tx, done.Item)
		if err != nil {
			return found, err
		}
		if it != nil && it.Form == facts.Fact && it.Current() && (it.Proposal() == c.ID || c.Says(it.Text)) { // a later candidate may have taken it over
			found.facts = append(found.facts, it)
		}
	}
	if c.Entry == "" {
		return found, nil
	}
	e, err := memory.View.Get(r.tx, c.Entry)
	if e != nil && e.Retired.Reason == memory.Moved {
		e, err = memory.Find(r.tx, nil, e.Key)
	}
	if e == nil || !e.InForce() || !lasts(e) {
		return found, err
	}
	if !c.Says(e.Value) { // a conflict between machines has its own choice
		if conflict, err := memory.ConflictOf(r.tx, e.ID); conflict != nil || err != nil {
			return found, err
		}
		if lost, err := memory.Outranked(r.tx, e); lost || err != nil {
			return found, err
		}
	}
	found.entries = []*memory.Entry{e}
	return found, nil
}

// suspects lists the candidates that a person has dealt with, and that may not have the words of their other parts.
func (r *Reader) suspects() (all []*candidate.Candidate, err error) {
	open := record.In(string(candidate.Promoted), string(candidate.Accepted), string(candidate.Deferred), string(candidate.Pending))
	places, err := candidate.View.Places(r.tx, open.With(record.WasReworded|record.HasEntry))
	if len(places) == 0 {
		return nil, err
	}
	entries, err := r.project()
	held := make(map[string]bool, len(entries))
	for _, e := range entries {
		held[candidate.NameOf(e.Value)] = true
	}
	for _, place := range places {
		if place.Flags&record.WasReworded == 0 && held[place.Name] {
			continue
		}
		c, err := candidate.View.Get(r.tx, place.Subject)
		if err != nil {
			return nil, err
		}
		if c != nil && c.Type != candidate.Page {
			all = append(all, c)
		}
	}
	return all, err
}

func (r *Reader) drifted() (all []disagreement, err error) {
	suspects, err := r.suspects()
	for _, c := range suspects {
		d, err := r.drift(c)
		if err != nil {
			return nil, err
		}
		if len(d.sides) > 0 && !slices.ContainsFunc(all, d.meets) {
			all = append(all, d)
		}
	}
	return all, err
}

func (r *Reader) driftOf(id string) (disagreement, error) {
	c, err := candidate.View.Get(r.tx, id)
	if c == nil || c.Type == candidate.Page {
		return disagreement{}, err
	}
	return r.drift(c)
}

// drift has no sides if the parts agree, or if the candidate's words have yet to be reviewed.
func (r *Reader) drift(c *candidate.Candidate) (disagreement, error) {
	if c.State != candidate.Accepted && c.State != candidate.Promoted {
		return disagreement{}, nil
	}
	found, err := r.tiedTo(c)
	sides := found.sides()
	if len(sides) < 2 {
		return disagreement{}, err
	}
	for i, s := range sides {
		s.rivals = slices.Delete(slices.Clone(sides), i, i+1)
	}
	return disagreement{sides: sides, drifted: true}, err
}

// withTied adds the parts that ids tie to those that were found, or to the subject that has changed.
func (ch *change) withTied(found parts) (parts, error) {
	if ch.ties == nil { // once, since one step may change hundreds
		suspects, err := ch.suspects()
		if err != nil {
			return found, err
		}
		ch.ties = map[string][]string{}
		for _, c := range suspects {
			tied, err := ch.tiedTo(c)
			if err != nil {
				return found, err
			}
			ids := append(tied.ids(), c.Entry)
			for _, done := range c.Promotions {
				ids = append(ids, done.Item)
			}
			for _, id := range ids {
				ch.ties[id] = append(ch.ties[id], c.ID)
			}
		}
		delete(ch.ties, "")
	}
	for _, id := range append(found.ids(), ch.subject) {
		for _, tie := range ch.ties[id] {
			c, err := candidate.View.Get(ch.tx, tie)
			if err != nil {
				return found, err
			} else if c.Ended() {
				continue
			}
			tied, err := ch.tiedTo(c)
			if err != nil {
				return found, err
			}
			found = tied.and(found)
		}
	}
	return ch.withQueued(found)
}

// withQueued adds what the entries put in review under other words than the statement's.
func (r *Reader) withQueued(found parts) (parts, error) {
	for _, e := range found.entries {
		queued, err := saying(r.tx, e.Value)
		if err != nil {
			return found, err
		}
		found = found.and(parts{candidates: slices.DeleteFunc(queued, func(c *candidate.Candidate) bool { return c.Entry != e.ID || !c.Untouched() })})
	}
	return found, nil
}

// rejoin gives all the parts the words of one side.
func (ch *change) rejoin(d disagreement, chosen *side) error {
	var all parts
	for _, s := range d.sides {
		all = all.and(s.parts)
	}
	all, err := ch.withQueued(all)
	if err = cmp.Or(err, ch.load()); err != nil {
		return err
	}
	return ch.give(all, chosen.words, nil)
}
