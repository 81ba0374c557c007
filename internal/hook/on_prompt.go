package hook

import (
	"strings"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store/record"
)

// prompt is the write-ahead: the words are on disk before the model sees them.
func (c *handling) prompt() error {
	e := c.Event
	if strings.TrimSpace(e.Prompt) == "" {
		return nil
	}
	u := c.Heard()
	u.Prompt.ID, u.Prompt.Host = e.PromptID, e.Host
	if u.Prompt.Cut {
		c.Tell("this prompt is over the limit of 256 KiB, so only its start and its end are kept.")
	}
	if !e.Nested && e.Agent == "" && u.Own {
		c.Admit(u)
	}
	usage := c.Usage()
	return c.record(record.Durable, func(tx *record.Tx, s *session.Session) error {
		other := session.Prompt{Text: e.Prompt, ID: e.PromptID, Host: e.Host, Cut: u.Prompt.Cut}
		if e.Nested || e.Agent != "" || s.IsScheduled(e.Prompt) {
			return s.Say(tx, record.Agent, other)
		}
		if err := c.Resume(tx, s, u); err != nil {
			return err
		}
		if err := c.Settle(tx, s); err != nil { // before the prompt is recorded, so as not to repeat it
			return err
		}
		if !u.Own {
			return s.Say(tx, record.Observed, other)
		}
		if err := c.allow(tx, s, u.Allows); err != nil { // first, since this prompt ends a rule for the moment
			return err
		}
		if err := c.Take(tx, s, u); err != nil {
			return err
		}
		return c.informAtPrompt(tx, s, usage, u.Prompt.Topic())
	})
}

// allow carries out `holdfast: allow`. The model hears too, so that it makes the call again.
func (c *handling) allow(tx *record.Tx, s *session.Session, names []string) error {
	for _, name := range names {
		receipt, err := guard.Allow(tx, s, name, c.Event.PromptID)
		if err != nil {
			return err
		}
		c.Tell("%s", receipt)
		c.Said.Context = append(c.Said.Context, brief.Voice+receipt)
	}
	return nil
}

// opening is a prompt's chance to speak, in a host that reports the prompt itself elsewhere.
func (c *handling) opening() error {
	usage := c.Usage()
	err := c.record(record.Quick, func(tx *record.Tx, s *session.Session) error {
		if err := c.Settle(tx, s); err != nil {
			return err
		}
		typed, err := s.LastTopic(tx)
		if err != nil {
			return err
		}
		return c.informAtPrompt(tx, s, usage, typed)
	})
	c.pending = false // there is nothing in it to spool
	return err
}

// informAtPrompt also brings what has changed, and what is known of the things that the user typed.
func (c *handling) informAtPrompt(tx *record.Tx, s *session.Session, usage host.Usage, typed string) error {
	if c.rehearsal { // unrecorded, it would be said again at each prompt
		return nil
	}
	if err := c.Inform(tx, s, usage); err != nil || !c.ReachesMainModel() {
		return err
	}
	if err := c.BringChanges(tx, s); err != nil {
		return err
	}
	return c.bringRelated(tx, s, typed)
}
