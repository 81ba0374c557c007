package engine

import (
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
)

// checkedStep is how much transcript is worth an event that only says it was searched.
const checkedStep = 32 << 10

// followBranches learns from the transcript of forks and rewinds, which no
// hook announces. Every part of a brief does this, so that all see one state.
func (c *call) followBranches() error {
	e := c.Event
	brancher, ok := c.Host.(host.Brancher)
	ownCall := e.Moment == host.BeforeTool && e.Tool.Own
	tool := e.Moment == host.BeforeTool || e.Moment == host.AfterTool
	if !ok || e.Moment == host.Request || e.Transcript == "" || c.blocked != nil || tool && !ownCall {
		return nil
	}
	s, err := c.known()
	if err != nil {
		return err
	}
	if s == nil && e.Source == host.Fork || s != nil && s.Orphan {
		if parent := brancher.Parent(c.ctx, e.Transcript, e.Session); parent != "" {
			return c.p.Record.Write(record.Durable, func(tx *record.Tx) error { return c.inherit(tx, parent) })
		}
	}
	// The transcript lags, so a rewind shows only once the next turn is under way.
	follower, ok := c.Host.(host.Follower)
	if !ok || s == nil || s.Turn() == 0 || e.Moment == host.Prompt || e.Summary != "" {
		return nil
	}
	found := follower.Follow(c.ctx, e.Transcript, s.Checked)
	prompts, checked := found.Rewound, found.Next
	prompts = slices.DeleteFunc(prompts, func(id string) bool { return slices.Contains(s.Rewound, id) })
	if len(prompts) == 0 && (c.Part > 1 || checked-s.Checked < checkedStep) {
		return nil
	}
	return c.p.Record.Write(record.Quick, func(tx *record.Tx) error { return c.rewind(tx, prompts, checked) })
}

func (c *call) inherit(tx *record.Tx, parentID string) error {
	s, err := c.session(tx)
	if err != nil || s.Parent.Session != "" {
		return err
	}
	parent, err := session.Find(tx, parentID)
	if err != nil {
		return err
	}
	if parent == nil { // it ran before holdfast was set up, so stop looking
		return s.Observe(tx, session.KindInherit, session.Inherit{})
	}
	_, err = memory.Inherit(tx, s, parent, s.Started)
	return err
}

func (c *call) rewind(tx *record.Tx, prompts []string, checked int64) error {
	s, err := c.session(tx)
	if err != nil {
		return err
	}
	prompts = slices.DeleteFunc(prompts, func(id string) bool { return slices.Contains(s.Rewound, id) })
	if len(prompts) == 0 && checked == s.Checked {
		return nil
	}
	if err := s.Observe(tx, session.KindRewind, session.Rewind{Prompts: prompts, Checked: checked}); err != nil {
		return err
	}
	return memory.Rewind(tx, s, prompts)
}
