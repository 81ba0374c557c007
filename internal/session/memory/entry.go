// Package memory is the working memory: entries that come back word for word at every boundary.
//
// Start at [Remember] for a write by key, [Hold] for what a prompt states, and [InForce] for reading.
package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Type says what sort of statement an entry is.
type Type string

// The types.
const (
	Constraint Type = "constraint"
	Premise    Type = "premise"
	Scope      Type = "scope"
	Finding    Type = "finding"
	Context    Type = "context"
	Correction Type = "correction"
	Todo       Type = "todo"
	Handoff    Type = "handoff"
)

// TypeNames lists the types.
func TypeNames() []string {
	return []string{"constraint", "premise", "scope", "finding", "context", "correction", "todo", "handoff"}
}

// Check refuses a type that does not exist. The empty type means "not given".
func (t Type) Check() error {
	if t != "" && !slices.Contains(TypeNames(), string(t)) {
		return fmt.Errorf("unknown type %q%s; use one of %s", t, prose.Suggest(string(t), TypeNames()), strings.Join(TypeNames(), ", "))
	}
	return nil
}

// Rule reports whether entries of this type bind the agent, and so reach subagents too.
func (t Type) Rule() bool { return t == Constraint || t == Premise || t == Scope || t == Correction }

// Noun is what a person calls an entry of this type.
func (t Type) Noun() string {
	if t.Rule() {
		return "rule"
	}
	return "note"
}

// The kinds of event whose subject is an entry.
const (
	KindWrite  record.Kind = "entry.write"
	KindRepeat record.Kind = "entry.repeat"
	KindRetire record.Kind = "entry.retire"
	KindChoose record.Kind = "entry.choose"
)

// Content is the body of [KindWrite]. Each write holds the whole entry.
type Content struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	Type  Type   `json:"type"`
	// Author is whose words these are. It differs from the event's author when
	// a person keeps an agent's note, and when a session inherits.
	Author  record.Author `json:"author"`
	Session string        `json:"session,omitempty"` // its subject; empty for the project
	Turn    int           `json:"turn,omitempty"`

	Personal bool `json:"personal,omitempty"` // it is in the personal store, and holds in every project

	Via        string `json:"via,omitempty"`      // the session in whose chat it was written
	Captured   bool   `json:"captured,omitempty"` // taken from a prompt
	PromptID   string `json:"prompt,omitempty"`
	Lasting    bool   `json:"lasting,omitempty"`    // it is worded to outlast the task
	Henceforth bool   `json:"henceforth,omitempty"` // the user gave it "from now on"
	Question   string `json:"question,omitempty"`   // what the user was answering
	From       string `json:"from,omitempty"`       // the entry that it is a copy of
	ForProject bool   `json:"-"`                    // tells [Hold] that the user asked for later sessions too

	Over []string `json:"over,omitempty"` // the shared values of its key that its author saw
}

// Reason says why an entry is no longer in force.
type Reason string

// The reasons.
const (
	Forgotten Reason = "forgotten"
	Reversed  Reason = "reversed" // by a later statement
	Replaced  Reason = "replaced" // by a person's or the agent's write to its key
	Rewound   Reason = "rewound"  // its prompt was taken back
	Moved     Reason = "moved"    // it lives on as the project's
	Widened   Reason = "personal" // it lives on as a personal rule
	Erased    Reason = "erased"
)

// Retirement is the body of [KindRetire].
type Retirement struct {
	Reason   Reason `json:"reason"`
	Via      string `json:"via,omitempty"`
	PromptID string `json:"prompt,omitempty"` // of the statement that reversed it
}

// repeat is the body of [KindRepeat]: where the user said it again.
type repeat struct {
	Session string `json:"session"`
	Turn    int    `json:"turn"`
}

// Entry is the state of one key in one session, or in the project.
type Entry struct {
	ID string `json:"id"`
	Content
	Time    record.Time `json:"time"` // of its last change
	Event   string      `json:"event"`
	Shared  bool        `json:"shared,omitempty"` // a person persisted or kept it
	Repeats int         `json:"repeats,omitempty"`
	Retired Retirement  `json:"retired,omitzero"`

	Matter   string `json:"matter,omitempty"` // see [contradict.Stance]
	Disputed string `json:"-"`                // what it disagrees with, once it is marked
	store.Truce

	// Replaced is the user's latest words that later writes to the key took the place of.
	Replaced []Withdrawal `json:"earlier,omitempty"`

	Contenders store.Contenders[Content] `json:"rivals,omitempty"`
	Teammate   string                    `json:"-"` // who gave it to the project, if not this user
}

// InForce reports whether the entry is still delivered.
func (e *Entry) InForce() bool { return e.Retired.Reason == "" }

// Persisted reports whether the entry is the project's.
func (e *Entry) Persisted() bool { return e.Session == "" }

// Unreviewed marks what an agent or a prompt gave to the project, and no person has kept. It stays on this machine.
func (e *Entry) Unreviewed() bool {
	return e.Persisted() && !e.Shared && (e.Author == record.Agent || e.Captured && !e.Reminder())
}

// Reminder marks a thread that a prompt opened. It stays until it is closed, and is nothing to review.
func (e *Entry) Reminder() bool { return e.Persisted() && e.Captured && e.Type == Todo }

// SaidIn reports whether the entry was taken from a prompt of a session, given by its subject.
func (c Content) SaidIn(subject string) bool {
	return c.Captured && c.From == "" && cmp.Or(c.Session, c.Via) == subject
}

// The scopes of [View] are a session's subject or projectScope, behind retiredScope once out of force.
const (
	projectScope = "project"
	retiredScope = "retired "
)

func scopeOf(session string) string { return cmp.Or(session, projectScope) }

// View keeps entries by session and key.
var View = &record.View[Entry]{
	Name:    "entry",
	Version: 2 + forbid.Edition + contradict.Edition,
	Kinds:   []record.Kind{KindWrite, KindRepeat, KindRetire, KindChoose},
	Fold:    fold,
	Complete: func(tx *record.Tx, e *Entry) (err error) {
		e.Teammate, err = tx.Attribute(e.Event, &e.Author)
		return err
	},
	Place: func(e *Entry) record.Place {
		place := record.Place{Scope: scopeOf(e.Session), Name: e.Key, Rank: int64(e.Time), Via: e.Via}
		place.Flags = record.HasRivals.If(len(e.Contenders) > 0) | record.HasBans.If(e.InForce() && len(e.Bans()) > 0)
		if !e.InForce() {
			place.Scope, place.Via = retiredScope+place.Scope, e.Retired.Via
		}
		return place
	},
}

func fold(entry *Entry, e record.Event) error {
	entry.ID = e.Subject
	switch {
	case e.Kind == KindRepeat:
		var body repeat
		err := e.Decode(&body)
		if entry.Repeats++; body.Session != "" && body.Session == entry.Session {
			entry.Turn, entry.Time, entry.From = body.Turn, e.Time, ""
		}
		return err
	case e.Kind == KindChoose:
		return entry.foldChoice(e)
	case e.Kind == KindRetire:
		entry.Retired, entry.Time, entry.Contenders = Retirement{Reason: Forgotten}, e.Time, nil
		return e.Decode(&entry.Retired)
	case e.Body == nil: // an older value must not come back in its place
		*entry = Entry{ID: e.Subject, Time: e.Time, Retired: Retirement{Reason: Erased}}
		return nil
	}
	var content Content
	err := e.Decode(&content)
	entry.noteReplaced(content.Value, e.Time)
	if entry.Shared && entry.InForce() {
		entry.Contenders = entry.Contenders.Overwritten(entry.value(), content.Over)
	}
	entry.take(content)
	entry.Time, entry.Event = e.Time, e.ID()
	entry.Shared, entry.Retired = e.Chain == record.Shared, Retirement{}
	return err
}

// put writes content to the entry with that id, or to a new one. Only what a person gives to the project is shared,
// and a prompt is not enough for that.
func put(tx *record.Tx, id string, by record.Author, content Content) (*Entry, error) {
	content.Personal = tx.Personal()
	draft := record.Draft{Kind: KindWrite, Author: by, Subject: cmp.Or(id, record.NewSubject('e')), Body: &content}
	if content.Session == "" && by == record.User && !content.Captured {
		seen, err := offers(tx, content.Key)
		if err != nil {
			return nil, err
		}
		draft.Chain, content.Over = record.Shared, store.OfferEvents(seen)
	}
	e, err := tx.Append(draft)
	if err != nil {
		return nil, err
	}
	if id != "" {
		return View.Get(tx, id)
	}
	entry := new(Entry)
	return entry, fold(entry, e)
}

func retire(tx *record.Tx, entry *Entry, by record.Author, why Retirement) error {
	draft := record.Draft{Kind: KindRetire, Author: by, Subject: entry.ID, Body: why}
	if entry.Shared && by == record.User {
		draft.Chain = record.Shared
	}
	e, err := tx.Append(draft)
	if err != nil {
		return err
	}
	return fold(entry, e)
}
