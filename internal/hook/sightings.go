package hook

import (
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// How much is kept of what the agent sets out to do.
const (
	planLimit  = 64 << 10 // bytes
	taskLimit  = 300      // characters of a task or an errand
	tasksLimit = 200
)

// cleanTool masks and bounds a call's texts. Of a command's output it keeps only what that says of the checks.
func cleanTool(t host.Tool) host.Tool {
	if t.Output != "" {
		for _, c := range work.ChecksOf(t.Command, t.Exit, t.Output) {
			t.Checks = append(t.Checks, host.Check{Kind: string(c.Kind), Command: c.Command, Outcome: string(c.Outcome), Mask: c.Mask, Failing: c.Failing})
		}
		t.Output = ""
	}
	// The margin keeps whole a secret that reaches into what is kept.
	masked := func(s string, limit int) string { return mask.Text(prose.Head(mask.Private(s), 2*limit+8<<10)) }
	line := func(s string) string { return prose.Line(masked(s, taskLimit), taskLimit) }
	if t.Plan.Text = masked(t.Plan.Text, planLimit); len(t.Plan.Text) > planLimit {
		t.Plan.Text = prose.Head(t.Plan.Text, planLimit) + " […]"
	}
	t.Task.Text, t.Errand.Text = line(t.Task.Text), line(t.Errand.Text)
	if t.Tasks != nil {
		list := *t.Tasks
		list.Tasks = slices.Clone(list.Tasks[:min(len(list.Tasks), tasksLimit)])
		for i, task := range list.Tasks {
			list.Tasks[i].Text = line(task.Text)
		}
		t.Tasks = &list
	}
	return t
}

func (c *handling) eye() work.Eye {
	eye := work.Eye{Place: c.p.Place, Cwd: c.Event.Cwd, Late: c.replay != ""}
	if eye.Cwd == "" {
		eye.Cwd = c.p.Root
	}
	return eye
}

func (c *handling) sightings() (seen []work.Sighting) {
	e, eye := c.Event, c.eye()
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
		seen = append(seen, eye.Command(e.Tool.Command, e.Tool.Exit, checks))
	}
	return append(seen, c.agenda(eye)...)
}

// agenda leaves out a subagent's own plan and list. It may still tick off a task of the main one.
func (c *handling) agenda(eye work.Eye) (seen []work.Sighting) {
	t := c.Event.Tool
	if t.Task.ID != "" && (!t.Task.New || !c.inSubagent()) {
		seen = append(seen, eye.Task(work.Task(t.Task)))
	}
	if t.Errand.Agent != "" {
		seen = append(seen, eye.Errand(work.Errand(t.Errand)))
	}
	if t.Plan.Text != "" && !c.inSubagent() {
		seen = append(seen, eye.Plan(work.Plan(t.Plan)))
	}
	if t.Tasks != nil && !c.inSubagent() {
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

func recordAll(tx *record.Tx, s *session.Session, seen []work.Sighting) error {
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
