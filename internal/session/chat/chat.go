// Package chat is holdfast's part in a running session: it takes down what the person
// says, and decides which brief the model is due.
//
// A [Chat] lasts for one event. What goes in is in hear.go, take.go and follow.go;
// what goes out is in compose.go, owed.go and inform.go.
package chat

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Chat is a session at one event.
type Chat struct {
	Project *store.Project
	Ctx     context.Context
	Host    host.Host // nil for an event from the spool, which has nobody to answer
	Event   host.Event
	Part    int // from 1; the later parts only carry the rest of a long brief
	Said    Speech

	// Set by ReadAhead.
	heard func() *Utterance
	used  func() host.Usage
}

// Speech is what there is to say so far.
type Speech struct {
	Context   []string // to the model
	Notices   []string // to the person
	Denial    string
	Ask       bool               // the denial is a question for the person
	Settled   bool               // the context has a brief that was owed
	Reactions []store.EntryEvent // to the user's own commands
}

// Reply is the speech as a host takes it.
func (s Speech) Reply() host.Reply {
	lines := make([]string, len(s.Notices))
	for i, notice := range s.Notices {
		lines[i] = brief.Voice + prose.Line(prose.Printable(notice), 1000)
	}
	return host.Reply{Context: strings.Join(s.Context, "\n"), Notice: strings.Join(lines, "\n"), Denial: s.Denial, Ask: s.Ask}
}

// reader names the subagent that this hook speaks to, or is empty for the main model.
func (c *Chat) reader() string {
	if c.InSubagent() {
		return cmp.Or(c.Event.Agent, "subagent")
	}
	return ""
}

// InSubagent reports whether the event is a subagent's.
func (c *Chat) InSubagent() bool {
	return c.Event.Agent != "" || c.Event.Moment == host.SubagentStart
}

// Session finds the event's session, or opens it.
func (c *Chat) Session(tx *record.Tx) (*session.Session, error) {
	return session.Ensure(tx, session.Identity{
		ID: c.Event.Session, Host: c.Event.Host, Worktree: c.Project.Worktree, Folder: c.Project.Subfolder(), Ephemeral: c.Event.Ephemeral,
	})
}

// known returns the event's session as the record has it, or nil.
func (c *Chat) known() (s *session.Session, err error) {
	if !c.Project.Record.Exists() {
		return nil, nil
	}
	err = c.Project.Record.Read(func(tx *record.Tx) error {
		s, err = session.Find(tx, c.Event.Session)
		return err
	})
	return s, err
}

// Tell adds a line for the person.
func (c *Chat) Tell(format string, args ...any) {
	c.Said.Notices = append(c.Said.Notices, fmt.Sprintf(format, args...))
}

// PassNotices shows the lines that were waiting for the person, or where this
// hook cannot reach them, leaves its own for the next one.
func (c *Chat) PassNotices(tx *record.Tx, s *session.Session) error {
	if c.Event.ReachesPerson {
		waiting, err := s.TakeNotices(tx)
		c.Said.Notices = append(waiting, c.Said.Notices...)
		return err
	}
	for _, line := range c.Said.Notices {
		if err := s.Notify(tx, line); err != nil {
			return err
		}
	}
	c.Said.Notices = nil
	return nil
}
