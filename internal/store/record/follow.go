package record

import "slices"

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
func (tx *Tx) Followed() { tx.unfollowed = nil }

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
