package hook

import (
	"cmp"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// hearRemarks reads what a person typed in dialogs as their prompts are read. It may run the user's validators.
func (c *handling) hearRemarks(remarks []host.Remark) (heard []*utterance) {
	for _, r := range remarks {
		u := hear(r.Text)
		if c.Event.Nested || !u.own {
			continue
		}
		u.at, u.prompt.ID, u.prompt.Remark = r.Time, cmp.Or(r.Prompt, c.Event.PromptID), r.ID
		u.prompt.Occasion, u.prompt.Question, u.prompt.Routine = r.Occasion, cmp.Or(r.About, session.Unnamed), false
		// The model wrote a menu's options, and picking "Use Postgres" makes no rule of it.
		for i := len(u.statements) - 1; r.Occasion == host.Menu && i >= 0; i-- {
			if !u.statements[i].Lasting {
				u.demote(i)
			}
		}
		c.admit(u)
		heard = append(heard, u)
	}
	return heard
}

// durabilityOf makes a write that holds the user's words outlast a power cut.
func durabilityOf(heard []*utterance) record.Durability {
	if len(heard) > 0 {
		return record.Durable
	}
	return record.Quick
}

func (c *handling) takeAll(tx *record.Tx, s *session.Session, heard []*utterance) error {
	for _, u := range heard {
		if err := c.take(tx, s, u); err != nil {
			return err
		}
	}
	return nil
}
