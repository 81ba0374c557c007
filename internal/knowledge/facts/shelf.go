package facts

import (
	"strings"

	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Stance reads a fact for comparison. A page has none.
func (c Content) Stance() contradict.Stance {
	if c.Form == Page {
		return contradict.Stance{}
	}
	return contradict.StanceOf(c.Key, c.Text)
}

// Shelf has the terms and the matter of each item without a tombstone, so that none need be read to be found.
type Shelf []record.Label

// LoadShelf reads the shelf.
func LoadShelf(tx *record.Tx) (Shelf, error) {
	return View.Labels(tx, string(Fact), string(Canon), string(Page))
}

// ByMatter gives the ids of the facts on each matter.
func (sh Shelf) ByMatter() map[string][]string {
	ids := make(map[string][]string, len(sh))
	for _, place := range sh {
		if matter := place.Name[strings.LastIndexByte(place.Name, ' ')+1:]; matter != "" {
			ids[matter] = append(ids[matter], place.Subject)
		}
	}
	return ids
}

// LetStand records a person's truce for a fact, or takes it back.
func (it *Item) LetStand(tx *record.Tx, t store.Truce, undone bool) error {
	_, err := change(tx, it.ID, KindChoose, store.Choice{Event: it.Event, Over: it.Over, Truce: t, Undone: undone})
	return err
}
