package statement

import (
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Feature declares decisions, and the follower that every write passes through, whatever its door.
var Feature = &store.Feature{
	Noun:  "decision",
	Views: []record.Projection{View},
	Kinds: []store.Kind{{Name: KindDecide, Permanent: true}, {Name: KindUndo, Permanent: true}},
	Marks: Marks,
	Follower: &record.Follower{
		Kinds: []record.Kind{
			memory.KindWrite, memory.KindRetire, memory.KindChoose, session.KindRemove,
			candidate.KindPropose, candidate.KindEdit, candidate.KindReview, candidate.KindPromote, candidate.KindWithdraw,
			facts.KindWrite, facts.KindRemove, facts.KindRestore, facts.KindChoose,
		},
		Follow: follow,
	},
}

func follow(tx *record.Tx, events []record.Event) ([]string, error) {
	ch := &change{Reader: NewReader(tx)}
	for _, e := range events {
		var err error
		switch ch.subject = e.Subject; e.Kind {
		case memory.KindWrite, memory.KindRetire:
			err = ch.followEntry(e)
		case memory.KindChoose:
			err = ch.followChoice(e)
		case candidate.KindEdit, candidate.KindReview:
			err = ch.followCandidate(e)
		case facts.KindWrite, facts.KindRemove, facts.KindRestore:
			err = ch.followFact(e)
		}
		if err != nil {
			return nil, err
		}
	}
	return ch.notes, recordDecision(tx, events)
}

func (ch *change) followEntry(event record.Event) error {
	var body memory.Content
	if event.Decode(&body) == nil && body.Captured && body.Session != "" && !body.Henceforth {
		return nil // a prompt can have hundreds, and none replaces anything
	}
	old, e, err := memory.View.Around(ch.tx, event)
	if err != nil {
		return err
	}
	if old.Value != "" && old.InForce() && (old.Value != e.Value || !e.InForce() && e.Retired.Reason != memory.Moved) {
		if err := ch.leave(old, e, event.Author); err != nil {
			return err
		}
	}
	if !e.InForce() || !lasts(e) {
		return nil
	}
	return ch.enqueue(e, event.Author)
}

// leave follows an entry that has lost its words. Only a person's act reaches beyond the queue.
func (ch *change) leave(old, e *memory.Entry, by record.Author) error {
	linked := lasts(old)
	if !linked { // a session's own note may have the project's words by chance
		known, err := saying(ch.tx, old.Value)
		if len(known) == 0 {
			return err
		}
		linked = old.Captured || len(old.Replaced) > 0 || known[0].From(old.ID)
	}
	switch {
	case !linked || by != record.User:
		return ch.unqueue(old.Value)
	case e.InForce():
		return ch.reword(old.Key, old.Value, e.Value, nil)
	case e.Retired.Reason == memory.Forgotten:
		return ch.forget(old.Key, old.Value)
	case e.Retired.Reason == memory.Replaced: // by the project's entry under its key
		if next, err := memory.Find(ch.tx, nil, e.Key); next == nil {
			return err
		} else if next.Value != old.Value {
			return ch.reword(old.Key, old.Value, next.Value, nil)
		}
	}
	return ch.unqueue(old.Value)
}

// enqueue gives a lasting entry its candidate.
func (ch *change) enqueue(e *memory.Entry, by record.Author) error {
	all, err := candidate.Worded(ch.tx, e.Value)
	all = slices.DeleteFunc(all, func(c *candidate.Candidate) bool { return !c.Says(e.Value) || c.Type == candidate.Page })
	if err != nil || slices.ContainsFunc(all, func(c *candidate.Candidate) bool { return !c.Ended() }) {
		return err
	}
	for _, c := range all {
		switch {
		case c.State == candidate.Rejected && e.Author == record.Agent && !e.Shared:
			ch.note("the user has rejected these words, so they are not held")
			return e.Drop(ch.tx)
		case c.FilesBehind() && e.Author != record.Agent:
			return setState(ch.tx, c, candidate.Promoted)
		case c.State == candidate.Rejected: // the person has changed their mind
			return setState(ch.tx, c, candidate.Pending)
		}
	}
	p := candidate.Proposal{
		Text: e.Value, Type: string(e.Type), Author: e.Author, Source: candidate.FromEntry + e.Key + "]", Score: 0.7,
		Evidence: []candidate.Evidence{{Event: e.Event, Subject: e.ID, End: len(e.Value)}},
		Reasons:  []string{"the user said that it holds from now on"},
	}
	if e.Persisted() && !e.Captured {
		if p.Reasons = []string{"the " + string(by) + " saved it for every session"}; by == record.Observed {
			p.Reasons = []string{"the project holds it"}
		}
	}
	_, err = candidate.Add(ch.tx, by, p)
	return err
}

func setState(tx *record.Tx, c *candidate.Candidate, state candidate.State) error {
	return c.Append(tx, candidate.KindReview, record.User, candidate.Review{Version: c.Version, Decision: state})
}

// followChoice rewords the values that lost a conflict to the one that was chosen.
func (ch *change) followChoice(event record.Event) error {
	var choice store.Choice
	if err := event.Decode(&choice); err != nil || !choice.Empty() {
		return err
	}
	chosen, err := memory.View.Get(ch.tx, event.Subject)
	if chosen == nil {
		return err
	}
	for _, id := range choice.Over {
		ref, _ := record.ParseID(id)
		var lost memory.Content
		write, _, err := ch.tx.Event(ref)
		if err == nil && write.Decode(&lost) == nil && lost.Value != "" && lost.Value != chosen.Value {
			err = ch.overtaken(chosen.Key, lost.Value, chosen.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (ch *change) followCandidate(event record.Event) error {
	old, c, err := candidate.View.Around(ch.tx, event)
	switch {
	case err != nil || c.Type == candidate.Page || c.Text == "":
		return err
	case event.Kind == candidate.KindEdit:
		return ch.reword(keyOf(c), old.Text, c.Text, c)
	case c.Review.Reviewer == "": // no new decision: a purge put the old one back
		return nil
	}
	found, err := ch.find(c.Text)
	if err != nil {
		return err
	}
	if c.State == candidate.Rejected {
		found.candidates = append([]*candidate.Candidate{c}, found.candidates...)
	}
	if found = found.under(""); c.State == candidate.Rejected {
		found.entries = append(found.entries, slices.DeleteFunc(found.others, func(e *memory.Entry) bool { return !e.Unreviewed() })...)
		// Any other rule of a session stays there: only its lasting was turned down.
		for _, evidence := range c.Evidence {
			e, err := memory.View.Get(ch.tx, evidence.Subject)
			if err != nil {
				return err
			}
			if e != nil && e.InForce() && lasts(e) && !e.Persisted() && c.Says(e.Value) {
				found.entries = append(found.entries, e)
			}
		}
		tied, err := ch.tiedTo(c)
		if err == nil {
			found, err = ch.withTied(found.and(tied))
		}
		if err != nil {
			return err
		}
		return ch.drop(found)
	}
	for _, e := range found.entries {
		if err == nil && c.State == candidate.Accepted && e.Persisted() {
			err = e.Accept(ch.tx)
		}
	}
	return err
}

func (ch *change) followFact(event record.Event) error {
	old, it, err := facts.View.Around(ch.tx, event)
	switch {
	case err != nil || old.Form != facts.Fact:
		return err
	case event.Kind == facts.KindRestore:
		return ch.restore(it)
	case it.Current() && old.Current() && old.Text != it.Text:
		return ch.reword("", old.Text, it.Text, nil)
	case it.Current():
		return nil
	}
	return ch.removed(it)
}

// removed forgets a fact's statement, unless it went only for lack of use, or because another says the same.
func (ch *change) removed(it *facts.Item) error {
	if it.Removal.By == "" && it.Removal.Reason != "" {
		return nil
	}
	if next, err := facts.View.Get(ch.tx, it.Removal.By); err != nil || next != nil && facts.Same(next.Content, it.Content) {
		return err
	}
	return ch.forget("", it.Text)
}

// restore follows a fact that is back in use. Its statement may have been reworded since.
func (ch *change) restore(it *facts.Item) error {
	c, err := candidate.View.Get(ch.tx, it.Proposal())
	if c == nil || c.Text == "" {
		return err
	}
	if c.Ended() {
		if err := setState(ch.tx, c, candidate.Promoted); err != nil {
			return err
		}
	}
	if err := ch.load(); err != nil {
		return err
	}
	if err := ch.rewordFact(it, c.Text, c); err != nil {
		return err
	}
	return ch.merge(c.Text, c)
}
