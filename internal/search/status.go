package search

import (
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// withdrawn means that the sentence that matches was forgotten, reversed or replaced since.
const withdrawn store.Status = "withdrawn"

// omitted stands where such a sentence was.
const omitted = "[…]"

// reader turns candidates into hits. It asks the views, so the index need not know what is current.
type reader struct {
	tx      *record.Tx
	project *store.Project
	request Request
	query   query

	sessions  map[string]*conversation
	withdrawn map[string][]memory.Withdrawal // by session, and under "" for the project
	silenced  map[string][]echo              // the same, for an agent's words
	unkept    []memory.Withdrawal            // facts that match the query and are no longer current
	marks     map[string]string              // of what disagrees; nil until needed
	explained map[string]bool                // the files for whose edits the turns are given
}

func newReader(tx *record.Tx, p *store.Project, request Request) *reader {
	return &reader{
		tx: tx, project: p, request: request, sessions: map[string]*conversation{},
		withdrawn: map[string][]memory.Withdrawal{}, silenced: map[string][]echo{}, explained: map[string]bool{},
	}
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
	hit, err := r.judge(e.Kind, &pieces[c.part])
	hit.Part = int(c.part) + 1
	return hit, err
}

// judge gives a piece as it stands now.
func (r *reader) judge(name record.Kind, p *piece) (Hit, error) {
	teammate, err := r.tx.Attribute(p.Event, &p.Author)
	if _, kind := r.project.Features.Of(name); err == nil && kind.Stands != nil {
		err = kind.Stands(r.tx, store.Asker{Settings: r.project.Settings, Model: r.request.Model, Session: r.request.Session}, &p.Piece)
	}
	if err != nil {
		return Hit{}, err
	}
	c, err := r.conversation(p.Session)
	if err == nil && p.Spoken {
		err = r.takenBack(c, p)
	}
	if err == nil && p.Echoes {
		err = r.silence(c, p)
	}
	if p.Ended != 0 {
		r.unkept = append(r.unkept, memory.Withdrawal{Text: p.Text, Time: p.Ended})
	} else if p.Rung != store.Kept {
		r.withdraw(p, r.unkept)
	}
	hit := p.hit(teammate)
	if hit.Session = c.ID; c.ID != "" && (p.Spoken || p.Rung == store.Held) {
		hit.Source = "session " + c.ID
	}
	if err == nil && p.Status == store.Current && (p.Rung == store.Kept && !p.Long || p.Rung == store.Held && p.Session == "") {
		if r.marks == nil {
			r.marks, err = r.project.Features.Marks(r.tx)
		}
		hit.Disputed = r.marks[p.Subject]
	}
	return hit, err
}

// takenBack marks what was said in a session and then rewound or forgotten.
func (r *reader) takenBack(c *conversation, p *piece) (err error) {
	removed := slices.Contains(c.removed, p.Event)
	if Kind(p.Kind) == Reply && len(c.removed) > 0 { // it is likely to repeat the words of its prompt
		var prompt record.Event
		prompt, err = r.promptBefore(c, p.At)
		removed = slices.Contains(c.removed, prompt.ID())
	}
	if p.Prompt != "" && slices.Contains(c.rewound, p.Prompt) || slices.Contains(c.rewound, p.Event) {
		p.Status = store.Status(memory.Rewound)
	} else if removed {
		p.Status = withdrawn
	}
	for _, scope := range c.scopes {
		if err == nil {
			var gone []memory.Withdrawal
			gone, err = r.withdrawnIn(scope)
			r.withdraw(p, gone)
		}
	}
	return err
}

func (r *reader) withdrawnIn(scope string) (_ []memory.Withdrawal, err error) {
	if _, known := r.withdrawn[scope]; !known {
		r.withdrawn[scope], err = memory.WithdrawnIn(r.tx, scope)
	}
	return r.withdrawn[scope], err
}

// withdraw takes sentences out of a piece that was said before they were withdrawn.
func (r *reader) withdraw(p *piece, withdrawals []memory.Withdrawal) {
	for _, w := range withdrawals {
		if p.Status == store.Current && w.Time >= p.At {
			r.leave(p, w.Mark(p.Text, omitted), w.Text)
		}
	}
}

// leave keeps the rest of a piece. If the query was after what is gone, or nothing is left, the piece is history instead.
func (r *reader) leave(p *piece, rest, gone string) {
	if rest == p.Text {
		return
	}
	if sought := r.query.count(gone); sought > 0 && sought >= r.query.count(rest) || len(prose.Terms(rest)) == 0 {
		p.Status = withdrawn
	} else {
		p.Text = rest
	}
}
