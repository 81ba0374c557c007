package chat

import (
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// HandOff marks a compaction that is about to happen.
func (c *Chat) HandOff(tx *record.Tx, s *session.Session, usage host.Usage) error {
	reading, err := brief.ReadContext(tx, c.Project, s, usage)
	if err != nil {
		return err
	}
	return s.Observe(tx, session.KindHandoff, session.Pressure{Reading: reading, Reason: "compaction", Automatic: c.Event.Automatic})
}

// checkSummary is [call.summary] for a summary that comes with another write.
func (c *Chat) checkSummary(tx *record.Tx, s *session.Session, summary string) error {
	summary, err := WithoutPurged(tx, summary)
	if err != nil {
		return err
	}
	found, err := brief.Contradictions(tx, c.Project, s, summary)
	if err != nil {
		return err
	}
	return s.Observe(tx, session.KindSummary, session.Summary{Text: summary, Contradictions: found})
}

// fetchSummary checks a summary that has to be asked for, unless it is the one that was checked last.
func (c *Chat) fetchSummary(tx *record.Tx, s *session.Session) error {
	source, ok := c.Host.(host.Summarizing)
	if !ok {
		return nil
	}
	summary := Clean(host.Event{Summary: source.LastSummary(c.Ctx, c.Event)}).Summary
	last, err := s.LastSummary(tx)
	if err != nil || summary == "" || summary == last.Text {
		return err
	}
	return c.checkSummary(tx, s, summary)
}

// WithoutPurged is needed because a running session still has in its context what was purged here.
func WithoutPurged(tx *record.Tx, summary string) (string, error) {
	purged, err := store.LoadTombstones(tx)
	return purged.Without(summary), err
}
