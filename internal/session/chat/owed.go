package chat

import (
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store/record"
)

// owe notes a brief for the first hook that can carry it. A restart does not cancel a larger debt.
func (c *Chat) owe(tx *record.Tx, s *session.Session, owed session.Owed) error {
	_, already := s.OwedTo(owed.Agent)
	if source := host.Source(owed.Source); already && source != host.Compact && source != recovered {
		return nil
	}
	return s.Observe(tx, session.KindOwe, owed)
}

// owed returns the brief that this hook could carry.
func (c *Chat) owed(s *session.Session) (session.Owed, bool) {
	owed, found := s.OwedTo(c.reader())
	return owed, found && (c.Event.ReachesModel || c.Event.Settled) && (!owed.AtPrompt || c.Event.Moment != host.AfterTool)
}

// Settle delivers an owed brief.
func (c *Chat) Settle(tx *record.Tx, s *session.Session) error {
	owed, found := c.owed(s)
	room := c.FreeRoom()
	if !found || room.Size < brief.MinSize {
		return nil
	}
	if owed.Source == string(host.Compact) && !c.InSubagent() {
		if err := c.fetchSummary(tx, s); err != nil {
			return err
		}
	}
	d, err := c.Compose(tx, s, host.Source(owed.Source), room)
	if err != nil || strings.ContainsAny(strings.Join(d.Parts, ""), c.Event.Mangles) {
		return err
	}
	c.Said.Context, c.Said.Settled = append(c.Said.Context, d.Parts...), true
	if c.Event.Settled { // from the spool: the text that went out was not kept
		d.Parts = nil
	}
	if d.Receipt != "" {
		c.Tell("%s", d.Receipt)
	}
	if err := c.recordDelivery(tx, s, d); err != nil || !owed.Again || c.Event.Moment != host.AfterTool {
		return err
	}
	return c.owe(tx, s, session.Owed{Source: owed.Source, Agent: owed.Agent, AtPrompt: true})
}
