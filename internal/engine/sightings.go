package engine

import (
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/work"
)

func (c *call) eye() work.Eye {
	eye := work.Eye{Place: c.p.Place, Cwd: c.Event.Cwd, Late: c.replay != ""}
	if eye.Cwd == "" {
		eye.Cwd = c.p.Root
	}
	return eye
}

// readOutput keeps of a command's output only what it says of the checks.
func readOutput(t host.Tool) host.Tool {
	if t.Output != "" {
		t.Checks, t.Output = work.ChecksOf(t.Command, t.Exit, t.Output), ""
	}
	return t
}

func (c *call) sightings() (seen []work.Sighting) {
	e, eye := c.Event, c.eye()
	if e.Moment == host.SubagentStart || e.Moment == host.SubagentStop {
		return []work.Sighting{eye.Subagent(work.Subagent{ID: e.Agent, Type: e.AgentType, Ended: e.Moment == host.SubagentStop})}
	}
	for _, path := range e.Tool.Edits {
		seen = append(seen, eye.Edit(path))
	}
	if e.Tool.Command != "" {
		seen = append(seen, eye.Command(e.Tool.Command, e.Tool.Exit, e.Tool.Checks))
	}
	return seen
}

func recordAll(tx *record.Tx, s *session.Session, seen []work.Sighting) error {
	for _, sighting := range seen {
		if err := sighting.Record(tx, s.Subject); err != nil {
			return err
		}
	}
	return nil
}
