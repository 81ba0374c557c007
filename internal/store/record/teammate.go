package record

import (
	"fmt"
	"slices"
)

// Teammate is never stored. It is what [User] reads as in the words of a pinned origin.
const Teammate Author = "teammate"

// KindPin names an origin that came by sync. Its subject is that origin, and it is on the private chain.
const KindPin Kind = "record.pin"

// Pin is the body of [KindPin].
type Pin struct {
	Origin  string `json:"origin"`
	Key     string `json:"key"` // Ed25519, in hexadecimal
	Name    string `json:"name"`
	Project string `json:"project"`
}

// Pin records whose an origin is.
func (tx *Tx) Pin(pin Pin) error {
	clear(tx.pins)
	tx.changes.All = true
	_, err := tx.Append(Draft{Kind: KindPin, Author: Observed, Subject: pin.Origin, Body: pin})
	return err
}

// Pinned returns an origin's pin. It is empty for one that is this store's own.
func (tx *Tx) Pinned(origin string) (pin Pin, err error) {
	if pin, known := tx.pins[origin]; known {
		return pin, nil
	}
	if err := tx.loadChains(); err != nil {
		return pin, err
	}
	if tx.has(ChainID{origin, Private}) { // sync brings none, so it was written here, or imported as the user's
		return pin, nil
	}
	events, err := tx.Events(Filter{Subject: origin, Kinds: []Kind{KindPin}, Newest: 1})
	if err != nil {
		return pin, err
	}
	for _, e := range events {
		pin = Pin{Origin: origin, Name: origin} // all that is left of one that was erased
		err = e.Decode(&pin)
	}
	if tx.pins == nil {
		tx.pins = map[string]Pin{}
	}
	tx.pins[origin] = pin
	return pin, err
}

func (tx *Tx) has(id ChainID) bool {
	return slices.ContainsFunc(tx.chains, func(c *chainRow) bool { return c.ChainID == id && c.Seq > 0 })
}

// Knows reports whether an origin is pinned, or is one that this store has or had as its own.
func (tx *Tx) Knows(origin string) (bool, error) {
	pin, err := tx.Pinned(origin)
	if err == nil {
		err = tx.loadWitness()
	}
	if err != nil || pin.Origin != "" || tx.has(ChainID{origin, Private}) {
		return true, err
	}
	witnessed := slices.ContainsFunc(tx.witness.Tips, func(t Tip) bool { return t.Origin == origin })
	return (witnessed || tx.has(ChainID{origin, Shared})) && tx.store.CanSign(origin), nil
}

// Attribute gives the name of the teammate who wrote an event, or "". Their words are not the user's, so it corrects author.
func (tx *Tx) Attribute(event string, author *Author) (teammate string, err error) {
	ref, ok := ParseID(event)
	if !ok || ref.Chain != Shared {
		return "", nil
	}
	pin, err := tx.Pinned(ref.Origin)
	if pin.Name != "" && *author == User {
		*author = Teammate
	}
	return pin.Name, err
}

// Named is the author as a text shows it. A teammate chooses their own name, so it never stands alone.
func (a Author) Named(teammate string) string {
	switch {
	case teammate == "":
		return string(a)
	case a == Agent:
		return fmt.Sprintf("agent of teammate %q", teammate)
	}
	return fmt.Sprintf("teammate %q", teammate)
}

// FromTeammate follows a text in a list that has no column for its author.
func FromTeammate(name string) string {
	if name == "" {
		return ""
	}
	return " (" + Teammate.Named(name) + ")"
}
