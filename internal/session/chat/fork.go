package chat

import (
	"time"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// followsTranscript reports whether this is a moment to look into the transcript. Tool calls are too many, apart from our own.
func (c *Chat) followsTranscript() bool {
	e := c.Event
	tool := e.Moment == host.BeforeTool && !e.Tool.Own || e.Moment == host.AfterTool
	return e.Transcript != "" && e.Moment != host.Request && !tool
}

// FollowFork learns from the transcript which session this one was forked from.
// Every part of a brief does this, so that all see one state.
func (c *Chat) FollowFork() error {
	e := c.Event
	brancher, ok := c.Host.(host.Brancher)
	if !ok || !c.followsTranscript() {
		return nil
	}
	s, err := c.known()
	if orphan := s == nil && e.Source == host.Fork || s != nil && s.Orphan; err != nil || !orphan {
		return err
	}
	parent, parted := brancher.Parent(c.Ctx, e)
	if parent == "" {
		return nil
	}
	return c.Project.Record.Write(record.Durable, func(tx *record.Tx) error { return c.inherit(tx, parent, parted) })
}

func (c *Chat) inherit(tx *record.Tx, parentID string, parted time.Time) error {
	s, err := c.Session(tx)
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
	until := s.Started
	if !parted.IsZero() {
		until = min(until, record.Time(parted.UnixMicro()))
	}
	_, err = memory.Inherit(tx, s, parent, until)
	return err
}
