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
	FromImport  bool // its commands are not known
	Compactions int
	Context     session.Reading // the latest since the last compaction
}

// List gives up to limit sessions after skipping some, latest first, and how many there are.
func List(p *store.Project, filter history.Filter, skip, limit int) (headings []Heading, total int, err error) {
	listing, err := history.List(p, filter, skip, limit)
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
			h, err := headingOf(tx, c, l)
			if err != nil {
				return err
			}
			headings = append(headings, h)
		}
		return nil
	})
	return headings, listing.Total, err
}

func headingOf(tx *record.Tx, c history.Conversation, listed history.Listed) (h Heading, err error) {
	h.Listed, h.FromImport = listed, c.FromImport()
	if s := c.Hooked; s != nil {
		h.Worktree, h.Ended, h.Compactions, h.Context = s.Worktree, s.Ended, s.Compactions, s.Context.Last
	}
	if h.FromImport {
		h.Compactions, err = tx.Count(record.Filter{Subject: c.Imported.Subject, Kinds: []record.Kind{history.KindSummary}})
	}
	return h, err
}
