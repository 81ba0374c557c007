package engine

import (
	"github.com/holdfast/holdfast/internal/brief"
	"github.com/holdfast/holdfast/internal/flush"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/text"
)

// usage is empty inside a subagent: the transcript is its parent's.
func (c *call) usage() host.Usage {
	if meter, ok := c.Host.(host.Meter); ok && !c.inSubagent() {
		return meter.Usage(c.ctx, c.Event)
	}
	return host.Usage{}
}

func (c *call) reachesMainModel() bool { return c.Event.ReachesModel && !c.inSubagent() }

func (c *call) due(tx *record.Tx, s *session.Session, usage host.Usage) (flush.Due, error) {
	reading, err := flush.Read(tx, c.p, s, usage)
	return flush.Check(c.p.Settings.Flush, s, reading), err
}

// anythingWaits reports, without the write lock, whether this hook has anything to say.
func (c *call) anythingWaits(usage host.Usage) (waits bool, err error) {
	if !c.p.Record.Exists() {
		return false, nil
	}
	err = c.p.Record.Read(func(tx *record.Tx) error {
		s, err := session.Find(tx, c.Event.Session)
		if s == nil {
			return err
		}
		due, err := c.due(tx, s, usage)
		waits = c.Event.ReachesPerson && len(s.Notices) > 0 || c.reachesMainModel() && (due.Any() || len(s.Summary.Contradictions) > 0)
		return err
	})
	return waits, err
}

// inform gives the model what cannot wait for a boundary: where the summary is wrong, and how near the next is.
func (c *call) inform(tx *record.Tx, s *session.Session, usage host.Usage) error {
	if !c.reachesMainModel() {
		return nil
	}
	due, err := c.due(tx, s, usage)
	if err == nil && due.Any() {
		var reminder string
		if reminder, err = due.Act(tx, c.p, s); reminder != "" {
			c.said.context = append(c.said.context, reminder)
		}
	}
	if found := s.Summary.Contradictions; err == nil && len(found) > 0 {
		c.tell("%s", contradictionNotice(s))
		_, err = c.deliverNow(tx, s, brief.OfContradictions(found), session.Delivery{Reason: session.Contradicted})
	}
	return err
}

func contradictionNotice(s *session.Session) string {
	found := s.Summary.Contradictions
	if len(found) == 0 {
		return ""
	}
	return "told the model of " + text.Count(len(found), "contradiction") + " in the summary. It says \"" +
		text.Line(found[0].Claim, 120) + "\"; the record has " + found[0].Record + " (event " + found[0].Event + ")."
}

// stop ends a turn.
func (c *call) stop() error {
	usage := c.usage()
	return c.record(record.Quick, func(tx *record.Tx, s *session.Session) error {
		due, err := c.due(tx, s, usage)
		if due.Threshold = 0; err == nil && due.Any() { // a reminder here would force another turn
			_, err = due.Act(tx, c.p, s)
		}
		if err != nil {
			return err
		}
		return s.Observe(tx, session.KindStop, due.Reading)
	})
}
