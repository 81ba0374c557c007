package search

import (
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Reread gives the words of a hit by its event and part, whatever their status. It has no text if they are gone.
func Reread(p *store.Project, event string, part int) (hit Hit, err error) {
	ref, isEvent := record.ParseID(event)
	if !isEvent {
		return hit, nil
	}
	err = p.Record.Read(func(tx *record.Tx) error {
		e, _, err := tx.Event(ref)
		if err != nil {
			return err
		}
		whole, err := wholeOf(p.Features, e)
		if pieces, _ := piecesOf(p.Features, e); 0 < part && part <= len(pieces) { // it fails as the whole does
			hit = pieces[part-1].hit("")
		} else if whole != nil {
			hit = whole.hit("")
		}
		return err
	})
	return hit, err
}

// TextOf is all that a search could find in an event's body.
func TextOf(features store.Features, kind record.Kind, body []byte) string {
	if whole, _ := wholeOf(features, record.Event{Kind: kind, Body: body}); whole != nil { // a damaged one has no text
		return whole.Text
	}
	return ""
}
