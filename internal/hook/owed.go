package hook

import (
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store/record"
)

// owe notes a brief for the first hook that can carry it. A restart does not cancel a larger debt.
func (c *handling) owe(tx *record.Tx, s *session.Session, owed session.Owed) error {
	_, already := s.OwedTo(owed.Agent)
	if source := host.Source(owed.Source); already && source != host.Compact && source != recovered {
		return nil
	}
	return s.Observe(tx, session.KindOwe, owed)
}

// owed returns the brief that this hook could carry.
func (c *handling) owed(s *session.Session) (session.Owed, bool) {
	owed, found := s.OwedTo(c.reader())
	return owed, found && c.Event.ReachesModel && (!owed.AtPrompt || c.Event.Moment != host.AfterTool)
}

// settle delivers an owed brief.
func (c *handling) settle(tx *record.Tx, s *session.Session) error {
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
	c.said.context = append(c.said.context, d.Parts...)
	if d.Receipt != "" {
		c.tell("%s", d.Receipt)
	}
	if err := c.recordDelivery(tx, s, d); err != nil || !owed.Again || c.Event.Moment != host.AfterTool {
		return err
	}
	return c.owe(tx, s, session.Owed{Source: owed.Source, Agent: owed.Agent, AtPrompt: true})
}
