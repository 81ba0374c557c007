package memory

import (
	"slices"

	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Bans lists the literal paths and commands that an entry forbids, if a person said or kept it.
// Those for the moment belong to the chat in which they were said, so the project and a copy have none.
func (e *Entry) Bans() []forbid.Ban {
	// An agent's note has the type of context unless it is given another.
	rule := e.Type.Rule() || e.Shared && e.Type == Context
	switch {
	case !rule || e.Question != "" || e.Author != record.User && !e.Shared:
		return nil
	case e.Persisted() || e.From != "":
		return forbid.Lasting(capture.Unfold(e.Value))
	}
	return forbid.Banned(capture.Unfold(e.Value))
}

// BansNow is [Entry.Bans] without those for the moment, once the person has spoken again.
func (e *Entry) BansNow(tx *record.Tx) ([]forbid.Ban, error) {
	bans := e.Bans()
	momentary := func(b forbid.Ban) bool { return b.Momentary }
	if !slices.ContainsFunc(bans, momentary) {
		return bans, nil
	}
	later, err := tx.Events(record.Filter{Subject: e.Session, Kinds: []record.Kind{session.KindPrompt}, After: e.Time})
	if slices.ContainsFunc(later, func(prompt record.Event) bool { return prompt.Author == record.User }) {
		bans = slices.DeleteFunc(bans, momentary)
	}
	return bans, err
}

// Banning returns the entries in force that have bans: of one session, given by its subject, or with none of the project.
func Banning(tx *record.Tx, subject string) (entries []*Entry, err error) {
	all, err := View.Select(tx, record.In(scopeOf(subject)).With(record.HasBans))
	for _, e := range all {
		if lost, err := Outranked(tx, e); err != nil {
			return nil, err
		} else if !lost {
			entries = append(entries, e)
		}
	}
	return entries, err
}

// ChangesBans reports whether a change bears on what [Banning] gives.
func ChangesBans(c record.Change, subject string) bool {
	return c.View == View.Name && slices.ContainsFunc([]record.Place{c.Old, c.New}, func(p record.Place) bool {
		// Any of the project's entries may outrank one with bans.
		return p.Scope == scopeOf(subject) && (p.Flags&record.HasBans != 0 || subject == "")
	})
}

// Stopping is the sentence of a receipt that says which calls some entries will stop, with a space before it. It may be empty.
func Stopping(entries ...*Entry) string {
	var bans []forbid.Ban
	for _, e := range entries {
		if e.InForce() {
			bans = append(bans, e.Bans()...)
		}
	}
	return forbid.Promise(bans)
}
