package hook

import (
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// beforeCompact marks a hand-off, and notes how full the host lets the context get.
func (c *handling) beforeCompact() error {
	if c.inSubagent() {
		return nil
	}
	remarks, usage := c.hearRemarks(c.Event.Remarks), c.usage()
	return c.record(durabilityOf(remarks), func(tx *record.Tx, s *session.Session) error {
		if err := c.takeAll(tx, s, remarks); err != nil {
			return err
		}
		return c.handOff(tx, s, usage)
	})
}

func (c *handling) handOff(tx *record.Tx, s *session.Session, usage host.Usage) error {
	reading, err := brief.ReadContext(tx, c.p, s, usage)
	if err != nil {
		return err
	}
	return s.Observe(tx, session.KindHandoff, session.Pressure{Reading: reading, Reason: "compaction", Automatic: c.Event.Automatic})
}

// summary records what the host kept, and where that is wrong. The check looks
// at the worktree, so it runs before the write lock is taken.
func (c *handling) summary() error {
	e := c.Event
	body := session.Summary{Text: e.Summary, Agent: e.Agent, Early: e.Moment == host.Summarized}
	known := false
	checkErr := c.p.Record.Read(func(tx *record.Tx) error {
		s, err := session.Find(tx, e.Session)
		if err == nil {
			body.Text, err = withoutPurged(tx, e.Summary)
		}
		if err == nil && s != nil && !body.Early && !c.inSubagent() {
			known, err = s.SawEarly(tx, body.Text)
		}
		if err == nil && !known && !c.inSubagent() {
			body.Contradictions, err = brief.Contradictions(tx, c.p, s, body.Text)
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

// checkSummary is [call.summary] for a summary that comes with another write.
func (c *handling) checkSummary(tx *record.Tx, s *session.Session, summary string) error {
	summary, err := withoutPurged(tx, summary)
	if err != nil {
		return err
	}
	found, err := brief.Contradictions(tx, c.p, s, summary)
	if err != nil {
		return err
	}
	return s.Observe(tx, session.KindSummary, session.Summary{Text: summary, Contradictions: found})
}

// fetchSummary checks a summary that has to be asked for, unless it is the one that was checked last.
func (c *handling) fetchSummary(tx *record.Tx, s *session.Session) error {
	source, ok := c.Host.(host.Summarizing)
	if !ok {
		return nil
	}
	summary := clean(host.Event{Summary: source.LastSummary(c.ctx, c.Event)}).Summary
	last, err := s.LastSummary(tx)
	if err != nil || summary == "" || summary == last.Text {
		return err
	}
	return c.checkSummary(tx, s, summary)
}

// withoutPurged is needed because a running session still has in its context what was purged here.
func withoutPurged(tx *record.Tx, summary string) (string, error) {
	purged, err := store.LoadTombstones(tx)
	return purged.Without(summary), err
}
