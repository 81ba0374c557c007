package facts

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The kinds of event whose subject is an item. All are on the shared chain.
const (
	KindWrite   record.Kind = "kept.write"
	KindChoose  record.Kind = "kept.choose"
	KindRemove  record.Kind = "kept.remove"
	KindRestore record.Kind = "kept.restore"
)

// Form says what sort of item it is.
type Form string

// The forms.
const (
	Fact  Form = "fact"
	Canon Form = "canon" // a fact with a target and a key
	Page  Form = "page"
)

// Content is the body of [KindWrite]. Each write holds the whole item.
type Content struct {
	Form   Form   `json:"form"`
	Text   string `json:"text"`
	Title  string `json:"title,omitempty"`
	Target string `json:"target,omitempty"`
	Key    string `json:"key,omitempty"`

	Author    record.Author `json:"author"` // whose words they are
	Reviewer  string        `json:"reviewer"`
	Reason    string        `json:"reason,omitempty"`
	Sources   []Source      `json:"sources,omitempty"`
	Candidate string        `json:"candidate,omitempty"` // ID@VERSION
	Expires   record.Time   `json:"expires,omitempty"`
	Over      []string      `json:"over,omitempty"` // the values of its slot that its author saw
}

// Source is where an item came from.
type Source struct {
	Label string `json:"label"`        // for a person
	ID    string `json:"id,omitempty"` // of a source, a session or an entry
}

// PathLabel names a file as a source. Labels are shared, so one outside the worktree goes without its folders.
func PathLabel(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Base(path)
	}
	return path
}

// Status says whether an item is current, and if not, why.
type Status string

// The statuses. Only a current item is ever delivered.
const (
	Current    Status = "current"
	Superseded Status = "superseded"
	Revoked    Status = "revoked"
	Removed    Status = "removed"
	Expired    Status = "expired"
	Erased     Status = "erased"
)

// Removal is the body of [KindRemove]: a tombstone, which [KindRestore] lifts.
type Removal struct {
	Status   Status `json:"status"`
	By       string `json:"by,omitempty"` // the item that takes its place
	Reviewer string `json:"reviewer,omitempty"`
	Reason   string `json:"reason,omitempty"`
}

// Item is the state of one fact or page.
type Item struct {
	ID string `json:"id"`
	Content
	Revision int         `json:"revision"`
	Time     record.Time `json:"time"`
	Event    string      `json:"event"` // of this revision
	Removal  Removal     `json:"removal,omitzero"`
	Matter   string      `json:"matter,omitempty"` // see [contradict.Stance]
	store.Truce

	Contenders store.Contenders[Content] `json:"rivals,omitempty"`
	Teammate   string                    `json:"-"` // who kept this revision, if not this user
	outranked  bool                      // a later item from another origin has its key or title
}

// StatusAt is the lifecycle. An earlier revision of any item is [Superseded].
func (it *Item) StatusAt(now time.Time) Status {
	if it.outranked {
		return Superseded
	}
	if it.Removal.Status == "" && it.Expires != 0 && !now.Before(it.Expires.Wall()) {
		return Expired
	}
	return cmp.Or(it.Removal.Status, Current)
}

// Current reports whether the item may be delivered now.
func (it *Item) Current() bool { return it.StatusAt(time.Now()) == Current }

// Name is what a person calls the item: a page's title, or a target and key.
func (it *Item) Name() string { return strings.TrimSpace(it.Title + it.Target + " " + it.Key) }

// Bans lists the literal paths and commands that a one-line fact forbids.
func (it *Item) Bans() []forbid.Ban {
	if it.Form != Fact {
		return nil
	}
	return forbid.Lasting(it.Text)
}

// goneScope holds the items with a tombstone. The others are in the scope of their form.
const goneScope = "gone"

// termLimit keeps a long page from slowing every prompt.
const termLimit = 400

// View keeps items by form. An item's name there is its terms and then its matter, so that a prompt can be matched without reading one.
var View = &record.View[Item]{
	Name:     "kept",
	Version:  1 + forbid.Edition + contradict.Edition,
	Kinds:    []record.Kind{KindWrite, KindChoose, KindRemove, KindRestore},
	Fold:     fold,
	Complete: complete,
	Place: func(it *Item) record.Place {
		place := record.Place{Scope: string(it.Form), Rank: int64(it.Time), Flags: record.HasRivals.If(len(it.Contenders) > 0)}
		if it.Removal.Status != "" || it.Text == "" {
			place.Scope = goneScope
			return place
		}
		place.Flags |= record.HasBans.If(len(it.Bans()) > 0)
		found := prose.ContentTerms(it.Title + "\n" + it.Key + "\n" + it.Text)
		place.Name = spaced(found[:min(len(found), termLimit)]) + it.Matter
		return place
	},
}

func spaced(list []string) string { return " " + strings.Join(list, " ") + " " }

func fold(it *Item, e record.Event) error {
	old := it.value()
	defer func() {
		if it.Text != old.Content.Text || it.Key != old.Content.Key {
			it.Matter, it.Truce = it.Stance().Matter, store.Truce{}
		}
	}()
	it.ID, it.Time = e.Subject, e.Time
	switch {
	case e.Kind == KindWrite:
		stood := it.Removal.Status == "" && it.slot() != ""
		it.Content, it.Removal, it.Revision, it.Event = Content{}, Removal{}, it.Revision+1, e.ID()
		err := e.Decode(&it.Content)
		if e.Body == nil {
			it.Removal.Status, it.Contenders = Erased, nil
		} else if stood {
			it.Contenders = it.Contenders.Overwritten(old, it.Over)
		}
		return err
	case it.Removal.Status == Erased:
	case e.Kind == KindChoose:
		return it.foldChoice(e)
	case e.Kind == KindRemove:
		it.Removal, it.Contenders = Removal{Status: Removed}, nil
		return e.Decode(&it.Removal)
	default:
		it.Removal = Removal{}
	}
	return nil
}

func change(tx *record.Tx, id string, kind record.Kind, body any) (*Item, error) {
	if _, err := tx.Append(record.Draft{Chain: record.Shared, Kind: kind, Author: record.User, Subject: id, Body: body}); err != nil {
		return nil, err
	}
	return View.Get(tx, id)
}

// Write is a person's act: a new revision of old, or if that is nil a new item.
func Write(tx *record.Tx, old *Item, content Content) (*Item, error) {
	seen, err := twins(tx, content)
	if err != nil {
		return nil, err
	}
	content.Over = store.OfferEvents(offers(seen))
	if content.Author == record.Teammate { // it is no longer any one author's words
		content.Author = record.Observed
	}
	if old == nil {
		return change(tx, record.NewSubject('k'), KindWrite, content)
	}
	return change(tx, old.ID, KindWrite, content)
}

// Remove leaves a tombstone, also on what would otherwise take the item's slot.
func Remove(tx *record.Tx, id string, why Removal) error {
	it, err := View.Get(tx, id)
	if it == nil || it.Removal.Status != "" {
		return err
	}
	items := []*Item{it}
	if !it.outranked && it.slot() != "" {
		items, err = twins(tx, it.Content)
	}
	for i := 0; i < len(items) && err == nil; i++ {
		_, err = change(tx, items[i].ID, KindRemove, why)
	}
	return err
}

// Restore lifts a tombstone.
func Restore(tx *record.Tx, id string) error {
	_, err := change(tx, id, KindRestore, struct{}{})
	return err
}

// Of lists the items of some forms that have no tombstone, the latest first. Some may have expired, or lost their slot.
func Of(tx *record.Tx, forms ...Form) (all []*Item, err error) {
	for _, form := range forms {
		items, err := View.In(tx, string(form), record.All)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
	}
	return all, nil
}

// InUse is [Of] without the items that are not current.
func InUse(tx *record.Tx, forms ...Form) ([]*Item, error) {
	items, err := Of(tx, forms...)
	return slices.DeleteFunc(items, func(it *Item) bool { return !it.Current() }), err
}

// Gone lists the items that have a tombstone and still a text, the latest first.
func Gone(tx *record.Tx) ([]*Item, error) {
	items, err := View.In(tx, goneScope, record.All)
	return slices.DeleteFunc(items, func(it *Item) bool { return it.Text == "" }), err
}

// Listed is an item as the JSON output gives it.
type Listed struct {
	ID       string        `json:"id"`
	Form     Form          `json:"form"`
	Status   Status        `json:"status"`
	Text     string        `json:"text"`
	Title    string        `json:"title,omitempty"`
	Target   string        `json:"target,omitempty"`
	Key      string        `json:"key,omitempty"`
	Value    string        `json:"value,omitempty"` // the text again, for canonical context
	Revision int           `json:"revision"`
	Author   record.Author `json:"author"`
	Teammate string        `json:"teammate,omitempty"`
	Reviewer string        `json:"reviewer"`
	Reason   string        `json:"reason,omitempty"`
	Sources  []Source      `json:"sources"`
	Expires  string        `json:"expires,omitempty"`
	Time     string        `json:"time"`
	Event    string        `json:"event"`
	Standing string        `json:"standing,omitempty"` // in plain words
}

// Listed gives the item's public form.
func (it *Item) Listed() Listed {
	l := Listed{
		ID: it.ID, Form: it.Form, Status: it.StatusAt(time.Now()), Text: it.Text, Title: it.Title, Target: it.Target, Key: it.Key,
		Revision: it.Revision, Author: it.Author, Teammate: it.Teammate, Reviewer: it.Reviewer, Reason: cmp.Or(it.Removal.Reason, it.Reason),
		Sources: append([]Source{}, it.Sources...), Time: it.Time.RFC3339(), Event: it.Event,
	}
	if it.Form == Canon {
		l.Value = it.Text
	}
	if it.Expires != 0 {
		l.Expires = it.Expires.RFC3339()
	}
	return l
}

// Earlier returns the revisions before the item's present one, newest first.
func (it *Item) Earlier(tx *record.Tx) (revisions []*Item, err error) {
	events, err := tx.Events(record.Filter{Subject: it.ID, Kinds: []record.Kind{KindWrite}})
	var past Item
	for _, e := range events {
		if err := fold(&past, e); err != nil {
			return nil, err
		}
		if old := past; old.Event != it.Event && old.Text != "" {
			old.Removal.Status = Superseded
			if err := complete(tx, &old); err != nil {
				return nil, err
			}
			revisions = append(revisions, &old)
		}
	}
	slices.Reverse(revisions)
	return revisions, err
}
