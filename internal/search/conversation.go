package search

import (
	"cmp"
	"errors"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// conversation is what the hooks and the importer together know of a session. For no session, it has no ID.
type conversation struct {
	history.Conversation
	subject string
	scopes  []string // in which something may have been withdrawn from it
	rewound []string // prompts and events
	removed []string // events

	title *string
	said  []saying // by the user, oldest first; nil until it is read
}

type saying struct {
	record.Event
	at record.Time
}

func (r *reader) conversation(subject string) (*conversation, error) {
	if c := r.sessions[subject]; c != nil {
		return c, nil
	}
	c := &conversation{subject: subject, scopes: []string{""}}
	if r.sessions[subject] = c; subject == "" {
		return c, nil
	}
	var err, importErr error
	c.Hooked, err = session.View.Get(r.tx, subject)
	if c.Imported, importErr = history.View.Get(r.tx, subject); c.Imported != nil {
		c.ID, c.rewound = cmp.Or(c.Imported.ID, subject), c.Imported.Rewound
	}
	if c.Hooked == nil { // only the hooks give a session entries
		return c, errors.Join(err, importErr)
	}
	c.ID, c.rewound, c.removed = cmp.Or(c.Hooked.ID, c.ID, subject), slices.Concat(c.rewound, c.Hooked.Rewound, c.Hooked.Unsent), c.Hooked.Removed
	lineage, err := c.Hooked.Lineage(r.tx)
	for _, stretch := range lineage {
		c.scopes = append(c.scopes, stretch.Subject)
	}
	return c, errors.Join(err, importErr)
}

// removedIn gives the words of the turns that a person took out of a session.
func (r *reader) removedIn(subject string) (turns []memory.Withdrawal, err error) {
	c, err := r.conversation(subject)
	for _, id := range c.removed {
		ref, _ := record.ParseID(id) // a damaged id finds nothing
		e, _, err := r.tx.Event(ref)
		if err != nil {
			return nil, err
		}
		if p, _ := wholeOf(r.project.Features, e); p != nil {
			turns = append(turns, memory.Withdrawal{Text: p.Text, Time: e.Time})
		}
	}
	return turns, err
}

// promptBefore is the hooks' latest at a time, or an event with no kind.
func (r *reader) promptBefore(c *conversation, at record.Time) (record.Event, error) {
	events, err := r.tx.Events(record.Filter{Subject: c.subject, Kinds: []record.Kind{session.KindPrompt}, Until: at, Newest: 1})
	if len(events) == 0 {
		return record.Event{}, err
	}
	return events[0], err
}

// cause gives the last thing of substance that the user said before an edit. After a "yes", that is the turn before.
func (r *reader) cause(edit Hit) (turn Hit, found bool, err error) {
	c, err := r.conversation(edit.session)
	if err == nil && c.said == nil {
		c.said, err = r.sayings(c)
	}
	var last *saying
	for _, s := range slices.Backward(c.said) {
		if s.at > edit.at {
			continue
		}
		p, _ := wholeOf(r.project.Features, s.Event)
		if p == nil { // it was erased, and an earlier turn is not why
			break
		}
		if last = cmp.Or(last, &s); len(prose.Terms(prose.Head(p.Text, 200))) > 2 && !capture.Read(p.Text).Routine {
			last = &s
			break
		}
	}
	if last == nil || err != nil {
		return Hit{}, false, err
	}
	p, _ := wholeOf(r.project.Features, last.Event)
	turn, err = r.judge(last.Kind, p)
	return turn, true, err
}

func (r *reader) sayings(c *conversation) ([]saying, error) {
	events, err := r.tx.Events(record.Filter{Subject: c.subject, Kinds: []record.Kind{session.KindPrompt, history.KindTurn}})
	said := []saying{}
	for _, e := range events {
		var body struct {
			At                record.Time
			Speaker, Question string
		}
		if e.Author == record.Agent || e.Decode(&body) != nil || body.Question != "" || e.Author != record.User && body.Speaker != "user" {
			continue
		}
		at := cmp.Or(body.At, e.Time)
		if e.Body == nil && e.Kind == history.KindTurn && len(said) > 0 { // its time went with its text
			at = said[len(said)-1].at
		}
		said = append(said, saying{e, at})
	}
	slices.SortStableFunc(said, func(a, b saying) int { return cmp.Compare(a.at, b.at) })
	return said, err
}

// place gives each hit its session's title and its turn there.
func (r *reader) place(hits []Hit) (err error) {
	r.query = query{}
	for i := range hits {
		h := &hits[i]
		c := r.sessions[h.session]
		if c == nil || c.ID == "" {
			continue
		}
		if c.title == nil {
			title, err := r.title(c)
			if c.title = &title; err != nil {
				return err
			}
		}
		if h.Title = *c.title; h.Kind == Turn && h.Ref != h.ID {
			h.Turn = h.Ref
		}
		if h.Kind == Turn || c.Hooked == nil || h.Rung == store.Proposed {
			continue
		}
		if h.turn == 0 {
			var prompt session.Prompt
			e, err := r.promptBefore(c, h.at)
			if err != nil {
				return err
			}
			_ = e.Decode(&prompt) // without one, the hit has no turn
			h.turn = prompt.Turn
		}
		if h.turn > 0 {
			h.Turn = (&session.Turn{Number: h.turn + c.Hooked.Parent.Turns}).Name()
		}
	}
	return nil
}

// title is empty where it would repeat what is no longer current.
func (r *reader) title(c *conversation) (string, error) {
	title, err := c.Title(r.tx)
	p := piece{store.Piece{Text: title, Status: store.Current}}
	if r.withdraw(&p, r.unkept); err == nil && c.FromImport() {
		err = r.takenBack(c, &p)
	}
	if p.Status != store.Current {
		return "", err
	}
	return p.Text, err
}
