package chat

import (
	"cmp"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// HearRemarks reads what a person typed in dialogs as their prompts are read. It may run the user's validators.
func (c *Chat) HearRemarks(remarks []host.Remark) (heard []*Utterance) {
	for _, r := range remarks {
		u := Hear(r.Text)
		if c.Event.Nested || !u.Own {
			continue
		}
		if len(u.Allows) > 0 { // the model may have written it, as a menu's option
			c.Tell("nothing changed: `holdfast: allow` counts only as a prompt, not in a dialog.")
		}
		u.at, u.Prompt.ID, u.Prompt.Remark = r.Time, cmp.Or(r.Prompt, c.Event.PromptID), r.ID
		u.Prompt.Occasion, u.Prompt.Question, u.Prompt.Routine = r.Occasion, cmp.Or(r.About, session.Unnamed), false
		// The model wrote a menu's options, and picking "Use Postgres" makes no rule of it.
		for i := len(u.statements) - 1; r.Occasion == host.Menu && i >= 0; i-- {
			if u.statements[i].ForProject = false; !u.statements[i].Lasting {
				u.demote(i)
			}
		}
		c.Admit(u)
		heard = append(heard, u)
	}
	return heard
}

// DurabilityOf makes a write that holds the user's words outlast a power cut.
func DurabilityOf(heard []*Utterance) record.Durability {
	if len(heard) > 0 {
		return record.Durable
	}
	return record.Quick
}

// TakeAll is [Chat.Take] for several remarks.
func (c *Chat) TakeAll(tx *record.Tx, s *session.Session, heard []*Utterance) error {
	for _, u := range heard {
		if err := c.Take(tx, s, u); err != nil {
			return err
		}
	}
	return nil
}
