package timeline

import (
	"errors"

	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Heading says which session a timeline is of.
type Heading struct {
	history.Listed
	Worktree    string
	Ended       bool
	Compactions int
	Context     session.Reading // the latest since the last compaction
}

// List gives up to limit sessions after skipping some, latest first, and how many there are.
func List(p *store.Project, skip, limit int) (headings []Heading, total int, err error) {
	listing, err := history.List(p, skip, limit)
	if err != nil {
		return nil, 0, err
	}
	err = p.Record.Read(func(tx *record.Tx) error {
		for _, l := range listing.Sessions {
			c, err := find(tx, l.ID)
			if errors.Is(err, session.ErrUnknown) { // its id was erased
				headings = append(headings, Heading{Listed: l})
				continue
			} else if err != nil {
				return err
			}
			headings = append(headings, headingOf(c, l))
		}
		return nil
	})
	return headings, listing.Total, err
}

func headingOf(c history.Conversation, listed history.Listed) Heading {
	h := Heading{Listed: listed}
	if s := c.Hooked; s != nil {
		h.Worktree, h.Ended, h.Compactions, h.Context = s.Worktree, s.Ended, s.Compactions, s.Context.Last
	}
	return h
}
