package search

import (
	"cmp"
	"errors"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// withdrawn means that the sentence that matches was forgotten, reversed or replaced since.
const withdrawn store.Status = "withdrawn"

// reader turns candidates into hits. It asks the views, so the index need not know what is current.
type reader struct {
	tx      *record.Tx
	project *store.Project
	request Request
	query   query

	sessions  map[string]conversation
	withdrawn map[string][]memory.Withdrawal // by session, and under "" for the project
	unkept    []memory.Withdrawal            // facts that match the query and are no longer current
}

func (r *reader) read(c *candidate) (Hit, error) {
	e, err := r.tx.At(c.position)
	if err != nil {
		return Hit{}, err
	}
	pieces, err := piecesOf(r.project.Features, e)
	if err != nil || c.part < 0 || c.part >= int64(len(pieces)) {
		return Hit{Status: store.Hidden}, err
	}
	p := &pieces[c.part]
	teammate, err := r.tx.Attribute(p.Event, &p.Author)
	if _, kind := r.project.Features.Of(e.Kind); err == nil && kind.Stands != nil {
		err = kind.Stands(r.tx, store.Asker{Settings: r.project.Settings, Model: r.request.Model, Session: r.request.Session}, &p.Piece)
	}
	if err == nil && p.Session != "" {
		err = r.inSession(p)
	}
	if p.Ended != 0 {
		r.unkept = append(r.unkept, memory.Withdrawal{Text: p.Text, Time: p.Ended})
	} else if p.Rung != store.Kept {
		r.withdraw(p, r.unkept)
	}
	return p.hit(teammate), err
}

// conversation is what the hooks and the importer together know of a session.
type conversation struct {
	name    string
	rewound []string // prompts and events
	removed []string // events
}

func (r *reader) conversation(subject string) (conversation, error) {
	if c, known := r.sessions[subject]; known {
		return c, nil
	}
	live, err := session.View.Get(r.tx, subject)
	imported, importErr := history.View.Get(r.tx, subject)
	if live == nil { // only the hooks give a session entries
		r.withdrawn[subject] = nil
	}
	live, imported = cmp.Or(live, &session.Session{}), cmp.Or(imported, &history.Session{})
	r.sessions[subject] = conversation{"session " + cmp.Or(live.ID, imported.ID, subject), slices.Concat(live.Rewound, live.Unsent, imported.Rewound), live.Removed}
	return r.sessions[subject], errors.Join(err, importErr)
}

// inSession names the session of a piece, and marks what was said there and taken back.
func (r *reader) inSession(p *piece) error {
	c, err := r.conversation(p.Session)
	if p.Source = c.name; err != nil || !p.Spoken {
		return err
	}
	if p.Prompt != "" && slices.Contains(c.rewound, p.Prompt) || slices.Contains(c.rewound, p.Event) {
		p.Status = store.Status(memory.Rewound)
	} else if slices.Contains(c.removed, p.Event) {
		p.Status = withdrawn
	}
	for _, scope := range []string{"", p.Session} {
		if _, known := r.withdrawn[scope]; !known {
			if r.withdrawn[scope], err = memory.WithdrawnIn(r.tx, scope); err != nil {
				return err
			}
		}
		r.withdraw(p, r.withdrawn[scope])
	}
	return nil
}

// withdraw takes sentences out of a piece that was said before they were
// withdrawn. If the query was after one of them, the piece is history instead.
func (r *reader) withdraw(p *piece, withdrawals []memory.Withdrawal) {
	for _, w := range withdrawals {
		if p.Status != store.Current || w.Time < p.At {
			continue
		}
		if rest := w.Mark(p.Text, "[…]"); rest != p.Text && r.query.count(w.Text) >= max(r.query.count(rest), 1) {
			p.Status = withdrawn
		} else {
			p.Text = rest
		}
	}
}
