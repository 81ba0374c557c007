package hook

import (
	"strings"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/store/record"
)

// request gives a host that keeps nothing of ours the standing brief. It stays
// the same, to spare the prompt cache, until a boundary or a withdrawal.
func (c *handling) request() error {
	if !c.Project.Record.Exists() && c.blocked == nil {
		return nil
	}
	var standing string
	var renew bool
	err := c.read(func(c *chat.Chat, tx *record.Tx) error {
		s, err := session.Find(tx, c.Event.Session)
		if err != nil {
			return err
		}
		if !c.InSubagent() {
			if standing, renew, err = c.Standing(tx, s); err != nil || !renew {
				return err
			}
		}
		// This also serves if the write below fails.
		d, err := c.Compose(tx, s, c.SourceOfRenewal(s), c.FreeRoom())
		standing = strings.Join(d.Parts, "")
		return err
	})
	if err == nil && renew {
		err = c.record(record.Quick, c.RenewStanding)
		c.pending = false // the next request finds the same to do
	}
	if len(c.Said.Context) == 0 && standing != "" {
		c.Said.Context = []string{standing}
	}
	return err
}
