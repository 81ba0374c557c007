package memory

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Stance reads one of the project's entries for comparison. An answer, a task or a session's own entry has none.
func (c Content) Stance() contradict.Stance {
	switch {
	case c.Session != "" || c.Question != "" || c.Type == Todo || c.Type == Handoff:
		return contradict.Stance{}
	case c.Captured || c.Key == capture.Key(c.Value): // a key that was made up tells nothing
		return contradict.StanceOf("", c.Value)
	}
	return contradict.StanceOf(c.Key, c.Value)
}

func (e *Entry) take(c Content) {
	if c.Value != e.Value {
		e.Truce = store.Truce{}
	}
	e.Content, e.Matter = c, c.Stance().Matter
}

// LetStand records a person's truce for an entry, or takes it back.
func (e *Entry) LetStand(tx *record.Tx, t store.Truce, undone bool) error {
	draft := record.Draft{Kind: KindChoose, Author: record.User, Subject: e.ID, Body: store.Choice{Event: e.Event, Over: e.Over, Truce: t, Undone: undone}}
	if e.Shared {
		draft.Chain = record.Shared
	}
	_, err := tx.Append(draft)
	return err
}

// ForProject holds a fact's words as a rule of the project.
func ForProject(tx *record.Tx, words string) (*Entry, error) {
	here, err := InForce(tx, nil)
	if err != nil {
		return nil, err
	}
	return put(tx, "", record.User, Content{Key: newShelf(here).freeKey(capture.Key(words)), Value: words, Type: Constraint, Author: record.User})
}

// Mark tells each of the project's entries and personal rules among some what it disagrees with.
func Mark(tx *record.Tx, features store.Features, entries []*Entry) (err error) {
	var marks map[string]string
	for _, e := range entries {
		if !e.Persisted() || e.Personal && e.Matter == "" || !e.InForce() {
			continue
		}
		if marks == nil {
			if marks, err = features.Marks(tx); marks == nil {
				return err
			}
		}
		e.Disputed = marks[e.ID]
	}
	return err
}

// Doubt is for the receipt of an entry that a person has just kept. It is empty unless the entry disagrees with something.
func (e *Entry) Doubt(tx *record.Tx, features store.Features) string {
	if e.Matter == "" {
		return ""
	}
	marks, _ := features.Marks(tx) // a warning is not worth a failure
	if marks[e.ID] == "" {
		return ""
	}
	return "it " + strings.TrimSuffix(marks[e.ID], store.UntilChosen) + "; both hold until you choose in `holdfast review`"
}
