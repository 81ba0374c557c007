package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/brief"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/text"
	"github.com/holdfast/holdfast/internal/work"
)

// bookkeeping is what a boundary itself records. The head in a brief leaves it
// out, so that the same state gives the same bytes.
var bookkeeping = []record.Kind{
	session.KindOpen, session.KindStart, session.KindCompact, session.KindSummary,
	session.KindDeliver, session.KindRewind, session.KindTold, session.KindHandoff, session.KindOwe,
	work.KindTrail, work.KindCheckout, work.KindSubagent,
}

// recovered is the source of a brief that the user asked for.
const recovered host.Source = "recovery"

// delivery is a brief that is cut for a host.
type delivery struct {
	Parts   []string `json:"parts"`
	Reason  string   `json:"reason"`
	Whole   bool     `json:"whole"`
	Receipt string   `json:"receipt"`
}

// boundary delivers this part of the brief. It reads before it writes, so a
// locked or read-only store still gives the rules back.
func (c *call) boundary() error {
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

func (c *call) recordBoundary(tx *record.Tx, s *session.Session, d delivery) (err error) {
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
func (c *call) recordDelivery(tx *record.Tx, s *session.Session, d delivery) error {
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
func (c *call) reader() string {
	if c.inSubagent() {
		return cmp.Or(c.Event.Agent, "subagent")
	}
	return ""
}

func (c *call) recordStart(tx *record.Tx, s *session.Session) error {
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

func (c *call) inSubagent() bool { return c.Event.Agent != "" || c.Event.Moment == host.SubagentStart }

// compose chooses the brief for this boundary.
func (c *call) compose(tx *record.Tx, s *session.Session, source host.Source, room host.Room) (d delivery, err error) {
	d.Reason = cmp.Or(string(source), string(c.Event.Moment))
	var b *brief.Brief
	var verb, aside string
	switch {
	case c.inSubagent():
		verb = "gave the subagent"
		b, err = brief.ForSubagent(tx, c.p, s)
	case s != nil && s.Briefed && (source == host.Resume || source == host.Fork):
		verb = "passed on changes:"
		b, err = brief.OfChanges(tx, c.p, s)
	case s != nil && (source == host.Compact || source == host.Resume || source == recovered || source == host.Fork && s.Turn() > 0):
		verb, d.Whole, aside = "restored", true, contradictionNotice(s)
		b, err = brief.ForSession(tx, c.p, s, room.Keeps)
	default:
		verb = "loaded"
		b, aside, err = c.composeNew(tx, s, source)
	}
	if err != nil {
		return d, err
	}
	head, err := tx.HeadBefore(bookkeeping...)
	if !c.inSubagent() || c.Event.Moment != host.Request { // that one is made anew each time, and a moving head would spoil the prompt cache
		b.Sign(head)
	}
	var leftOut int
	d.Parts, leftOut = b.Cut(room)
	d.Receipt = joinSentences(deliveryReceipt(verb, b, leftOut), aside)
	return d, err
}

// composeNew also says how many rules stayed behind in the session before.
func (c *call) composeNew(tx *record.Tx, s *session.Session, source host.Source) (b *brief.Brief, aside string, err error) {
	recent, err := session.Recent(tx, c.p.Worktree, 2)
	if err != nil {
		return nil, "", err
	}
	recent = slices.DeleteFunc(recent, func(other *session.Session) bool { return other.ID == c.Event.Session })
	if source == host.Clear {
		if cleared, err := session.Cleared(tx, c.p.Worktree); err != nil {
			return nil, "", err
		} else if cleared != nil {
			recent = []*session.Session{cleared}
		}
	}
	if len(recent) == 0 || source == host.Compact || source == host.Fork {
		b, err = brief.ForNewSession(tx, c.p, s, nil)
		return b, "", err
	}
	left, err := memory.Own(tx, recent[0])
	if err != nil {
		return nil, "", err
	}
	if left = slices.DeleteFunc(left, func(e *memory.Entry) bool { return !e.Type.Rule() }); len(left) > 0 {
		aside = fmt.Sprintf("%s stayed behind in the last session; ask `where were we?` to bring them along.", text.Count(len(left), "rule"))
	}
	b, err = brief.ForNewSession(tx, c.p, s, recent[0])
	return b, aside, err
}

func deliveryReceipt(verb string, b *brief.Brief, leftOut int) string {
	if b.Empty() {
		return ""
	}
	receipt := verb + " " + b.Contents() + "."
	if leftOut > 0 {
		receipt += fmt.Sprintf(" There was no room for %s; see `holdfast list`.", text.Count(leftOut, "entry"))
	}
	return receipt
}

func joinSentences(first, second string) string { return strings.TrimSpace(first + " " + second) }
