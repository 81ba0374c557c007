package memory

import (
	"fmt"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/store/record"
)

// proposed reports whether an entry is meant to last, and so waits in review too.
func (e *Entry) proposed() bool { return e.Persisted() || e.Henceforth && e.From == "" }

// propose keeps the queue in step with a write to an entry. old is nil for a new one.
func propose(tx *record.Tx, by record.Author, old, e *Entry) error {
	if old != nil && old.proposed() && old.Value != e.Value {
		if err := candidate.Withdraw(tx, old.Value, old.ID); err != nil {
			return err
		}
	}
	if !e.proposed() {
		return nil
	}
	p := candidate.Proposal{
		Text: e.Value, Type: string(e.Type), Author: e.Author, Source: "entry [" + e.Key + "]", Score: 0.7,
		Evidence: []candidate.Evidence{{Event: e.Event, Subject: e.ID, End: len(e.Value)}},
		Reasons:  []string{"the user said that it holds from now on"},
	}
	if e.Persisted() {
		p.Reasons = []string{"the " + string(by) + " persisted it"}
	}
	_, _, err := candidate.Propose(tx, by, p)
	return err
}

// WithdrawOutdated takes out of the queue what came from a shared entry whose value has since been
// replaced or forgotten on another machine, or has lost a conflict.
func WithdrawOutdated(tx *record.Tx) error {
	pending, err := candidate.In(tx, candidate.Pending)
	for _, c := range pending {
		if len(c.Evidence) == 0 {
			continue
		}
		subject := c.Evidence[0].Subject
		outdated, err := isOutdated(tx, subject, c)
		if outdated && err == nil {
			err = candidate.Withdraw(tx, c.Text, subject)
		}
		if err != nil {
			return err
		}
	}
	return err
}

func isOutdated(tx *record.Tx, id string, c *candidate.Candidate) (bool, error) {
	e, err := View.Get(tx, id)
	if e == nil || !e.Shared {
		return false, err
	}
	if conflict, err := ConflictOf(tx, id); conflict != nil || err != nil { // it may still win
		return false, err
	}
	winner, err := find(tx, nil, e.Key)
	return winner == nil || !c.WasWorded(winner.Value), err
}

// Settle carries a person's decision over to the unreviewed entry that a
// candidate came from: accepted, it is theirs to share; rejected, it goes.
func Settle(tx *record.Tx, c *candidate.Candidate) error {
	for _, evidence := range c.Evidence {
		e, err := View.Get(tx, evidence.Subject)
		if err != nil {
			return err
		}
		// An entry that the agent has rewritten since is not what the person read.
		if e == nil || !e.InForce() || !e.Unreviewed() || !c.WasWorded(e.Value) {
			continue
		}
		switch c.State {
		case candidate.Accepted:
			_, err = write(tx, e.ID, record.User, Content{Key: e.Key, Value: c.Text, Type: e.Type, Author: e.Author})
		case candidate.Rejected:
			err = retire(tx, e, record.User, Retirement{Reason: Forgotten})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// livesOn says what an entry's value was promoted to, since changing the entry does not change that.
func livesOn(tx *record.Tx, e *Entry) (warnings []string, err error) {
	c, err := candidate.Known(tx, e.Value)
	if c == nil {
		return nil, err
	}
	for _, done := range c.Promotions {
		it, err := facts.View.Get(tx, done.Item)
		switch {
		case err != nil:
			return nil, err
		case done.To == candidate.Instructions:
			warnings = append(warnings, fmt.Sprintf("its words are also in %s; `holdfast promote %s --undo` takes them out", done.Item, c.Ref()))
		case it != nil && it.Current():
			warnings = append(warnings, fmt.Sprintf("its words are also kept in the %s %s; `holdfast maintain --remove %[2]s` takes that out of use", it.Form, it.ID))
		}
	}
	return warnings, nil
}
