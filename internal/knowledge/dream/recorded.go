package dream

import (
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// sessionsRead is how many of the latest sessions are searched for rules that the user repeats.
const sessionsRead = 20

func entryNote(e *memory.Entry) *note {
	return &note{about: e.Value, Proposal: candidate.Proposal{
		Text: e.Value, Type: string(e.Type), Author: e.Author, Source: candidate.FromEntry + e.Key + "]",
		Evidence: []candidate.Evidence{{Event: e.Event, Subject: e.ID, End: len(e.Value)}},
	}}
}

// readRecord returns the rules on our own record: persisted entries, kept facts, and the user's rules in recent sessions.
// A teammate's are for their own dream.
func readRecord(tx *record.Tx, worktree string) (notes []*note, err error) {
	persisted, err := memory.InForce(tx, nil)
	if err != nil {
		return nil, err
	}
	for _, e := range persisted {
		if e.Teammate == "" && e.Type != memory.Todo && e.Type != memory.Handoff {
			notes = append(notes, entryNote(e))
		}
	}
	known, err := facts.InUse(tx, facts.Fact, facts.Canon)
	if err != nil {
		return nil, err
	}
	for _, it := range slices.DeleteFunc(known, func(it *facts.Item) bool { return it.Teammate != "" }) {
		notes = append(notes, &note{about: it.Statement(), Proposal: candidate.Proposal{
			Text: it.Text, Type: string(memory.Constraint), Author: it.Author, Source: fmt.Sprintf("%s %s", it.Form, it.ID),
			Evidence: []candidate.Evidence{{Event: it.Event, Subject: it.ID, End: len(it.Text)}},
		}})
	}
	sessions, err := session.Recent(tx, worktree, sessionsRead)
	for _, s := range slices.Backward(sessions) {
		said, err := saidIn(tx, s)
		if err != nil {
			return nil, err
		}
		notes = append(notes, said...)
	}
	return notes, err
}

func saidIn(tx *record.Tx, s *session.Session) (notes []*note, err error) {
	entries, err := memory.Own(tx, s)
	if err != nil {
		return nil, err
	}
	reminded, err := guard.Reminded(tx, s)
	for _, e := range entries {
		fired := slices.Contains(reminded, e.ID)
		if e.Author == record.User && e.Type.Rule() && e.Question == "" && (e.From == "" || fired) {
			n := entryNote(e)
			n.session, n.fired, n.passing, n.inherited = s.Subject, fired, !e.Lasting, e.From != ""
			notes = append(notes, n)
		}
	}
	return notes, err
}
