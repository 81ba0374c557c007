package memory

import (
	"slices"

	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session"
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

// Banning returns the entries in force in which the user forbade a literal
// path or command in one session, also if they have since kept it for the project.
func Banning(tx *record.Tx, sessionID string) ([]*Entry, error) {
	subject, err := session.View.SubjectOf(tx, sessionID)
	if err != nil || subject == "" {
		return nil, err
	}
	entries, err := View.Having(tx, "bans", subject, projectScope)
	return slices.DeleteFunc(entries, func(e *Entry) bool { return e.Persisted() && e.Via != subject }), err
}
