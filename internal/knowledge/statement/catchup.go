package statement

import (
	"maps"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Snapshot is what the team shared before a sync.
type Snapshot struct {
	entries []*memory.Entry
	facts   map[string]string // the words, by id
}

// Take comes before other machines' events are received.
func Take(tx *record.Tx) (s Snapshot, err error) {
	if s.entries, err = memory.InForce(tx, nil); err != nil {
		return s, err
	}
	items, err := facts.Of(tx, facts.Fact)
	s.facts = make(map[string]string, len(items))
	for _, it := range items {
		s.facts[it.ID] = it.Text
	}
	return s, err
}

// CatchUp carries what teammates have reworded or forgotten since the snapshot to the parts that only this machine had.
func (s Snapshot) CatchUp(tx *record.Tx) (notes []string, err error) {
	defer tx.Followed()
	ch := &change{Reader: NewReader(tx)}
	for _, old := range slices.DeleteFunc(s.entries, func(e *memory.Entry) bool { return !e.Shared }) {
		if err := ch.catchUpEntry(old); err != nil {
			return nil, err
		}
	}
	for _, id := range slices.Sorted(maps.Keys(s.facts)) {
		it, err := facts.View.Get(tx, id)
		switch {
		case it == nil || it.Text == "":
		case !it.Current():
			err = ch.removed(it)
		case it.Text != s.facts[id]:
			err = ch.overtaken("", s.facts[id], it.Text)
		}
		if err != nil {
			return nil, err
		}
	}
	err = ch.catchUpLosers()
	return ch.notes, err
}

// catchUpLosers is for the values that were out of force here already, in a conflict that a teammate has now settled.
func (ch *change) catchUpLosers() error {
	all, err := candidate.In(ch.tx, candidate.Pending, candidate.Deferred, candidate.Accepted, candidate.Promoted)
	for _, c := range all {
		winner, err := c.Outvoted(ch.tx)
		if err != nil {
			return err
		} else if winner == nil {
			continue
		}
		conflict, err := memory.ConflictOf(ch.tx, winner.ID)
		if conflict == nil && err == nil {
			err = ch.overtaken(winner.Key, c.Text, winner.Value)
		}
		if err != nil {
			return err
		}
	}
	return err
}

func (ch *change) catchUpEntry(old *memory.Entry) error {
	now, err := memory.Find(ch.tx, nil, old.Key)
	if err != nil || now != nil && now.Value == old.Value {
		return err
	}
	if conflict, err := memory.ConflictOf(ch.tx, old.ID); conflict != nil || err != nil { // it may still win
		return err
	}
	was, err := memory.View.Get(ch.tx, old.ID)
	switch {
	case was == nil || was.Value == "": // a purge finds the copies itself
		return err
	case now != nil && now.Shared && was.InForce():
		return ch.overtaken(old.Key, old.Value, now.Value)
	case was.Retired.Reason == memory.Forgotten:
		return ch.forget(old.Key, old.Value)
	}
	return ch.unqueue(old.Value)
}

// overtaken is a rewording on another machine. What nobody here has looked at leaves the queue, since the new words wait there.
func (ch *change) overtaken(key, old, words string) error {
	if err := ch.unqueue(old); err != nil {
		return err
	}
	return ch.reword(key, old, words, nil)
}
