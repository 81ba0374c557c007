package hook

import (
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/store/record"
)

// beforeCompact marks a hand-off, and notes how full the host lets the context get.
func (c *handling) beforeCompact() error {
	if c.InSubagent() {
		return nil
	}
	remarks, usage := c.HearRemarks(c.Event.Remarks), c.Usage()
	return c.record(chat.DurabilityOf(remarks), func(tx *record.Tx, s *session.Session) error {
		if err := c.TakeAll(tx, s, remarks); err != nil {
			return err
		}
		return c.HandOff(tx, s, usage)
	})
}

// summary records what the host kept, and where that is wrong. The check looks
// at the worktree, so it runs before the write lock is taken.
func (c *handling) summary() error {
	e := c.Event
	body := session.Summary{Text: e.Summary, Agent: e.Agent, Early: e.Moment == host.Summarized}
	known := false
	checkErr := c.Project.Record.Read(func(tx *record.Tx) error {
		s, err := session.Find(tx, e.Session)
		if err == nil {
			body.Text, err = chat.WithoutPurged(tx, e.Summary)
		}
		if err == nil && s != nil && !body.Early && !c.InSubagent() {
			known, err = s.SawEarly(tx, body.Text)
		}
		if err == nil && !known && !c.InSubagent() {
			body.Contradictions, err = brief.Contradictions(tx, c.Project, s, body.Text)
		}
		return err
	})
	if known || e.Summary == "" {
		return checkErr
	}
	err := c.record(record.Quick, func(tx *record.Tx, s *session.Session) error { return s.Observe(tx, session.KindSummary, body) })
	if err != nil {
		return err
	}
	return checkErr
}
