package memory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Feature declares entries.
var Feature = &store.Feature{
	Noun: "entry", Revised: true, Statement: true,
	Views: []record.Projection{View},
	Kinds: []store.Kind{
		{
			Name: KindWrite, Texts: []string{"value", "command"}, Value: "value", MadeFrom: []string{"from", "session"},
			Search: searchEntry, Stands: entryStands, Alias: keyAlone,
		},
		{Name: KindRepeat},
		{Name: KindRetire},
		{Name: KindChoose},
	},
	Describe: describe,
	Locate:   locateEntry,
	Along:    along,
	Called:   called,
	Starting: store.StartingIn(View, idOf),
	Suggest: func(tx *record.Tx, name string) string {
		return View.Suggest(tx, name, func(e *Entry) string { return e.Key })
	},
}

func searchEntry(e record.Event, p *store.Piece) error {
	var body Content
	err := e.Decode(&body)
	p.Kind, p.Rung, p.Text, p.Name = "entry", store.Held, body.Value, body.Key+"\n"+body.Question
	p.Author, p.ID, p.Ref, p.Session = body.Author, e.Subject, body.Key, body.Session
	p.Copy, p.Noun = body.From != "", body.Type.Noun()
	return err
}

func entryStands(tx *record.Tx, asker store.Asker, p *store.Piece) error {
	e, err := View.Get(tx, p.Subject)
	if e == nil || e.Retired.Reason == Erased || e.Retired.Reason == Moved || e.Retired.Reason == Widened {
		p.Status = store.Hidden
		return err
	}
	outranked, err := Outranked(tx, e)
	p.Status = cmp.Or(store.Status(e.Retired.Reason), store.Current)
	if e.Event != p.Event || outranked {
		p.Status = store.Superseded
	}
	if p.Source, p.Session = "the project", e.Session; e.Personal {
		p.Source = "your personal rules"
	}
	if err != nil || !asker.Model || !e.Unreviewed() {
		return err
	}
	s, err := session.Find(tx, asker.Session)
	if len(Deliverable([]*Entry{e}, s, asker.Settings)) == 0 {
		p.Status = store.Hidden
	}
	return err
}

// keyAlone is for a notice that has only the key, where that is made of the value's words or the value is too short to seek.
func keyAlone(e record.Event) string {
	var body Content
	if e.Decode(&body) != nil || !body.Captured && store.Distinctive(body.Value) {
		return ""
	}
	return " [" + body.Key + "]"
}

func describe(tx *record.Tx, event record.Event) (store.Thing, error) {
	e, err := View.Get(tx, event.Subject)
	if e == nil {
		return store.Thing{}, err
	}
	thing := store.Thing{Noun: "entry", Name: e.Value, Event: e.Event, InUse: e.InForce(), Rewrite: "remember"}
	if !e.Captured && e.Key != "" {
		thing.Name = "[" + e.Key + "] " + e.Value
	}
	return thing, err
}

func locateEntry(tx *record.Tx, event record.Event) (*store.Location, error) {
	switch e, err := View.Get(tx, event.Subject); {
	case e == nil:
		return nil, err
	case e.Captured && !e.Persisted():
		return &store.Location{Session: e.Session}, nil
	case e.InForce() && (event.Time == 0 || event.ID() == e.Event):
		return &store.Location{Entry: e.ID}, nil
	}
	return &store.Location{}, nil
}

// along gives the entries of a session, and those that were captured from a prompt.
// The session's copies of other sessions' entries are left to what they were made from.
func along(tx *record.Tx, e record.Event, whole bool) (ids []string, why string, err error) {
	var prompt session.Prompt
	switch {
	case e.Kind == session.KindOpen:
		why = store.MadeFrom
	case e.Kind == session.KindPrompt && !whole:
		why, _ = store.CapturedFrom, e.Decode(&prompt) // a damaged prompt must still go
	default:
		return nil, "", nil
	}
	said := store.Fold(prompt.Text)
	writes, err := tx.Events(record.Filter{Kinds: []record.Kind{KindWrite}})
	for _, write := range writes {
		var c Content
		if err := write.Decode(&c); err != nil {
			return nil, "", err
		}
		if (c.Session == e.Subject && c.From == "" || c.SaidIn(e.Subject)) && (whole || c.Captured && strings.Contains(said, store.Fold(c.Value))) {
			ids = append(ids, write.Subject)
		}
	}
	return ids, why, err
}

// called finds entries by their key. A copy goes with its original, and is left out.
func called(tx *record.Tx, name string) (ids []string, err error) {
	entries, err := View.Select(tx, record.Named(strings.Trim(name, "[]")))
	for _, e := range entries {
		original := func(other *Entry) bool { return other.ID == e.From }
		persisted := func(other *Entry) bool { return other.Persisted() && other.Value == e.Value }
		moved := e.Retired.Reason == Moved && slices.ContainsFunc(entries, persisted)
		if e.Key != "" && !moved && !slices.ContainsFunc(entries, original) {
			ids = append(ids, e.ID)
		}
	}
	return ids, err
}
