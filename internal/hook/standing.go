package hook

import (
	"cmp"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// request gives a host that keeps nothing of ours the standing brief. It stays
// the same, to spare the prompt cache, until a boundary or a withdrawal.
func (c *handling) request() error {
	if !c.p.Record.Exists() {
		return nil
	}
	var standing string
	var renew bool
	err := c.p.Record.Read(func(tx *record.Tx) error {
		s, err := session.Find(tx, c.Event.Session)
		if err != nil {
			return err
		}
		if !c.inSubagent() {
			if standing, renew, err = c.standing(tx, s); err != nil || !renew {
				return err
			}
		}
		// This also serves if the write below fails.
		d, err := c.compose(tx, s, c.sourceOfRenewal(s), c.freeRoom())
		standing = strings.Join(d.Parts, "")
		return err
	})
	if err == nil && renew {
		err = c.record(record.Quick, c.renewStanding)
		c.pending = false // the next request finds the same to do
	}
	if len(c.said.context) == 0 && standing != "" {
		c.said.context = []string{standing}
	}
	return err
}

func (c *handling) newEpoch(s *session.Session) bool {
	return c.Event.Epoch != "" && c.Event.Epoch != s.Epoch
}

// standing returns the text that went with the last request, and whether it needs to be made anew.
func (c *handling) standing(tx *record.Tx, s *session.Session) (text string, renew bool, err error) {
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
	renew, err = memory.RetiredAfter(tx, s, s.StandingAt)
	return body.Text, renew, err
}

func (c *handling) sourceOfRenewal(s *session.Session) host.Source {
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

func (c *handling) renewStanding(tx *record.Tx, s *session.Session) error {
	source := c.sourceOfRenewal(s)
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
	d, err := c.compose(tx, s, source, c.freeRoom())
	if err != nil {
		return err
	}
	c.said.context = d.Parts
	if d.Receipt != "" {
		c.tell("%s", d.Receipt)
	}
	return c.recordDelivery(tx, s, d)
}
