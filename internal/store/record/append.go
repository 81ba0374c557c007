package record

import (
	"fmt"
	"slices"
)

// maxBody lets every event fit on a line of an export, where escapes may double it.
const maxBody = 30 << 20

// Draft is an event before it has a place on a chain.
type Draft struct {
	Chain   Chain // Private if empty
	Kind    Kind
	Author  Author
	Subject string
	Body    any // the struct that Kind has
}

// Append adds an event, with its secrets masked, and folds it into the views.
func (tx *Tx) Append(d Draft) (Event, error) {
	if admit := tx.store.Admit; admit != nil {
		if err := admit(d); err != nil {
			return Event{}, err
		}
	}
	body, err := Encode(d.Body)
	if err != nil {
		return Event{}, err
	}
	if len(body) > maxBody {
		return Event{}, fmt.Errorf("refusing to write a %q event of over %d MiB", d.Kind, maxBody>>20)
	}
	origin, err := tx.origin()
	if err != nil {
		return Event{}, err
	}
	if d.Chain == "" {
		d.Chain = Private
	}
	chain := tx.chain(ChainID{origin, d.Chain})
	e := Event{Ref{chain.ChainID, chain.Seq + 1}, tx.now(), d.Kind, d.Author, d.Subject, body}
	if !e.wellFormed() {
		return Event{}, fmt.Errorf("refusing to write a malformed %q event on %q; this is a bug in holdfast", d.Kind, d.Subject)
	}
	for _, l := range tx.behind {
		if slices.Contains(l.follows(), e.Kind) {
			if err := tx.freshen(l.name(), about(e.Subject)); err != nil {
				return Event{}, err
			}
		}
	}
	if err := tx.insert(seal(e, chain.Hash)); err != nil {
		return Event{}, err
	}
	if tx.follows(e.Kind) {
		tx.unfollowed = append(tx.unfollowed, e)
	}
	return e, tx.advanceViews(e)
}

// insert stores the next event of a chain.
func (tx *Tx) insert(s Sealed) error {
	chain := tx.chain(s.ChainID)
	var body *string
	if s.Body != nil {
		body = new(string(s.Body))
	}
	_, err := tx.repeat(`INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		chain.id, s.Seq, int64(s.Time), string(s.Kind), string(s.Author), s.Subject, s.Digest[:], s.Hash[:], s.Salt, body)
	if err != nil {
		return err
	}
	chain.Seq, chain.Hash, chain.time, chain.changed = s.Seq, s.Hash, s.Time, true
	return nil
}
