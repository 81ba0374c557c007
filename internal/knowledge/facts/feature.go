// Package facts is the knowledge that a person has kept: one-line facts, canonical
// context and wiki pages, each with its revisions.
//
// Start at [Item] and [Write].
package facts

import (
	"cmp"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Feature declares facts and pages.
var Feature = &store.Feature{
	Noun: "fact", Revised: true, Statement: true,
	Views: []record.Projection{View, SlotView},
	Kinds: []store.Kind{
		{
			Name: KindWrite, Texts: []string{"text"}, Value: "text", MadeFrom: []string{"candidate", "id", "label"},
			Search: searchItem, Stands: itemStands, RevisedFrom: revisedFrom, Previewed: previewed,
		},
		{Name: KindChoose},
		{Name: KindRemove},
		{Name: KindRestore},
	},
	Describe: describe,
	Locate:   locate,
	Along:    along,
	Starting: store.StartingIn(View, func(it *Item) string { return it.ID }),
}

// UsageFeature declares the record of which facts were delivered.
var UsageFeature = &store.Feature{
	Noun:  "use of facts",
	Views: []record.Projection{UsageView},
	Kinds: []store.Kind{{Name: KindUse, Noun: "use of facts"}},
}

// written is the body of a write, as far as it can be read: a damaged one must still be erased.
func written(e record.Event) (c Content) {
	_ = e.Decode(&c)
	return c
}

// Proposal is the id of the candidate that the content was promoted from.
func (c Content) Proposal() string {
	id, _, _ := strings.Cut(c.Candidate, "@")
	return id
}

func searchItem(e record.Event, p *store.Piece) error {
	var it Item
	err := e.Decode(&it.Content)
	p.Kind, p.Rung, p.Text, p.Name, p.Long = string(it.Form), store.Kept, it.Text, it.Name()+"\n"+it.Reason, it.Form == Page
	p.Author, p.ID, p.Ref, p.Source = it.Author, e.Subject, it.Name(), "reviewed by "+it.Reviewer
	if len(it.Sources) > 0 {
		p.Source = it.Sources[0].Label
	}
	return err
}

func itemStands(tx *record.Tx, _ store.Asker, p *store.Piece) error {
	it, err := View.Get(tx, p.Subject)
	if it == nil || it.Removal.Status == Erased {
		p.Status = store.Hidden
		return err
	}
	p.Status = store.Status(it.StatusAt(time.Now()))
	if it.Event != p.Event {
		p.Status = store.Superseded
	}
	ended := p.Status != store.Current && (!it.Current() || !strings.Contains(it.Text, p.Text))
	if ended && it.Form != Page && len(strings.Fields(p.Text)) > 2 { // a word or two could be part of anything
		p.Ended = it.Time
	}
	return nil
}

// revisedFrom is for pages alone: a new value of a fact owes nothing to the old.
func revisedFrom(e record.Event) []string {
	if c := written(e); c.Form == Page {
		return c.Over
	}
	return nil
}

func previewed(_ *record.Tx, e record.Event) ([]string, error) {
	return []string{e.Subject, written(e).Proposal()}, nil
}

func along(_ *record.Tx, e record.Event, whole bool) (subjects []string, why string, err error) {
	if e.Kind != KindWrite || !whole {
		return nil, "", nil
	}
	return []string{written(e).Proposal()}, "it was promoted from this", nil
}

func describe(tx *record.Tx, e record.Event) (store.Thing, error) {
	it, err := View.Get(tx, e.Subject)
	if it == nil {
		return store.Thing{}, err
	}
	thing := store.Thing{Noun: string(cmp.Or(it.Form, written(e).Form, Fact)), Name: it.Text, Event: it.Event, InUse: it.Current()}
	switch it.Form {
	case Page:
		thing.Name, thing.Rewrite = it.Title, "wiki edit"
	case Canon:
		thing.Name, thing.Rewrite = it.Name()+" = "+it.Text, "canon set"
	default:
	}
	return thing, nil
}

func locate(tx *record.Tx, e record.Event) (*store.Location, error) {
	switch it, err := View.Get(tx, e.Subject); {
	case it == nil:
		return nil, err
	case !it.Current() || e.Time != 0 && e.ID() != it.Event:
		return &store.Location{}, nil
	case it.Form == Page:
		return &store.Location{Page: it.ID}, nil
	}
	return &store.Location{Fact: e.Subject}, nil
}
