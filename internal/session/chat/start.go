package chat

import (
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// RecordBoundary writes a start or a compaction, and the brief that was given or is owed.
func (c *Chat) RecordBoundary(tx *record.Tx, s *session.Session, d Delivery) (err error) {
	e := c.Event
	switch {
	case e.Moment == host.SubagentStart:
		err = RecordAll(tx, s, c.Sightings())
	case c.InSubagent():
		if s.Summary.Early && len(s.Summary.Contradictions) > 0 { // so that summary was this subagent's
			err = s.Observe(tx, session.KindSummary, session.Summary{})
		}
	case e.Source == host.Compact:
		if e.Ahead {
			if err := c.HandOff(tx, s, c.Usage()); err != nil {
				return err
			}
		}
		// Where two events announce one compaction, the first has left its brief owed.
		if owed, _ := s.OwedTo(""); owed.Source != string(host.Compact) || e.Owes {
			err = s.Observe(tx, session.KindCompact, session.Compaction{})
		}
		if err == nil && e.Owes && e.Summary != "" { // so that the owed brief can answer it
			err = c.checkSummary(tx, s, e.Summary)
		}
	default:
		err = c.recordStart(tx, s)
	}
	switch {
	case err != nil:
		return err
	case e.Owes:
		return c.owe(tx, s, session.Owed{Source: string(e.Source), Agent: c.reader(), Again: e.Unsettled})
	}
	return c.recordDelivery(tx, s, d)
}

// recordDelivery keeps the text of the main model's briefs. A subagent's is only its rules again.
func (c *Chat) recordDelivery(tx *record.Tx, s *session.Session, d Delivery) error {
	body := session.Delivery{Reason: d.Reason, Whole: d.Whole, Agent: c.reader(), Standing: c.Event.Moment == host.Request}
	if _, body.Settles = s.OwedTo(body.Agent); !body.Settles && !body.Standing && len(d.Parts) == 0 {
		return nil
	}
	if !c.InSubagent() {
		body.Text = brief.ForRecord(tx, strings.Join(d.Parts, "\n"))
		body.Altered = body.Standing && mask.Field(body.Text) != body.Text
	}
	return s.Observe(tx, session.KindDeliver, body)
}

func (c *Chat) recordStart(tx *record.Tx, s *session.Session) error {
	start := session.Start{Source: string(c.Event.Source), Fork: c.Event.Source == host.Fork}
	if c.Event.Source == host.Clear {
		cleared, err := session.Cleared(tx, c.Project.Worktree)
		if err != nil {
			return err
		}
		if cleared != nil {
			start.After = cleared.Subject
		}
	}
	return s.Observe(tx, session.KindStart, start)
}
