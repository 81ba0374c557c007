// Package session records the course of one conversation with an agent: its
// prompts, its boundaries, and what holdfast has delivered to it.
package session

import (
	"cmp"
	"errors"
	"slices"

	"github.com/holdfast/holdfast/internal/store/record"
)

// The kinds of event whose subject is a session.
const (
	KindOpen      record.Kind = "session.open"
	KindStart     record.Kind = "session.start"
	KindPrompt    record.Kind = "session.prompt"
	KindStop      record.Kind = "session.stop"
	KindInterrupt record.Kind = "session.interrupt"
	KindDequeue   record.Kind = "session.dequeue"
	KindRemove    record.Kind = "session.remove"
	KindExplain   record.Kind = "session.explain"
	KindSchedule  record.Kind = "session.schedule"
	KindCompact   record.Kind = "session.compact"
	KindSummary   record.Kind = "session.summary"
	KindDeliver   record.Kind = "session.deliver"
	KindOwe       record.Kind = "session.owe"
	KindInherit   record.Kind = "session.inherit"
	KindRewind    record.Kind = "session.rewind"
	KindNotice    record.Kind = "session.notice"
	KindTold      record.Kind = "session.told"
	KindRemind    record.Kind = "session.remind"
	KindHandoff   record.Kind = "session.handoff"
	KindBehind    record.Kind = "session.behind"
	KindEnd       record.Kind = "session.end"
)

// Session is the state of one conversation.
type Session struct {
	Subject   string `json:"subject"`
	ID        string `json:"id"` // the host's own
	Host      string `json:"host,omitempty"`
	Worktree  string `json:"worktree"`
	Folder    string `json:"folder,omitempty"`
	Ephemeral bool   `json:"ephemeral,omitempty"`

	Started record.Time `json:"started"`
	Began   record.Time `json:"began,omitempty"` // the user's first prompt
	Spoke   record.Time `json:"spoke,omitempty"` // the user's last prompt
	Active  record.Time `json:"active"`          // the last prompt, or end of a turn or of the session
	Ended   bool        `json:"ended,omitempty"`
	Cleared bool        `json:"cleared,omitempty"`

	Turns       int  `json:"turns,omitempty"` // its own, without those it inherited
	Answered    bool `json:"answered,omitempty"`
	Compactions int  `json:"compactions,omitempty"`

	// Briefed is set while a whole brief is in the model's context.
	Briefed bool `json:"briefed,omitempty"`
	// Owed lists the briefs whose boundary could not reach the model.
	Owed []Owed `json:"owed,omitempty"`
	// Standing is the event whose text goes with each request, where a host keeps none of it.
	Standing   string      `json:"standing,omitempty"`
	StandingAt record.Time `json:"standing_at,omitempty"`
	Epoch      string      `json:"epoch,omitempty"`
	// Shown has the kept items that were delivered since the last compaction, and when.
	Shown map[string]record.Time `json:"shown,omitempty"`
	// Informed is the time up to which the model knows of changes made elsewhere.
	Informed record.Time `json:"informed,omitempty"`
	// Behind takes its place once older changes have come from another machine.
	Behind record.Time `json:"behind,omitempty"`

	// Orphan marks a fork whose host has yet to name the parent.
	Orphan bool    `json:"orphan,omitempty"`
	Parent Inherit `json:"parent,omitzero"`
	After  string  `json:"after,omitempty"` // the session that was cleared to start this one
	// TakenBack has the sessions of other hosts that went on with its work for a while.
	TakenBack []Inherit `json:"taken_back,omitempty"`

	Context Context `json:"context,omitzero"`
	Summary Pending `json:"summary,omitzero"`

	Scheduled []string `json:"scheduled,omitempty"`
	Rewound   []string `json:"rewound,omitempty"`   // prompt ids
	Unsent    []string `json:"unsent,omitempty"`    // the events of queued messages that were taken back
	Removed   []string `json:"removed,omitempty"`   // the events of turns that a person took out
	Explained bool     `json:"explained,omitempty"` // a receipt has said how to forget and keep
	Checked   int64    `json:"checked,omitempty"`   // bytes of the transcript that have been followed
	Notices   []string `json:"notices,omitempty"`   // waiting for the person
}

// Turn is the number of the latest turn, counted on from the parent's.
func (s *Session) Turn() int { return s.Parent.Turns + s.Turns }

// View keeps sessions by worktree, the one that the user last spoke in first.
var View = &record.View[Session]{
	Name:    "session",
	Version: 1,
	Kinds: []record.Kind{
		KindOpen, KindStart, KindPrompt, KindStop, KindSchedule, KindCompact, KindDeliver,
		KindOwe, KindSummary, KindInherit, KindRewind, KindNotice, KindTold, KindRemind, KindHandoff, KindBehind, KindEnd,
		KindRemove, KindExplain,
	},
	Fold: fold,
	Place: func(s *Session) record.Place {
		if s.Spoke == 0 || s.Ephemeral {
			return record.Place{Scope: silentScope + s.Worktree, Name: s.ID, Rank: int64(s.Started)}
		}
		return record.Place{Scope: s.Worktree, Name: s.ID, Rank: int64(s.Spoke)}
	},
}

// silentScope, before a worktree, holds the sessions in which the user has not spoken, and ephemeral ones.
const silentScope = "silent "

// waitingLimit bounds the lists that each hook reads with the state.
const waitingLimit = 20

func fold(s *Session, e record.Event) (err error) {
	s.Subject = e.Subject
	switch e.Kind {
	case KindOpen:
		var body Identity
		err = e.Decode(&body)
		s.ID, s.Host, s.Worktree, s.Folder, s.Ephemeral = body.ID, body.Host, body.Worktree, body.Folder, body.Ephemeral
		s.Started, s.Active, s.Informed = e.Time, e.Time, e.Time
	case KindStart:
		var body Start
		err = e.Decode(&body)
		s.Ended, s.Cleared, s.After = false, false, cmp.Or(s.After, body.After)
		s.Orphan = s.Orphan || body.Fork && s.Parent.Session == ""
	case KindPrompt:
		err = s.foldPrompt(e)
	case KindStop:
		s.Answered, s.Active, err = true, e.Time, s.Context.fold(e)
	case KindRemind, KindHandoff:
		err = s.Context.fold(e)
	case KindSummary:
		var body Summary
		err = e.Decode(&body)
		if body.Agent == "" {
			s.Summary = Pending{Contradictions: body.Contradictions, Early: body.Early}
		}
	case KindSchedule:
		var body schedule
		err = e.Decode(&body)
		s.Scheduled = newest(append(s.Scheduled, body.Prompts...))
	case KindCompact:
		var body Compaction
		err = errors.Join(e.Decode(&body), s.Context.fold(e))
		s.Briefed, s.Epoch, s.Shown = false, body.Epoch, nil
		if !body.Known {
			s.Compactions++
		}
	case KindOwe:
		var body Owed
		err = e.Decode(&body)
		if e.Body != nil {
			s.Owed = newest(append(s.without(body.Agent), body))
		}
	case KindDeliver:
		err = s.foldDelivery(e)
	case KindInherit:
		err = s.foldInherit(e)
	case KindRewind:
		var body Rewind
		err = e.Decode(&body)
		s.Rewound, s.Checked = append(s.Rewound, body.Prompts...), body.Checked
		s.Unsent = append(s.Unsent, body.Unsent...)
	case KindRemove:
		var body removal
		err = e.Decode(&body)
		s.Removed = append(s.Removed, body.Events...)
	case KindExplain:
		s.Explained = true
	case KindNotice:
		var body notice
		err = e.Decode(&body)
		if body.Text != "" {
			s.Notices = newest(append(s.Notices, body.Text))
		}
	case KindBehind:
		var body behind
		err = e.Decode(&body)
		if e.Body != nil {
			s.Behind = min(body.Since, cmp.Or(s.Behind, s.Informed))
		}
	case KindTold:
		s.Notices = nil
	case KindEnd:
		var body End
		err = e.Decode(&body)
		s.Ended, s.Cleared, s.Active = true, body.Cleared, e.Time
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
		s.Turns, s.Began, s.Spoke, s.Answered = s.Turns+1, cmp.Or(s.Began, e.Time), e.Time, false
	}
	return err
}

func (s *Session) foldDelivery(e record.Event) error {
	var body Delivery
	err := e.Decode(&body)
	if body.Settles {
		s.Owed = s.without(body.Agent)
	}
	if body.Agent != "" {
		return err
	}
	for _, id := range body.Items {
		if s.Shown == nil {
			s.Shown = map[string]record.Time{}
		}
		s.Shown[id] = e.Time
	}
	if body.Reason != Contradicted && body.Reason != Related {
		s.Briefed, s.Informed, s.Behind = s.Briefed || body.Whole, e.Time, 0
	}
	if body.Whole || body.Reason == Contradicted {
		s.Summary.Contradictions = nil
	}
	if body.Standing {
		s.Standing, s.StandingAt = e.ID(), e.Time
	}
	return err
}

func (s *Session) without(agent string) []Owed {
	return slices.DeleteFunc(slices.Clone(s.Owed), func(o Owed) bool { return o.Agent == agent })
}

// OwedTo returns the brief that is owed to a subagent, or with "" to the main model.
func (s *Session) OwedTo(agent string) (Owed, bool) {
	i := slices.IndexFunc(s.Owed, func(o Owed) bool { return o.Agent == agent })
	if i < 0 {
		return Owed{}, false
	}
	return s.Owed[i], true
}

func newest[T any](list []T) []T {
	return slices.Clone(list[max(len(list)-waitingLimit, 0):])
}
