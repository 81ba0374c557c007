package facts

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Disagreement is the kind of a conflict between entries and facts that are all in use.
const Disagreement = "disagreement"

// Slug is a title as a link and a file name. It keeps letters of any script.
func Slug(title string) string {
	title = strings.NewReplacer("#", "-sharp", "++", "-plus-plus").Replace(strings.ToLower(title))
	return prose.Head(strings.Join(prose.Parts(title), "-"), 200)
}

// slot is the place that only one item can fill. A plain fact has none.
func (c Content) slot() string {
	switch c.Form {
	case Canon:
		return "canon " + c.Target + " " + c.Key
	case Page:
		return "page " + Slug(c.Title)
	}
	return ""
}

// occupant is an item with only what tells its slot and its turn.
type occupant struct {
	ID   string      `json:"id"`
	Slot string      `json:"slot,omitempty"`
	Gone bool        `json:"gone,omitempty"`
	Time record.Time `json:"time"`
}

const slotScope = "slot"

// SlotView finds the items that fill one slot. There are several only where origins have met.
var SlotView = &record.View[occupant]{
	Name:  "slot",
	Kinds: []record.Kind{KindWrite, KindChoose, KindRemove, KindRestore},
	Fold: func(o *occupant, e record.Event) error {
		o.ID, o.Time = e.Subject, e.Time
		if e.Kind != KindChoose {
			o.Gone = e.Kind == KindRemove
		}
		if e.Kind != KindWrite {
			return nil
		}
		var content Content
		err := e.Decode(&content)
		o.Slot = content.slot()
		return err
	},
	Place: func(o *occupant) record.Place {
		if o.Gone || o.Slot == "" {
			return record.Place{}
		}
		return record.Place{Scope: slotScope, Name: o.Slot, Rank: int64(o.Time)}
	},
}

// complete says whose words an item has, and whether another fills its slot.
func complete(tx *record.Tx, it *Item) (err error) {
	if it.Teammate, err = tx.Attribute(it.Event, &it.Author); err != nil || it.Removal.Status != "" || it.slot() == "" {
		return err
	}
	first, err := SlotView.Find(tx, slotScope, it.slot())
	it.outranked = first != nil && first.ID != it.ID
	return err
}

// twins lists the items without a tombstone that fill the slot of some content, the one in force first.
func twins(tx *record.Tx, content Content) (items []*Item, err error) {
	if content.slot() == "" {
		return nil, nil
	}
	occupants, err := SlotView.Select(tx, record.Named(content.slot()).In(slotScope))
	for _, o := range occupants {
		it, err := View.Get(tx, o.ID)
		if it == nil {
			return nil, err
		}
		items = append(items, it)
	}
	return items, err
}

func offers(items []*Item) (all []store.Offer) {
	for _, it := range items {
		all = append(all, it.Contenders.Offers(it.ID, it.value(), Content.offer)...)
	}
	return all
}

func (c Content) offer() store.Offer {
	return store.Offer{Text: c.Text, Author: c.Author, Over: c.Over}
}

func (it *Item) value() store.Contender[Content] {
	return store.Contender[Content]{Event: it.Event, Time: it.Time, Content: it.Content}
}

func (it *Item) foldChoice(e record.Event) error {
	var choice store.Choice
	err := e.Decode(&choice)
	if !choice.Empty() {
		it.Truce = it.After(choice)
	} else if chosen, rest, ok := it.Contenders.Choose(it.value(), choice); ok {
		it.Content, it.Event, it.Contenders = chosen.Content, chosen.Event, rest
		it.Over = choice.Over
	}
	return err
}

// ConflictOf finds the conflict over an item's key or title, or returns nil.
func ConflictOf(tx *record.Tx, id string) (*store.Conflict, error) {
	it, err := View.Get(tx, id)
	if it == nil || it.Removal.Status != "" {
		return nil, err
	}
	items, err := twins(tx, it.Content)
	if len(items) == 0 || err != nil {
		return nil, err
	}
	return store.ConflictAmong(tx, string(it.Form), items[0].Name(), offers(items))
}

// Contested lists the ids of the items that may be in a conflict.
func Contested(tx *record.Tx) (ids []string, err error) {
	slots, err := SlotView.Places(tx, record.In(slotScope))
	if err != nil {
		return nil, err
	}
	items, err := View.Places(tx, record.In(string(Canon), string(Page)).With(record.HasRivals))
	ids = store.Contested(slots)
	for _, it := range items {
		ids = append(ids, it.Subject)
	}
	return ids, err
}

// Choose puts one of a slot's values in force, and settles the others.
func Choose(tx *record.Tx, chosen store.Offer) error {
	it, err := View.Get(tx, chosen.ID)
	if it == nil {
		return err
	}
	items, err := twins(tx, it.Content)
	if err == nil {
		_, err = change(tx, it.ID, KindChoose, store.Choice{Event: chosen.Event, Over: store.OfferEvents(offers(items))})
	}
	return err
}
