package chat

import (
	"cmp"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

func (c *Chat) newEpoch(s *session.Session) bool {
	return c.Event.Epoch != "" && c.Event.Epoch != s.Epoch
}

// Standing returns the text that went with the last request, and whether it needs to be made anew.
func (c *Chat) Standing(tx *record.Tx, s *session.Session) (text string, renew bool, err error) {
	if s == nil {
		return "", false, nil
	}
	_, owed := s.OwedTo("")
	ref, stands := record.ParseID(s.Standing)
	if owed || c.newEpoch(s) || !stands {
		return "", owed || c.newEpoch(s), nil
	}
	e, _, err := tx.Event(ref)
	var body session.Delivery
	if err == nil {
		err = e.Decode(&body)
	}
	if err != nil || body.Text == "" {
		return "", e.Body == nil, err
	}
	if body.Altered { // the user's words count for more than the prompt cache
		d, err := c.Compose(tx, s, c.SourceOfRenewal(s), c.FreeRoom())
		return strings.Join(d.Parts, ""), false, err
	}
	renew, err = memory.RetiredAfter(tx, s, s.StandingAt)
	text, whole := brief.FromRecord(tx, body.Text)
	return text, renew || !whole, err
}

// SourceOfRenewal says which brief takes the place of the standing one.
func (c *Chat) SourceOfRenewal(s *session.Session) host.Source {
	if s == nil {
		return host.Startup
	}
	if owed, found := s.OwedTo(""); found && !c.newEpoch(s) && s.Standing == "" {
		return cmp.Or(host.Source(owed.Source), host.Startup)
	}
	if c.newEpoch(s) {
		return host.Compact
	}
	// It takes the place of the text that stood, so changes alone would not do.
	if owed, _ := s.OwedTo(""); s.Briefed || s.Compactions > 0 || owed.Source == string(recovered) || owed.Source == string(host.Resume) {
		return recovered
	}
	return host.Startup
}

// RenewStanding makes the standing brief anew, and records it.
func (c *Chat) RenewStanding(tx *record.Tx, s *session.Session) error {
	source := c.SourceOfRenewal(s)
	if c.newEpoch(s) {
		owed, _ := s.OwedTo("")
		err := s.Observe(tx, session.KindCompact, session.Compaction{Epoch: c.Event.Epoch, Known: owed.Source == string(host.Compact)})
		if err == nil {
			err = c.checkSummary(tx, s, c.Event.Summary)
		}
		if err != nil {
			return err
		}
	}
	d, err := c.Compose(tx, s, source, c.FreeRoom())
	if err != nil {
		return err
	}
	c.Said.Context = d.Parts
	if d.Receipt != "" {
		c.Tell("%s", d.Receipt)
	}
	return c.recordDelivery(tx, s, d)
}
