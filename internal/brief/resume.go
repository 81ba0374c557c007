package brief

import (
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
)

// Resumed is a brief that was asked for.
type Resumed struct {
	Text    string      `json:"text"`
	Session string      `json:"session"`
	Events  int64       `json:"events"`
	Head    record.Hash `json:"head"`
}

// Resume gives the brief of a session in one text of at most budget characters.
// With no id it takes this worktree's latest, and with no budget the room of a boundary.
func Resume(p *project.Project, id string, budget int) (r Resumed, err error) {
	if budget == 0 {
		budget = UsualRoom.Parts * UsualRoom.Size
	}
	err = p.Record.Read(func(tx *record.Tx) error {
		var s *session.Session
		if id != "" {
			s, err = session.MustFind(tx, id)
		} else {
			s, err = session.Latest(tx, p.Worktree)
		}
		if err != nil {
			return err
		}
		var b *Brief
		if s == nil {
			b, err = ForNewSession(tx, p, nil, nil)
		} else {
			r.Session = s.ID
			b, err = ForSession(tx, p, s)
		}
		if err != nil {
			return err
		}
		head, err := tx.Head()
		b.Sign(head)
		r.Text, r.Events, r.Head = b.Whole(budget), head.Events, head.Hash
		return err
	})
	return r, err
}
