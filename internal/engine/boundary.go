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
)

// bookkeeping is what a boundary itself records. The head in a brief leaves it
// out, so that the same state gives the same bytes.
var bookkeeping = []record.Kind{
	session.KindOpen, session.KindStart, session.KindCompact, session.KindSummary,
	session.KindDeliver, session.KindRewind, session.KindTold,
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
	if c.Event.ReachesModel && c.p.Record.Exists() {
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
	case c.inSubagent():
	case e.Source == host.Compact:
		err = s.Observe(tx, session.KindCompact, session.Empty{})
	default:
		err = s.Observe(tx, session.KindStart, session.Start{Source: string(e.Source), Fork: e.Source == host.Fork})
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

func (c *call) inSubagent() bool { return c.Event.Agent != "" || c.Event.Moment == host.SubagentStart }

// compose is the design's table of boundaries.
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
		verb, d.Whole = "restored", true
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
	d.Receipt = strings.TrimSpace(deliveryReceipt(verb, b, leftOut) + " " + aside)
	return d, err
}

// composeNew also says how many rules stayed behind in the session before.
func (c *call) composeNew(tx *record.Tx, s *session.Session) (b *brief.Brief, aside string, err error) {
	recent, err := session.Recent(tx, c.p.Worktree, 2)
	if err != nil {
		return nil, "", err
	}
	recent = slices.DeleteFunc(recent, func(other *session.Session) bool { return other.ID == c.Event.Session })
	if len(recent) == 0 || c.Event.Source == host.Compact || c.Event.Source == host.Fork {
		b, err = brief.ForNewSession(tx, c.p, s, nil)
		return b, "", err
	}
	left, err := memory.Own(tx, recent[0])
	if err != nil {
		return nil, "", err
	}
	if left = slices.DeleteFunc(left, func(e *memory.Entry) bool { return !e.Type.Rule() }); len(left) > 0 {
		aside = fmt.Sprintf("%s stayed behind in the last session; `holdfast resume` shows what it held.", text.Count(len(left), "rule"))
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
	return c.deliverNow(tx, s, b, "passed on changes:", session.Delivery{Reason: "changes"})
}

// deliverNow puts a brief into the one part that a hook outside a boundary has.
func (c *call) deliverNow(tx *record.Tx, s *session.Session, b *brief.Brief, verb string, body session.Delivery) error {
	room := c.Host.Room()
	room.Parts, room.Size = 1, room.Size-room.Measure(strings.Join(c.said.context, "\n"))-1
	if room.Size < brief.MinSize {
		return nil
	}
	parts, leftOut := b.Cut(room)
	c.said.context, body.Text = append(c.said.context, parts[0]), parts[0]
	c.tell("%s", deliveryReceipt(verb, b, leftOut))
	return s.Observe(tx, session.KindDeliver, body)
}
