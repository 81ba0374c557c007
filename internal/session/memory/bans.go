package memory

import (
	"slices"

	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store/record"
)

// bansOf reads what a user's rule forbids once, when it is written, so that each tool call need not.
func bansOf(c Content) []forbid.Rule {
	if c.Author != record.User || !c.Type.Rule() || c.Question != "" {
		return nil
	}
	return forbid.Banned(capture.Unfold(c.Value))
}

// Banning returns the entries in force in which the user forbade a literal path or command in
// one session, given by its subject, also if they have since kept it for the project.
func Banning(tx *record.Tx, subject string) ([]*Entry, error) {
	entries, err := View.Select(tx, record.In(subject, projectScope).With(record.HasBans))
	return slices.DeleteFunc(entries, func(e *Entry) bool { return e.Persisted() && e.Via != subject }), err
}

// ChangesBans reports whether a change of [View] bears on what [Banning] gives for a session.
func ChangesBans(c record.Change, subject string) bool {
	return slices.ContainsFunc([]record.Place{c.Old, c.New}, func(p record.Place) bool {
		return p.Flags&record.HasBans != 0 && (p.Scope == subject || p.Via == subject)
	})
}
