package chat

import (
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Eye looks at the worktree from where the event happened.
func (c *Chat) Eye() work.Eye {
	eye := work.Eye{Place: c.Project.Place, Cwd: c.Event.Cwd, Late: c.Host == nil}
	if eye.Cwd == "" {
		eye.Cwd = c.Project.Root
	}
	return eye
}

// Sightings is what a tool call or a subagent was seen to do.
func (c *Chat) Sightings() (seen []work.Sighting) {
	e, eye := c.Event, c.Eye()
	if e.Moment == host.SubagentStart || e.Moment == host.SubagentStop {
		return []work.Sighting{eye.Subagent(work.Subagent{ID: e.Agent, Type: e.AgentType, Ended: e.Moment == host.SubagentStop})}
	}
	for _, path := range e.Tool.Edits {
		seen = append(seen, eye.Edit(path))
	}
	if e.Tool.Command != "" {
		var checks []shell.Check
		for _, c := range e.Tool.Checks {
			checks = append(checks, shell.Check{Kind: shell.Kind(c.Kind), Command: c.Command, Outcome: shell.Outcome(c.Outcome), Mask: c.Mask, Failing: c.Failing})
		}
		seen = append(seen, eye.Command(commandOf(e.Tool), checks))
	}
	return append(seen, c.agenda(eye)...)
}

func commandOf(t host.Tool) work.Command {
	return work.Command{Line: t.Command, Exit: t.Exit, PowerShell: t.PowerShell}
}

// agenda leaves out a subagent's own plan and list. It may still tick off a task of the main one.
func (c *Chat) agenda(eye work.Eye) (seen []work.Sighting) {
	t := c.Event.Tool
	if t.Task.ID != "" && (!t.Task.New || !c.InSubagent()) {
		seen = append(seen, eye.Task(work.Task(t.Task)))
	}
	if t.Errand.Agent != "" {
		seen = append(seen, eye.Errand(work.Errand(t.Errand)))
	}
	if t.Plan.Text != "" && !c.InSubagent() {
		seen = append(seen, eye.Plan(work.Plan(t.Plan)))
	}
	if t.Tasks != nil && !c.InSubagent() {
		var list work.Tasks
		for _, task := range t.Tasks.Tasks {
			list.Tasks = append(list.Tasks, work.Task(task))
		}
		sighting := eye.Tasks(list)
		sighting.Unsigned = t.Tasks.Unsigned
		seen = append(seen, sighting)
	}
	return seen
}

// RecordAll puts sightings on the trail of a session.
func RecordAll(tx *record.Tx, s *session.Session, seen []work.Sighting) error {
	for _, sighting := range seen {
		if sighting.Unsigned {
			if helpers, err := work.Helpers(tx, s); err != nil {
				return err
			} else if len(helpers) > 0 {
				continue
			}
		}
		if err := sighting.Record(tx, s.Subject); err != nil {
			return err
		}
	}
	return nil
}
