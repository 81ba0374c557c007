package engine

import (
	"cmp"
	"strings"

	"github.com/holdfast/holdfast/internal/brief"
	"github.com/holdfast/holdfast/internal/check"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
)

// owe notes a brief for the first hook that can carry it. A restart does not cancel a larger debt.
func (c *call) owe(tx *record.Tx, s *session.Session, owed session.Owed) error {
	_, already := s.OwedTo(owed.Agent)
	if source := host.Source(owed.Source); already && source != host.Compact && source != recovered {
		return nil
	}
	return s.Observe(tx, session.KindOwe, owed)
}

// owed returns the brief that this hook could carry.
func (c *call) owed(s *session.Session) (session.Owed, bool) {
	owed, found := s.OwedTo(c.reader())
	return owed, found && c.Event.ReachesModel && (!owed.AtPrompt || c.Event.Moment != host.AfterTool)
}

// settle delivers an owed brief.
func (c *call) settle(tx *record.Tx, s *session.Session) error {
	owed, found := c.owed(s)
	room := c.freeRoom()
	if !found || room.Size < brief.MinSize {
		return nil
	}
	if owed.Source == string(host.Compact) && !c.inSubagent() {
		if err := c.fetchSummary(tx, s); err != nil {
			return err
		}
	}
	d, err := c.compose(tx, s, host.Source(owed.Source), room)
	if err != nil || strings.ContainsAny(strings.Join(d.Parts, ""), c.Event.Mangles) {
		return err
	}
	if c.said.context = append(c.said.context, d.Parts...); d.Receipt != "" {
		c.tell("%s", d.Receipt)
	}
	if err := c.recordDelivery(tx, s, d); err != nil || !owed.Again || c.Event.Moment != host.AfterTool {
		return err
	}
	return c.owe(tx, s, session.Owed{Source: owed.Source, Agent: owed.Agent, AtPrompt: true})
}

// request gives a host that keeps nothing of ours the standing brief. It stays
// the same, to spare the prompt cache, until a boundary or a withdrawal.
func (c *call) request() error {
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
		if s != nil && !c.inSubagent() {
			if standing, renew, err = c.standing(tx, s); err != nil || !renew {
				return err
			}
		} else if !c.inSubagent() {
			return nil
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

func (c *call) newEpoch(s *session.Session) bool {
	return c.Event.Epoch != "" && c.Event.Epoch != s.Epoch
}

// standing returns the text that went with the last request, and whether it needs to be made anew.
func (c *call) standing(tx *record.Tx, s *session.Session) (text string, renew bool, err error) {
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

func (c *call) sourceOfRenewal(s *session.Session) host.Source {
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

func (c *call) renewStanding(tx *record.Tx, s *session.Session) error {
	source := c.sourceOfRenewal(s)
	if summary := c.Event.Summary; c.newEpoch(s) {
		found, err := check.Against(tx, c.p, s, summary)
		if err == nil {
			err = s.Observe(tx, session.KindCompact, session.Compaction{Epoch: c.Event.Epoch})
		}
		if err == nil {
			err = s.Observe(tx, session.KindSummary, session.Summary{Text: summary, Contradictions: found})
		}
		if err != nil {
			return err
		}
	}
	d, err := c.compose(tx, s, source, c.freeRoom())
	if err != nil {
		return err
	}
	if c.said.context = d.Parts; d.Receipt != "" {
		c.tell("%s", d.Receipt)
	}
	return c.recordDelivery(tx, s, d)
}
