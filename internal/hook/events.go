package hook

import (
	"errors"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store"
)

// handler is the list of events: what each writes, and what it answers.
func (c *handling) handler() (handle func() error) {
	switch c.Event.Moment {
	case host.Start, host.SubagentStart: // writes the boundary; answers with the brief
		handle = c.boundary
	case host.Prompt: // writes the turn and its rules; answers with an owed brief, changes and related facts
		handle = c.prompt
	case host.Opening: // answers for a prompt that another hook has written
		handle = c.opening
	case host.Request: // answers with the standing brief, where a host keeps nothing of ours
		handle = c.request
	case host.BeforeTool: // answers with a denial; writes only if a rule matches
		handle = c.beforeTool
	case host.AfterTool, host.SubagentStop: // writes the work and menu answers; answers with an owed brief or a reminder
		handle = c.afterTool
	case host.BeforeCompact: // writes a hand-off mark and the text after /compact
		handle = c.beforeCompact
	case host.Summarized, host.AfterCompact: // writes the summary and what it gets wrong
		handle = c.summary
	case host.Stop: // writes the agent's last reply
		handle = c.stop
	case host.End: // writes the end
		handle = c.end
	}
	return handle
}

// run does the event's duty.
func (c *handling) run() error {
	handle := c.handler()
	if boundary := c.Event.Moment == host.Start || c.Event.Moment == host.SubagentStart; handle == nil || c.Part > 1 && !boundary {
		return nil
	}
	var followErr error
	if c.blocked == nil {
		followErr = c.briefly(func() error { return errors.Join(c.FollowFork(), c.FollowTranscript()) })
		c.unfollowed = unreachable(followErr)
	}
	if err := handle(); err != nil {
		return err
	}
	c.Said.Notices = append(c.Said.Notices, store.TellListeners(c.Project, c.Said.Reactions...)...)
	return followErr
}
