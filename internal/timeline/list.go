package timeline

import (
	"errors"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/history"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/text"
)

// Heading says which session a timeline is of.
type Heading struct {
	history.Listed
	Title       string // the first words of its first prompt; empty if there is none, or it was erased
	Worktree    string
	Ended       bool
	Compactions int
	Context     session.Reading // the latest since the last compaction
}

// List gives up to limit sessions after skipping some, latest first, and how many there are.
func List(p *project.Project, skip, limit int) (headings []Heading, total int, err error) {
	listing, err := history.List(p, 0)
	if err != nil {
		return nil, 0, err
	}
	listed := listing.Sessions[min(skip, listing.Total):min(skip+limit, listing.Total)]
	err = p.Record.Read(func(tx *record.Tx) error {
		for _, l := range listed {
			c, err := find(tx, l.ID)
			if errors.Is(err, session.ErrUnknown) { // its id was erased
				headings = append(headings, Heading{Listed: l})
				continue
			} else if err != nil {
				return err
			}
			h, err := headingOf(tx, c)
			if err != nil {
				return err
			}
			headings = append(headings, h)
		}
		return nil
	})
	return headings, listing.Total, err
}

// openersRead is how far a session is searched for words of the user to name it by.
const openersRead = 5

func headingOf(tx *record.Tx, c history.Conversation) (h Heading, err error) {
	if h.Listed, err = c.Listed(tx); err != nil {
		return h, err
	}
	var first record.Filter
	if s := c.Hooked; s != nil {
		h.Worktree, h.Ended, h.Compactions, h.Context = s.Worktree, s.Ended, s.Compactions, s.Context.Last
		first = record.Filter{Subject: s.Subject, Kinds: []record.Kind{session.KindPrompt}, Oldest: openersRead}
	}
	if fromImport(c) {
		first = record.Filter{Subject: c.Imported.Subject, Kinds: []record.Kind{history.KindTurn}, Oldest: openersRead}
	}
	events, err := tx.Events(first)
	events = slices.DeleteFunc(events, func(e record.Event) bool { return e.Body == nil })
	if len(events) == 0 {
		return h, err
	}
	var body struct{ Text string }
	err = events[max(slices.IndexFunc(events, func(e record.Event) bool { return e.Author == record.User }), 0)].Decode(&body)
	h.Title = titleOf(body.Text)
	return h, err
}

// titleOf is a text's first sentence, or as many as it takes to say something.
func titleOf(s string) string {
	const shortest, longest = 24, 100
	s = text.Line(s, longest)
	for i := shortest; i < len(s); i++ {
		if s[i] == ' ' && strings.ContainsAny(s[i-1:i], ".?!") {
			return strings.TrimSuffix(s[:i], ".")
		}
	}
	return strings.TrimSuffix(s, ".")
}
