package hook

import (
	"cmp"
	"errors"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/store/record"
)

// boundary delivers this part of the brief. It reads before it writes, so a
// locked or read-only store still gives the rules back.
func (c *handling) boundary() error {
	var d chat.Delivery
	var readErr error
	if c.Event.ReachesModel && (c.Project.Record.Exists() || c.blocked != nil || brief.HasFiles(c.Project) || c.Project.HasPersonal()) {
		readErr = c.read(func(c *chat.Chat, tx *record.Tx) (err error) {
			s, err := session.Find(tx, c.Event.Session)
			if err == nil {
				d, err = c.Compose(tx, s, c.Event.Source, c.Room())
			}
			return err
		})
		if d = c.agree(d); c.Part <= len(d.Parts) {
			c.Said.Context = append(c.Said.Context, d.Parts[c.Part-1])
		}
	}
	if c.Part > 1 {
		return readErr
	}
	c.Event.Owes = c.Event.Owes || c.replay == "" && (!c.Event.ReachesModel || readErr != nil)
	if d.Receipt != "" {
		c.Tell("%s", d.Receipt)
	}
	c.secure()
	var markErr error
	if marking, ok := c.Host.(host.ShellMarking); ok {
		markErr = marking.MarkShell()
	}
	err := c.record(record.Quick, func(tx *record.Tx, s *session.Session) error { return c.RecordBoundary(tx, s, d) })
	return cmp.Or(err, errors.Join(readErr, markErr))
}
