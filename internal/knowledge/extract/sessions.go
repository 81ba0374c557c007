package extract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Sessions proposes what is meant to last in the session with this id, or with none in every
// session. With everything, it also proposes the rules and labelled lines that show no sign of it.
func Sessions(p *store.Project, by record.Author, id string, everything bool) (Result, error) {
	var r reader
	var found []finding
	err := p.Record.Read(func(tx *record.Tx) error {
		all, err := history.Conversations(tx)
		if err != nil {
			return err
		}
		if id != "" {
			ids := prose.Names(all, func(c history.Conversation) string { return c.ID })
			if all = slices.DeleteFunc(all, func(c history.Conversation) bool { return c.ID != id }); len(all) == 0 {
				return fmt.Errorf("%w: %q%s; `holdfast sessions list` has their ids", session.ErrUnknown, id, prose.Suggest(id, ids))
			}
		}
		if r.takenBack, err = memory.AllTakenBack(tx); err != nil {
			return err
		}
		for i, gone := range r.takenBack {
			r.takenBack[i].Text = words(gone.Text)
		}
		for _, c := range all {
			if err := r.conversation(tx, c); err != nil {
				return err
			}
			found = append(found, standing(r.found)...)
		}
		return nil
	})
	if err != nil {
		return Result{}, err
	}
	return propose(p, by, found, r.read, everything)
}

// reader goes through sessions, one at a time.
type reader struct {
	takenBack []memory.Withdrawal // spelled by words
	read      int

	source  string
	rewound []string
	found   []finding
}

func (r *reader) conversation(tx *record.Tx, c history.Conversation) (err error) {
	r.source, r.rewound, r.found = "session "+c.ID, nil, nil
	if c.Imported != nil {
		r.rewound = c.Imported.Rewound
	}
	if c.Hooked != nil {
		r.rewound = slices.Concat(r.rewound, c.Hooked.Rewound, c.Hooked.Unsent, c.Hooked.Removed)
		err = history.Backward(tx, c.Hooked.Subject, session.KindPrompt, 0, r.prompt)
	}
	if c.Imported != nil && err == nil {
		err = history.Backward(tx, c.Imported.Subject, history.KindTurn, 0, r.turn)
	}
	return err
}

func (r *reader) prompt(e record.Event) error {
	var p session.Prompt
	err := e.Decode(&p)
	if err == nil && e.Author != record.Observed { // that would be the host's notification
		r.take(e, history.Turn{Text: p.Text, Prompt: p.ID, At: e.Time})
	}
	return err
}

func (r *reader) turn(e record.Event) error {
	var t history.Turn
	err := e.Decode(&t)
	if err == nil {
		r.take(e, t)
	}
	return err
}

// machines are the speakers of a plain conversation whose text is nobody's claim.
var machines = []string{"tool", "function", "system", "summary"}

func (r *reader) take(e record.Event, t history.Turn) {
	if r.read++; slices.Contains(r.rewound, t.Prompt) || slices.Contains(r.rewound, e.ID()) || slices.Contains(machines, strings.ToLower(t.Speaker)) {
		return
	}
	for _, c := range inTurn(t.Text, e.Author) {
		if t.Speaker == string(host.Delegator) || t.Speaker == string(host.Subagent) { // they speak of one errand
			c.needs = saidAgain
		}
		if p := c.proposal(e, t.Text, r.source, e.Author); !r.wasTakenBack(t.Text[c.Start:c.End], t.At) {
			r.found = append(r.found, finding{Proposal: p, needs: c.needs, at: t.At, stored: e.Time})
		}
	}
}

// wasTakenBack is false for what was said again afterwards.
func (r *reader) wasTakenBack(said string, at record.Time) bool {
	said = words(said)
	return slices.ContainsFunc(r.takenBack, func(gone memory.Withdrawal) bool {
		return at <= gone.Time && (strings.Contains(said, gone.Text) || strings.Contains(gone.Text, said))
	})
}

// reversalReach is how many later statements of the user are held against each one.
const reversalReach = 200

// standing leaves out what the user reversed later in the session, and keeps the order of the rest.
func standing(found []finding) (stands []finding) {
	slices.SortStableFunc(found, func(a, b finding) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.stored, b.stored)) })
	var later []prose.Gist
	for _, f := range slices.Backward(found) {
		this := prose.GistOf(f.Text)
		if !slices.ContainsFunc(later[max(len(later)-reversalReach, 0):], func(c prose.Gist) bool { return c.Reverses(this) }) {
			stands = append(stands, f)
		}
		if f.Author == record.User {
			later = append(later, this)
		}
	}
	slices.Reverse(stands)
	return stands
}
