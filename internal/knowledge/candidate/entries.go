package candidate

import (
	"cmp"
	"fmt"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// lasts reports whether an entry is meant to last, and so waits in review too.
func lasts(e *memory.Entry) bool {
	return e.Value != "" && !e.Reminder() && (e.Persisted() || e.Henceforth && e.From == "")
}

// followEntry keeps the queue in step with the working memory.
func followEntry(tx *record.Tx, event record.Event) error {
	if event.Kind == memory.KindChoose {
		return WithdrawOutdated(tx)
	} else if event.Kind != memory.KindWrite && event.Kind != memory.KindRetire {
		return nil
	}
	old, e, err := memory.Around(tx, event)
	if err != nil {
		return err
	}
	if lasts(old) && (old.Value != e.Value || !e.InForce() && e.Retired.Reason != memory.Moved) {
		c, err := Known(tx, old.Value)
		if c != nil && c.State == Accepted && c.Text == e.Value && c.From(e.ID) { // [Settle] wrote the person's rewording
			return nil
		}
		if err := cmp.Or(err, Withdraw(tx, old.Value, old.ID)); err != nil {
			return err
		}
	}
	if !e.InForce() || !lasts(e) {
		return nil
	}
	p := Proposal{
		Text: e.Value, Type: string(e.Type), Author: e.Author, Source: "entry [" + e.Key + "]", Score: 0.7,
		Evidence: []Evidence{{Event: e.Event, Subject: e.ID, End: len(e.Value)}},
		Reasons:  []string{"the user said that it holds from now on"},
	}
	if e.Persisted() && !e.Captured {
		p.Reasons = []string{"the " + string(event.Author) + " persisted it"}
	}
	_, _, err = Propose(tx, event.Author, p)
	return err
}

// WithdrawOutdated takes out of the queue what came from a shared entry whose value has since been
// replaced or forgotten on another machine, or has lost a conflict.
func WithdrawOutdated(tx *record.Tx) error {
	pending, err := In(tx, Pending)
	for _, c := range pending {
		if len(c.Evidence) == 0 {
			continue
		}
		subject := c.Evidence[0].Subject
		outdated, err := isOutdated(tx, subject, c)
		if outdated && err == nil {
			err = Withdraw(tx, c.Text, subject)
		}
		if err != nil {
			return err
		}
	}
	return err
}

func isOutdated(tx *record.Tx, id string, c *Candidate) (bool, error) {
	e, err := memory.View.Get(tx, id)
	if e == nil || !e.Shared {
		return false, err
	}
	if conflict, err := memory.ConflictOf(tx, id); conflict != nil || err != nil { // it may still win
		return false, err
	}
	winner, err := memory.Find(tx, nil, e.Key)
	return winner == nil || !c.WasWorded(winner.Value), err
}

// Settle carries a person's decision over to the unreviewed entry that a
// candidate came from: accepted, it is theirs to share; rejected, it goes.
func Settle(tx *record.Tx, c *Candidate) error {
	for _, evidence := range c.Evidence {
		e, err := memory.View.Get(tx, evidence.Subject)
		if err != nil {
			return err
		}
		// An entry that the agent has rewritten since is not what the person read.
		if e == nil || !e.InForce() || !e.Unreviewed() || !c.WasWorded(e.Value) {
			continue
		}
		switch c.State {
		case Accepted:
			err = e.Accept(tx, c.Text)
		case Rejected:
			err = e.Reject(tx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// promotedTo says what some words of an entry have become.
func promotedTo(tx *record.Tx, words string) (warnings []string, err error) {
	c, err := Known(tx, words)
	if c == nil {
		return nil, err
	}
	for _, done := range c.Promotions {
		it, err := facts.View.Get(tx, done.Item)
		switch {
		case err != nil:
			return nil, err
		case done.To == Instructions:
			warnings = append(warnings, fmt.Sprintf("its words are also in %s; `holdfast promote %s --undo` takes them out", done.Item, c.Ref()))
		case it != nil && it.Current():
			warnings = append(warnings, fmt.Sprintf("its words are also kept in the %s %s; `holdfast maintain --remove %[2]s` takes that out of use", it.Form, it.ID))
		}
	}
	return warnings, nil
}
