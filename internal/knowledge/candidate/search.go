package candidate

import (
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// searchText reads a [Proposal], or the [Edit] of one.
func searchText(e record.Event, p *store.Piece) error {
	var body Proposal
	err := e.Decode(&body)
	p.Kind, p.Rung, p.ID, p.Text, p.Name = "candidate", store.Proposed, e.Subject, body.Text, body.Title
	p.Noun = "proposal"
	p.Echoes, p.Long = true, len(p.Text) > store.LongTurn
	return err
}

// stands shows a candidate to a person alone. One that was promoted is found as what it became.
func stands(tx *record.Tx, asker store.Asker, p *store.Piece) error {
	c, err := View.Get(tx, p.Subject)
	if c == nil || asker.Model || c.State == Erased || c.State == Promoted && c.Event == p.Event && len(c.Promotions) > 0 && c.Promotions[0].To != Instructions {
		p.Status = store.Hidden
		return err
	}
	if p.Author, p.Source = c.Author, c.Source; len(c.Evidence) > 0 {
		p.Session = c.Evidence[0].Subject
	}
	if c.Event != p.Event {
		p.Status = store.Superseded
	} else if c.State == Rejected || c.State == Withdrawn {
		p.Status = store.Status(c.State)
	}
	winner, err := c.Outvoted(tx)
	if winner != nil {
		p.Status = store.Superseded
	}
	return err
}

// Outvoted gives the entry that another machine has put in the place of the one that the candidate came from, or nil.
func (c *Candidate) Outvoted(tx *record.Tx) (*memory.Entry, error) {
	if len(c.Evidence) == 0 || c.Ended() {
		return nil, nil
	}
	e, err := memory.View.Get(tx, c.Evidence[0].Subject)
	if e == nil || !e.Shared || !e.InForce() {
		return nil, err
	}
	winner, err := memory.Find(tx, nil, e.Key)
	if winner == nil || c.Says(winner.Value) {
		return nil, err
	}
	return winner, err
}

func searchReason(e record.Event, p *store.Piece) error {
	var body Review
	err := e.Decode(&body)
	p.Kind, p.Text, p.Source = "review", body.Reason, "why "+e.Subject+" was "+string(body.Decision)
	return err
}
