// Package session records the course of one conversation with an agent: its
// prompts, its boundaries, and what holdfast has delivered to it.
package session

import (
	"slices"

	"github.com/holdfast/holdfast/internal/record"
)

// The kinds of event whose subject is a session.
const (
	KindOpen     record.Kind = "session.open"
	KindStart    record.Kind = "session.start"
	KindPrompt   record.Kind = "session.prompt"
	KindStop     record.Kind = "session.stop"
	KindSchedule record.Kind = "session.schedule"
	KindCompact  record.Kind = "session.compact"
	KindSummary  record.Kind = "session.summary"
	KindDeliver  record.Kind = "session.deliver"
	KindInherit  record.Kind = "session.inherit"
	KindRewind   record.Kind = "session.rewind"
	KindNotice   record.Kind = "session.notice"
	KindTold     record.Kind = "session.told"
	KindEnd      record.Kind = "session.end"
)

// Session is the state of one conversation.
type Session struct {
	Subject  string `json:"subject"`
	ID       string `json:"id"` // the host's own
	Host     string `json:"host,omitempty"`
	Worktree string `json:"worktree"`

	Started record.Time `json:"started"`
	Spoke   record.Time `json:"spoke,omitempty"` // the user's last prompt
	Active  record.Time `json:"active"`          // the last prompt or end of a turn
	Ended   bool        `json:"ended,omitempty"`
	Cleared bool        `json:"cleared,omitempty"`

	Turns       int  `json:"turns,omitempty"` // its own, without those it inherited
	Answered    bool `json:"answered,omitempty"`
	Compactions int  `json:"compactions,omitempty"`

	// Briefed is set while a whole brief is in the model's context.
	Briefed bool `json:"briefed,omitempty"`
	// Informed is the time up to which the model knows of changes made elsewhere.
	Informed record.Time `json:"informed,omitempty"`

	// Orphan marks a fork whose host has yet to name the parent.
	Orphan bool    `json:"orphan,omitempty"`
	Parent Inherit `json:"parent,omitzero"`

	Scheduled []string `json:"scheduled,omitempty"`
	Rewound   []string `json:"rewound,omitempty"` // prompt ids
	Checked   int64    `json:"checked,omitempty"` // bytes of the transcript searched for rewinds
	Notices   []string `json:"notices,omitempty"` // waiting for the person
}

// Turn is the number of the latest turn, counted on from the parent's.
func (s *Session) Turn() int { return s.Parent.Turns + s.Turns }

// View keeps sessions by worktree, the one that the user last spoke in first.
var View = &record.View[Session]{
	Name: "session",
	Kinds: []record.Kind{
		KindOpen, KindStart, KindPrompt, KindStop, KindSchedule, KindCompact, KindDeliver,
		KindInherit, KindRewind, KindNotice, KindTold, KindEnd,
	},
	Fold: fold,
	Place: func(s *Session) record.Place {
		return record.Place{Scope: s.Worktree, Name: s.ID, Rank: int64(s.Spoke)}
	},
}

// waitingLimit bounds the lists that each hook reads with the state.
const waitingLimit = 20

func fold(s *Session, e record.Event) (err error) {
	s.Subject = e.Subject
	switch e.Kind {
	case KindOpen:
		var body Identity
		err = e.Decode(&body)
		s.ID, s.Host, s.Worktree = body.ID, body.Host, body.Worktree
		s.Started, s.Active, s.Informed = e.Time, e.Time, e.Time
	case KindStart:
		var body Start
		err = e.Decode(&body)
		s.Ended, s.Cleared = false, false
		s.Orphan = s.Orphan || body.Fork && s.Parent.Session == ""
	case KindPrompt:
		err = s.foldPrompt(e)
	case KindStop:
		s.Answered, s.Active = true, e.Time
	case KindSchedule:
		var body schedule
		err = e.Decode(&body)
		s.Scheduled = newest(append(s.Scheduled, body.Prompts...))
	case KindCompact:
		s.Compactions, s.Briefed = s.Compactions+1, false
	case KindDeliver:
		var body Delivery
		if err = e.Decode(&body); body.Agent == "" {
			s.Briefed, s.Informed = s.Briefed || body.Whole, e.Time
		}
	case KindInherit:
		s.Orphan, err = false, e.Decode(&s.Parent)
	case KindRewind:
		var body Rewind
		err = e.Decode(&body)
		s.Rewound, s.Checked = append(s.Rewound, body.Prompts...), body.Checked
	case KindNotice:
		var body notice
		if err = e.Decode(&body); body.Text != "" {
			s.Notices = newest(append(s.Notices, body.Text))
		}
	case KindTold:
		s.Notices = nil
	case KindEnd:
		var body End
		err = e.Decode(&body)
		s.Ended, s.Cleared = true, body.Cleared
	}
	return err
}

func (s *Session) foldPrompt(e record.Event) error {
	var body struct{ Host, Question string }
	err := e.Decode(&body)
	s.Active, s.Ended = e.Time, false
	if s.Host == "" {
		s.Host = body.Host
	}
	if e.Author == record.User && body.Question == "" {
		s.Turns, s.Spoke, s.Answered = s.Turns+1, e.Time, false
	}
	return err
}

func newest(list []string) []string {
	return slices.Clone(list[max(len(list)-waitingLimit, 0):])
}
