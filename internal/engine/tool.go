package engine

import (
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
)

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
	for _, a := range c.Event.Remarks {
		if u := hearAnswer(a); u != nil && !c.Event.Nested {
			u.prompt.ID = c.Event.PromptID
			c.admit(u)
			answers = append(answers, u)
		}
	}
	return answers
}
