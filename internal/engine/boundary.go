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
	session.KindDeliver, session.KindRewind, session.KindTold, session.KindHandoff,
	work.KindTrail, work.KindCheckout, work.KindSubagent,
}

// delivery is a brief that is cut for a host.
type delivery struct {
	Parts   []string `json:"parts"`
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
			d, err = c.compose(tx)
			return err
		})
		if d = c.agree(d); c.Part <= len(d.Parts) {
			c.said.context = append(c.said.context, d.Parts[c.Part-1])
		}
	}
	if c.Part > 1 {
		return readErr
	}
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
		err = s.Observe(tx, session.KindCompact, session.Empty{})
	default:
		err = c.recordStart(tx, s)
	}
	if err != nil || len(d.Parts) == 0 {
		return err
	}
	body := session.Delivery{Reason: cmp.Or(string(e.Source), string(e.Moment)), Whole: d.Whole}
	if c.inSubagent() {
		body.Agent = cmp.Or(e.Agent, "subagent")
	} else {
		body.Text = strings.Join(d.Parts, "\n")
	}
	return s.Observe(tx, session.KindDeliver, body)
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
func (c *call) compose(tx *record.Tx) (d delivery, err error) {
	s, err := session.Find(tx, c.Event.Session)
	if err != nil {
		return d, err
	}
	var b *brief.Brief
	var verb, aside string
	switch source := c.Event.Source; {
	case c.inSubagent():
		verb = "gave the subagent"
		b, err = brief.ForSubagent(tx, c.p, s)
	case s != nil && s.Briefed && (source == host.Resume || source == host.Fork):
		verb = "passed on changes:"
		b, err = brief.OfChanges(tx, c.p, s)
	case s != nil && (source == host.Compact || source == host.Resume || source == host.Fork && s.Turn() > 0):
		verb, d.Whole, aside = "restored", true, contradictionNotice(s)
		b, err = brief.ForSession(tx, c.p, s)
	default:
		verb = "loaded"
		b, aside, err = c.composeNew(tx, s)
	}
	if err != nil {
		return d, err
	}
	head, err := tx.HeadBefore(bookkeeping...)
	b.Sign(head)
	var leftOut int
	d.Parts, leftOut = b.Cut(c.Host.Room())
	d.Receipt = joinSentences(deliveryReceipt(verb, b, leftOut), aside)
	return d, err
}

// composeNew also says how many rules stayed behind in the session before.
func (c *call) composeNew(tx *record.Tx, s *session.Session) (b *brief.Brief, aside string, err error) {
	recent, err := session.Recent(tx, c.p.Worktree, 2)
	if err != nil {
		return nil, "", err
	}
	recent = slices.DeleteFunc(recent, func(other *session.Session) bool { return other.ID == c.Event.Session })
	if c.Event.Source == host.Clear {
		if cleared, err := session.Cleared(tx, c.p.Worktree); err != nil {
			return nil, "", err
		} else if cleared != nil {
			recent = []*session.Session{cleared}
		}
	}
	if len(recent) == 0 || c.Event.Source == host.Compact || c.Event.Source == host.Fork {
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

// deliverChanges tells the model what was written or forgotten outside its chat.
func (c *call) deliverChanges(tx *record.Tx, s *session.Session) error {
	if !c.Event.ReachesModel {
		return nil
	}
	b, err := brief.OfChanges(tx, c.p, s)
	if err != nil || b.Empty() {
		return err
	}
	leftOut, err := c.deliverNow(tx, s, b, session.Delivery{Reason: "changes"})
	c.tell("%s", deliveryReceipt("passed on changes:", b, leftOut))
	return err
}

// deliverNow puts a brief into the one part that a hook outside a boundary has.
func (c *call) deliverNow(tx *record.Tx, s *session.Session, b *brief.Brief, body session.Delivery) (leftOut int, err error) {
	room := c.Host.Room()
	room.Parts, room.Size = 1, room.Size-room.Measure(strings.Join(c.said.context, "\n"))-1
	if room.Size < brief.MinSize { // it is not recorded as delivered, and so comes with the next hook
		return 0, nil
	}
	parts, leftOut := b.Cut(room)
	c.said.context, body.Text = append(c.said.context, parts[0]), parts[0]
	return leftOut, s.Observe(tx, session.KindDeliver, body)
}

func joinSentences(first, second string) string { return strings.TrimSpace(first + " " + second) }
