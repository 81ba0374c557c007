package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// compared is how many of the most alike a fact is compared with. Comparing all pairs would take minutes.
const compared = 4

// Shelf indexes facts by their words. The zero value is empty.
type Shelf struct {
	ids    []string
	having map[string][]int
}

// Add puts a fact on the shelf.
func (sh *Shelf) Add(id string, words []string) {
	if sh.having == nil {
		sh.having = map[string][]int{}
	}
	for _, word := range words {
		sh.having[word] = append(sh.having[word], len(sh.ids))
	}
	sh.ids = append(sh.ids, id)
}

// Alike names the facts but self that share the most words, a rare word counting for more.
func (sh *Shelf) Alike(self string, words []string) (best []string) {
	scores := make([]float64, len(sh.ids))
	for _, word := range words {
		weight := prose.Rarity(float64(len(sh.having[word])), float64(len(sh.ids)))
		for _, i := range sh.having[word] {
			scores[i] += weight
		}
	}
	for len(best) < compared && len(scores) > 0 {
		i := slices.Index(scores, slices.Max(scores))
		if scores[i] == 0 {
			break
		}
		if scores[i] = 0; sh.ids[i] != self {
			best = append(best, sh.ids[i])
		}
	}
	return best
}

// LoadShelf shelves the facts and the canonical context, without reading one.
func LoadShelf(tx *record.Tx) (*Shelf, error) {
	places, err := View.Places(tx, record.In(string(Fact), string(Canon)))
	sh := &Shelf{}
	for _, place := range places {
		sh.Add(place.Subject, strings.Fields(place.Name))
	}
	return sh, err
}

// Against lists the facts in use that disagree with one, unless a person has let both stand.
func (sh *Shelf) Against(tx *record.Tx, it *Item) (rivals []*Item, err error) {
	if it.Form == Page || !it.Current() {
		return nil, nil
	}
	for _, id := range sh.Alike(it.ID, prose.ContentTerms(it.Statement())) {
		other, err := View.Get(tx, id)
		if err != nil {
			return nil, err
		}
		if other != nil && other.Current() && disagree(it, other) {
			rivals = append(rivals, other)
		}
	}
	return rivals, nil
}

func disagree(a, b *Item) bool {
	if a.Key != "" && b.Key != "" && a.slot() != b.slot() || slices.Contains(a.Over, b.Event) || slices.Contains(b.Over, a.Event) {
		return false // two keys are about two things
	}
	return Contradicts(a.Content, b.Content) || Contradicts(b.Content, a.Content)
}

// Mark tells each piece which facts disagree with it.
func Mark(tx *record.Tx, pieces []Piece) error {
	if len(pieces) == 0 {
		return nil
	}
	sh, err := LoadShelf(tx)
	for i := 0; i < len(pieces) && err == nil; i++ {
		pieces[i].Rivals, err = sh.Against(tx, pieces[i].Item)
	}
	return err
}

// Disagreement is the kind of a conflict between two facts that are both in use.
const Disagreement = "disagreement"

// Disagreements lists the pairs of facts that a person has yet to choose between, the later of each first.
func Disagreements(tx *record.Tx) (all []store.Conflict, err error) {
	sh, err := LoadShelf(tx)
	if err != nil {
		return nil, err
	}
	items, err := InUse(tx, Fact, Canon)
	listed := map[string]bool{}
	for _, it := range items {
		rivals, err := sh.Against(tx, it)
		if err != nil {
			return nil, err
		}
		for _, rival := range rivals {
			pair := []*Item{it, rival}
			slices.SortFunc(pair, func(a, b *Item) int { return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(a.ID, b.ID)) })
			if key := pair[0].ID + ", " + pair[1].ID; !listed[key] {
				all, listed[key] = append(all, store.Conflict{Kind: Disagreement, Key: key, Values: asOffers(pair)}), true
			}
		}
	}
	return all, err
}

func asOffers(items []*Item) (all []store.Offer) {
	for _, it := range items {
		all = append(all, store.Offer{Event: it.Event, ID: it.ID, Text: it.Statement(), Author: it.Author, Teammate: it.Teammate, Time: it.Time.RFC3339()})
	}
	return all
}

// LetStand is a person's word that two facts, in these revisions, do not disagree.
func LetStand(tx *record.Tx, a, b store.Offer) error {
	it, err := View.Get(tx, a.ID)
	if it != nil {
		_, err = change(tx, it.ID, KindChoose, store.Choice{Event: it.Event, Over: append(it.Over, b.Event)})
	}
	return err
}
