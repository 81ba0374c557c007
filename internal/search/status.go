package search

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Status is [Current], or says why not: a [facts.Status], a [memory.Reason] or [Withdrawn].
type Status string

// The statuses that search gives by itself.
const (
	Current           = Status(facts.Current)
	Superseded        = Status(facts.Superseded)
	Withdrawn  Status = "withdrawn" // the sentence that matches was forgotten, reversed or replaced since
	hidden     Status = "hidden"    // not even history
)

// reader turns candidates into hits. It asks the views, so the index need not know what is current.
type reader struct {
	tx       *record.Tx
	settings store.Settings
	request  Request
	query    query

	sessions  map[string]conversation
	withdrawn map[string][]memory.Withdrawal // by session, and under "" for the project
	unkept    []memory.Withdrawal            // facts that match the query and are no longer current
}

func (r *reader) read(c *candidate) (Hit, error) {
	e, err := r.tx.At(c.position)
	if err != nil {
		return Hit{}, err
	}
	pieces, err := piecesOf(e)
	if err != nil || c.part < 0 || c.part >= int64(len(pieces)) {
		return Hit{Status: hidden}, err
	}
	p := &pieces[c.part]
	if p.Teammate, err = r.tx.Attribute(p.Event, &p.Author); err != nil {
		return Hit{}, err
	}
	switch {
	case p.Rung == Kept:
		err = r.kept(p)
	case p.Kind == Entry:
		err = r.entry(p)
	case p.Kind == Prompt || p.Kind == Turn:
		err = r.spoken(p, e.Subject)
	case p.Kind == Passage:
		err = r.passage(p)
	case p.Kind == Packet || p.Kind == Signal:
		err = r.packet(p, e)
	}
	if p.Rung != Kept {
		r.withdraw(p, r.unkept)
	}
	p.Text, p.Time, p.Speaker = strings.TrimSpace(p.Text), p.at.RFC3339(), p.speaker
	return p.Hit, err
}

func (r *reader) kept(p *piece) error {
	it, err := facts.View.Get(r.tx, p.ID)
	if it == nil || it.Removal.Status == facts.Erased {
		p.Status = hidden
		return err
	}
	p.Status = Status(it.StatusAt(time.Now()))
	if it.Event != p.Event {
		p.Status = Superseded
	}
	// What a fact was made from must not bring it back. A word or two could be part of anything.
	ended := p.Status != Current && (!it.Current() || !strings.Contains(it.Text, p.Text))
	if ended && it.Form != facts.Page && len(strings.Fields(p.Text)) > 2 {
		r.unkept = append(r.unkept, memory.Withdrawal{Text: p.Text, Time: it.Time})
	}
	return nil
}

func (r *reader) entry(p *piece) error {
	e, err := memory.View.Get(r.tx, p.ID)
	if e == nil || e.Retired.Reason == memory.Erased || e.Retired.Reason == memory.Moved {
		p.Status = hidden
		return err
	}
	outranked, err := memory.Outranked(r.tx, e)
	if err != nil {
		return err
	}
	p.Status = cmp.Or(Status(e.Retired.Reason), Current)
	if e.Event != p.Event || outranked {
		p.Status = Superseded
	}
	if !e.Persisted() {
		c, err := r.conversation(e.Session)
		p.Source = c.name
		return err
	}
	p.Source = "the project"
	if r.request.Model && e.Unreviewed() {
		caller, err := session.Find(r.tx, r.request.Session)
		if len(memory.Deliverable([]*memory.Entry{e}, caller, r.settings)) == 0 {
			p.Status = hidden
		}
		return err
	}
	return nil
}

// conversation is what the hooks and the importer together know of a session.
type conversation struct {
	name    string
	rewound []string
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
	r.sessions[subject] = conversation{"session " + cmp.Or(live.ID, imported.ID, subject), slices.Concat(live.Rewound, imported.Rewound)}
	return r.sessions[subject], errors.Join(err, importErr)
}

func (r *reader) spoken(p *piece, subject string) error {
	c, err := r.conversation(subject)
	if err != nil {
		return err
	}
	p.Source = c.name
	if p.promptID != "" && slices.Contains(c.rewound, p.promptID) {
		p.Status = Status(memory.Rewound)
	}
	for _, scope := range []string{"", subject} {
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
		if p.Status != Current || w.Time < p.at {
			continue
		}
		if rest := w.Mark(p.Text, "[…]"); rest != p.Text && r.query.count(w.Text) >= max(r.query.count(rest), 1) {
			p.Status = Withdrawn
		} else {
			p.Text = rest
		}
	}
}

func (r *reader) passage(p *piece) error {
	s, err := evidence.View.Get(r.tx, p.ID)
	if s == nil || s.Digest == "" {
		p.Status = hidden
		return err
	}
	p.Source, p.Ref = s.Path, fmt.Sprint(s.Path, ":", p.Line)
	latest, err := evidence.View.In(r.tx, s.Path, 1)
	if len(latest) > 0 && latest[0].ID != s.ID {
		p.Status = Superseded
	}
	return err
}

func (r *reader) packet(p *piece, e record.Event) error {
	packet, err := work.PacketView.Get(r.tx, e.Subject)
	if packet == nil {
		p.Status = hidden
		return err
	}
	p.Source = cmp.Or(p.Source, fmt.Sprintf("packet %s, %s", packet.ID, packet.State()))
	stands := slices.ContainsFunc(packet.Current(), func(s work.SaidSignal) bool { return s.Event == p.Event })
	if e.Kind == work.KindSignal && !stands || e.Kind == work.KindReturn && packet.Returned.Event != p.Event {
		p.Status = Superseded
	}
	return nil
}
