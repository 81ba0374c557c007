package record

import (
	"cmp"
	"slices"
)

// Follower carries a change to one subject over to others, in the same transaction.
type Follower struct {
	Kinds []Kind
	// Follow gets the events of those kinds that this machine has written. Its notes are for the receipt.
	Follow func(*Tx, []Event) (notes []string, err error)
}

// Follow runs the follower now. Every write ends with it, so only one that wants the notes or the outcome need call it.
func (tx *Tx) Follow() (notes []string, err error) {
	if len(tx.unfollowed) == 0 {
		return nil, nil
	}
	defer tx.Followed()
	return tx.store.Follower.Follow(tx, tx.Unfollowed())
}

// Unfollowed lists the events that the follower has yet to finish with, its own included.
func (tx *Tx) Unfollowed() []Event { return slices.Clone(tx.unfollowed) }

// Followed says that nothing written so far needs following.
func (tx *Tx) Followed() { tx.unfollowed, tx.steps = nil, nil }

func (tx *Tx) follows(kind Kind) bool {
	return tx.store.Follower != nil && slices.Contains(tx.store.Follower.Kinds, kind)
}

// step is one event in one view.
type step struct {
	view  string
	event Ref
}

func (tx *Tx) noteStep(s step, before, after string) {
	if tx.steps == nil {
		tx.steps = map[step][2]string{}
	}
	tx.steps[s] = [2]string{before, after}
}

// Around gives a subject as it was before an event, and as that left it. Neither is nil.
// For an event that the follower gets, it need not read the subject's history.
func (v *View[T]) Around(tx *Tx, e Event) (before, after *T, err error) {
	states, noted := tx.steps[step{v.Name, e.Ref}]
	if !noted {
		if before, err = v.At(tx, e.Subject, e.Time-1); err == nil {
			after, err = v.At(tx, e.Subject, e.Time)
		}
		return cmp.Or(before, new(T)), cmp.Or(after, new(T)), err
	}
	before, after = new(T), new(T)
	return before, after, cmp.Or(v.decode([]byte(cmp.Or(states[0], "null")), before), v.decode([]byte(states[1]), after))
}

func (tx *Tx) followed(fn func(*Tx) error) error {
	if err := fn(tx); err != nil {
		return err
	}
	_, err := tx.Follow()
	return err
}

// At is a subject's state as it was at a time, or nil if it had none.
func (v *View[T]) At(tx *Tx, subject string, until Time) (*T, error) {
	events, err := tx.Events(Filter{Subject: subject, Kinds: v.Kinds, Until: until})
	if len(events) == 0 {
		return nil, err
	}
	state := new(T)
	for i := 0; i < len(events) && err == nil; i++ {
		err = v.Fold(state, events[i])
	}
	return state, err
}
