package brief

import (
	"cmp"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Ask is a request for a brief.
type Ask struct {
	Session string // whose; if empty, the caller's, or the one that it would go on from
	Caller  string // the session that asks, if any
	Packet  string // only this packet, in full
	Budget  int    // in characters; if zero, the room of a boundary
}

// Resumed is a brief that was asked for.
type Resumed struct {
	Text    string      `json:"text"`
	Session string      `json:"session"`
	Events  int64       `json:"events"`
	Head    record.Hash `json:"head"`
}

// Resume gives a brief in one text. It changes nothing.
func Resume(p *store.Project, ask Ask) (r Resumed, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		b, err := r.compose(tx, p, ask)
		if err != nil {
			return err
		}
		head, err := tx.Head()
		b.Sign(head)
		r.Text, r.Events, r.Head = b.Whole(cmp.Or(ask.Budget, UsualRoom.Parts*UsualRoom.Size)), head.Events, head.Hash
		return err
	})
	return r, err
}

func (r *Resumed) compose(tx *record.Tx, p *store.Project, ask Ask) (*Brief, error) {
	if ask.Packet != "" {
		return forPacket(tx, p, ask.Packet)
	}
	whose, err := ask.whose(tx, p.Place)
	switch {
	case err != nil:
		return nil, err
	case len(whose.Sessions) == 0:
		return ForSession(tx, p, nil)
	case !whose.Sure:
		return OfChoices(tx, whose.Sessions)
	}
	r.Session = whose.Sessions[0].ID
	b, err := ForSession(tx, p, whose.Sessions[0])
	if err == nil && b.plan.Restored && ask.Caller != r.Session { // its host gives it to that session alone
		b.addPlanText()
	}
	return b, err
}

func (ask Ask) whose(tx *record.Tx, place store.Place) (Before, error) {
	if ask.Session != "" {
		s, err := session.MustFind(tx, ask.Session)
		return Before{[]*session.Session{s}, true}, err
	}
	if ask.Caller == "" { // a person only reads, and sees whose it is
		latest, err := Predecessors(tx, place, "")
		latest.Sure = true
		return latest, err
	}
	s, err := session.Find(tx, ask.Caller)
	if err != nil {
		return Before{}, err
	}
	// A session that is on its first prompt and holds nothing has nothing of its own to resume.
	own := s != nil && (s.Turn() > 1 || s.Compactions > 0)
	if s != nil && !own {
		if own, err = memory.Any(tx, s); err != nil {
			return Before{}, err
		}
	}
	if !own {
		if before, err := Adoptable(tx, place, s); err != nil || len(before.Sessions) > 0 || s == nil {
			return before, err
		}
	}
	return Before{[]*session.Session{s}, true}, nil
}

func forPacket(tx *record.Tx, p *store.Project, id string) (*Brief, error) {
	packet, err := work.Find(tx, p.Place, id)
	if err != nil {
		return nil, err
	}
	b := &Brief{opening: briefOpening}
	b.addPacket(packet, len(packet.Signals))
	b.addClaims(packet)
	if packet.Worktree != p.Worktree {
		return b, nil
	}
	seen, err := work.Look(tx, p.Place, work.Span{After: packet.Opened.Time})
	b.addObserved(work.Standing{Open: []*work.Packet{packet}, Seen: seen})
	b.addKeyFiles(seen.Files)
	return b, err
}
