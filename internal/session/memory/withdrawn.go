package memory

import (
	"slices"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Withdrawal is a sentence that must not be delivered from any prompt before Time.
type Withdrawal struct {
	Text string
	Time record.Time
}

// replacedLimit keeps an entry small that is rewritten every day.
const replacedLimit = 8

// noteReplaced comes before a write of other words. Words that come back are no longer withdrawn.
func (e *Entry) noteReplaced(words string, at record.Time) {
	e.Replaced = slices.DeleteFunc(slices.Clone(e.Replaced), func(w Withdrawal) bool { return w.Text == words })
	if e.Value == words || !e.Captured && (!e.Persisted() || e.Author != record.User) {
		return
	}
	if e.Replaced = append(e.Replaced, Withdrawal{e.Value, at}); len(e.Replaced) > replacedLimit {
		e.Replaced = slices.Delete(e.Replaced, 1, 2) // the first are those that a prompt had
	}
}

// withdrawalLimit bounds a brief's work in a scope with years of retired entries.
const withdrawalLimit = 500

// Withdrawals lists what was forgotten or replaced in s, in the sessions that it goes on from, and in
// the project. A reversal is only our guess, and withdraws nothing. inForce is what [InForce] gave.
func Withdrawals(tx *record.Tx, s *session.Session, inForce []*Entry) ([]Withdrawal, error) {
	lineage, err := s.Lineage(tx)
	if err != nil {
		return nil, err
	}
	scopes, began := []string{projectScope}, s.Started
	if s.Parent.Session != "" {
		began = 0
	}
	for _, stretch := range lineage {
		scopes = append(scopes, stretch.Subject)
	}
	entries := slices.Clone(inForce)
	for _, scope := range scopes {
		retired, err := View.In(tx, retiredScope+scope, withdrawalLimit)
		if err != nil {
			return nil, err
		}
		entries = append(entries, retired...)
	}
	return append(withdrawalsOf(entries), personalWithdrawals(tx, began)...), nil
}

// WithdrawnIn is [Withdrawals] for one session alone, given by its subject, or with "" for the project.
func WithdrawnIn(tx *record.Tx, session string) ([]Withdrawal, error) {
	entries, err := View.In(tx, retiredScope+scopeOf(session), withdrawalLimit)
	if err != nil {
		return nil, err
	}
	inForce, err := View.In(tx, scopeOf(session), record.All)
	return withdrawalsOf(append(entries, inForce...)), err
}

func withdrawalsOf(entries []*Entry) (withdrawals []Withdrawal) {
	for _, e := range entries {
		withdrawals = append(withdrawals, e.Replaced...)
		if (e.Retired.Reason == Forgotten || e.Retired.Reason == Replaced) && e.Author == record.User && e.Value != "" {
			withdrawals = append(withdrawals, Withdrawal{e.Value, e.Time})
		}
	}
	return withdrawals
}

// AllTakenBack lists what anybody forgot, reversed, replaced or rewound, in the project and all its sessions.
func AllTakenBack(tx *record.Tx) (all []Withdrawal, err error) {
	entries, err := View.Select(tx, record.Every())
	for _, e := range entries {
		if !e.InForce() && e.Retired.Reason != Moved && e.Value != "" {
			all = append(all, Withdrawal{e.Value, e.Time})
		}
		all = append(all, e.Replaced...)
	}
	return all, err
}

// ForgottenNotes lists the entries of an agent that were forgotten in a session, or with "" in the project.
// No prompt has them, but the agent's other words may.
func ForgottenNotes(tx *record.Tx, session string) (notes []Withdrawal, err error) {
	entries, err := View.In(tx, retiredScope+scopeOf(session), withdrawalLimit)
	for _, e := range entries {
		if e.Retired.Reason == Forgotten && e.Author != record.User && e.Value != "" {
			notes = append(notes, Withdrawal{e.Value, e.Time})
		}
	}
	return notes, err
}
