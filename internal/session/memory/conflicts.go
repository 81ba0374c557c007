package memory

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// precedence orders entries as every machine does. Of two with one key the
// first wins: a person's before one that nobody has reviewed, then the later.
func precedence(a, b *Entry) int {
	if a.Key == b.Key && a.Shared != b.Shared {
		if a.Shared {
			return -1
		}
		return 1
	}
	return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(a.ID, b.ID))
}

// twins lists the entries in force with one key, the winner first. There are several only where origins have met.
func twins(tx *record.Tx, scope, key string) ([]*Entry, error) {
	entries, err := View.Select(tx, record.Named(key).In(scope))
	slices.SortFunc(entries, precedence)
	return entries, err
}

// Outranked reports whether another entry with this one's key is in force in its place.
func Outranked(tx *record.Tx, e *Entry) (bool, error) {
	if !e.Persisted() || !e.InForce() {
		return false, nil
	}
	entries, err := twins(tx, projectScope, e.Key)
	return len(entries) > 0 && entries[0].ID != e.ID, err
}

// offers lists all the shared values of one of the project's keys, the one in force first.
func offers(tx *record.Tx, key string) (all []store.Offer, err error) {
	entries, err := twins(tx, projectScope, key)
	for _, e := range entries {
		if e.Shared {
			all = append(all, e.Contenders.Offers(e.ID, e.value(), Content.offer)...)
		}
	}
	return all, err
}

func (c Content) offer() store.Offer {
	return store.Offer{Text: c.Value, Author: c.Author, Over: c.Over}
}

func (e *Entry) value() store.Contender[Content] {
	return store.Contender[Content]{Event: e.Event, Time: e.Time, Content: e.Content}
}

func (e *Entry) foldChoice(event record.Event) error {
	var choice store.Choice
	err := event.Decode(&choice)
	if !choice.Empty() {
		e.Truce, e.Time, e.Via = e.After(choice), event.Time, "" // so that every session hears that the mark has gone, or is back
	} else if chosen, rest, ok := e.Contenders.Choose(e.value(), choice); ok {
		e.take(chosen.Content)
		e.Event, e.Time, e.Contenders = chosen.Event, event.Time, rest
		e.Over, e.Via = choice.Over, "" // so that every session hears of it
	}
	return err
}

// ConflictOf finds the conflict over an entry's key, or returns nil.
func ConflictOf(tx *record.Tx, id string) (*store.Conflict, error) {
	e, err := View.Get(tx, id)
	if e == nil || !e.Shared || !e.InForce() {
		return nil, err
	}
	all, err := offers(tx, e.Key)
	if err != nil {
		return nil, err
	}
	return store.ConflictAmong(tx, "entry", e.Key, all)
}

// Contested lists the ids of the entries that may be in a conflict.
func Contested(tx *record.Tx) ([]string, error) {
	places, err := View.Places(tx, record.In(projectScope))
	return store.Contested(places), err
}

// Choose puts one of a key's values in force, and settles the others.
func Choose(tx *record.Tx, key string, chosen store.Offer) error {
	all, err := offers(tx, key)
	if err == nil {
		choice := store.Choice{Event: chosen.Event, Over: store.OfferEvents(all)}
		_, err = tx.Append(record.Draft{Chain: record.Shared, Kind: KindChoose, Author: record.User, Subject: chosen.ID, Body: choice})
	}
	return err
}
