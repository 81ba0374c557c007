package hook

import (
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/store/record"
)

// stop ends a turn.
func (c *handling) stop() error {
	usage := c.Usage()
	return c.record(record.Quick, func(tx *record.Tx, s *session.Session) error {
		due, err := c.Reminder(tx, s, usage)
		due.Threshold = 0
		if err == nil && due.Any() { // a reminder here would force another turn
			_, err = due.Act(tx, c.Project, s)
		}
		if err != nil {
			return err
		}
		if c.Event.Interrupted {
			return s.Observe(tx, session.KindInterrupt, session.Mark{})
		}
		reply, err := chat.WithoutPurged(tx, c.Event.LastWords)
		if err != nil {
			return err
		}
		return s.Observe(tx, session.KindStop, session.Stop{Reading: due.Reading, Prompt: c.Event.PromptID, Text: reply})
	})
}

// end closes a session, or clears it for the next.
func (c *handling) end() error {
	return c.record(record.Durable, func(tx *record.Tx, s *session.Session) error {
		return s.Observe(tx, session.KindEnd, session.End{Cleared: c.Event.Source == host.Clear})
	})
}
