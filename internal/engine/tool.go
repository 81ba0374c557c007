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

func (c *call) sightings() (seen []work.Sighting) {
	e, eye := c.Event, c.eye()
	if e.Moment == host.SubagentStart || e.Moment == host.SubagentStop {
		return []work.Sighting{eye.Subagent(work.Subagent{ID: e.Agent, Type: e.AgentType, Ended: e.Moment == host.SubagentStop})}
	}
	for _, path := range e.Tool.Edits {
		seen = append(seen, eye.Edit(path))
	}
	if e.Tool.Command != "" {
		seen = append(seen, eye.Command(e.Tool.Command, e.Tool.Exit))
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

// afterTool records what a tool or a subagent did and what the user answered,
// and takes the chance to say what is waiting. After a mere read it seldom writes.
func (c *call) afterTool() error {
	seen, answers, usage := c.sightings(), c.answers(), c.usage()
	if len(seen)+len(answers)+len(c.Event.Scheduled) == 0 {
		if waiting, err := c.anythingWaits(usage); err != nil || !waiting {
			return err
		}
	}
	durability := record.Quick
	if len(answers) > 0 {
		durability = record.Durable
	}
	return c.record(durability, func(tx *record.Tx, s *session.Session) error {
		if err := recordAll(tx, s, seen); err != nil {
			return err
		}
		for _, u := range answers {
			if err := c.take(tx, s, u); err != nil {
				return err
			}
		}
		if err := c.settle(tx, s); err != nil {
			return err
		}
		return c.inform(tx, s, usage)
	})
}

func (c *call) answers() (answers []*utterance) {
	for _, a := range c.Event.Answers {
		if u := hearAnswer(a); u != nil && !c.Event.Nested {
			u.prompt.ID = c.Event.PromptID
			c.admit(u)
			answers = append(answers, u)
		}
	}
	return answers
}
