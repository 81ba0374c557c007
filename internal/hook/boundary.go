package hook

import (
	"cmp"
	"errors"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// boundary delivers this part of the brief. It reads before it writes, so a
// locked or read-only store still gives the rules back.
func (c *handling) boundary() error {
	var d delivery
	var readErr error
	if c.Event.ReachesModel && (c.p.Record.Exists() || len(c.p.Settings.IdentityFiles) > 0) {
		readErr = c.p.Record.Read(func(tx *record.Tx) (err error) {
			s, err := session.Find(tx, c.Event.Session)
			if err == nil {
				d, err = c.compose(tx, s, c.Event.Source, c.room())
			}
			return err
		})
		if d = c.agree(d); c.Part <= len(d.Parts) {
			c.said.context = append(c.said.context, d.Parts[c.Part-1])
		}
	}
	if c.Part > 1 {
		return readErr
	}
	c.Event.Owes = c.Event.Owes || c.replay == "" && (!c.Event.ReachesModel || readErr != nil)
	if d.Receipt != "" {
		c.tell("%s", d.Receipt)
	}
	var markErr error
	if marking, ok := c.Host.(host.ShellMarking); ok {
		markErr = marking.MarkShell()
	}
	err := c.record(record.Quick, func(tx *record.Tx, s *session.Session) error { return c.recordBoundary(tx, s, d) })
	return cmp.Or(err, errors.Join(readErr, markErr))
}

func (c *handling) recordBoundary(tx *record.Tx, s *session.Session, d delivery) (err error) {
	e := c.Event
	switch {
	case e.Moment == host.SubagentStart:
		err = recordAll(tx, s, c.sightings())
	case c.inSubagent():
		if s.Summary.Early && len(s.Summary.Contradictions) > 0 { // so that summary was this subagent's
			err = s.Observe(tx, session.KindSummary, session.Summary{})
		}
	case e.Source == host.Compact:
		if e.Ahead {
			if err := c.handOff(tx, s, c.usage()); err != nil {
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
func (c *handling) recordDelivery(tx *record.Tx, s *session.Session, d delivery) error {
	body := session.Delivery{Reason: d.Reason, Whole: d.Whole, Agent: c.reader(), Standing: c.Event.Moment == host.Request}
	if _, body.Settles = s.OwedTo(body.Agent); !body.Settles && !body.Standing && len(d.Parts) == 0 {
		return nil
	}
	if !c.inSubagent() {
		body.Text = strings.Join(d.Parts, "\n")
	}
	return s.Observe(tx, session.KindDeliver, body)
}

// reader names the subagent that this hook speaks to, or is empty for the main model.
func (c *handling) reader() string {
	if c.inSubagent() {
		return cmp.Or(c.Event.Agent, "subagent")
	}
	return ""
}

func (c *handling) recordStart(tx *record.Tx, s *session.Session) error {
	start := session.Start{Source: string(c.Event.Source), Fork: c.Event.Source == host.Fork}
	if c.Event.Source == host.Clear {
		cleared, err := session.Cleared(tx, c.p.Worktree)
		if err != nil {
			return err
		}
		if cleared != nil {
			start.After = cleared.Subject
		}
	}
	return s.Observe(tx, session.KindStart, start)
}

func (c *handling) inSubagent() bool {
	return c.Event.Agent != "" || c.Event.Moment == host.SubagentStart
}
