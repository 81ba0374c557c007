package chat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// recovered is the source of a brief that the user asked for.
const recovered host.Source = session.Recovery

// Delivery is a brief that is cut for a host.
type Delivery struct {
	Parts   []string `json:"parts"`
	Reason  string   `json:"reason"`
	Whole   bool     `json:"whole"`
	Receipt string   `json:"receipt"`
}

// Compose chooses the brief for this boundary.
func (c *Chat) Compose(tx *record.Tx, s *session.Session, source host.Source, room host.Room) (d Delivery, err error) {
	d.Reason = cmp.Or(string(source), string(c.Event.Moment))
	var b *brief.Brief
	var verb, aside string
	switch {
	case c.InSubagent():
		verb = "gave the subagent"
		b, err = brief.ForSubagent(tx, c.Project, s)
	case s != nil && s.Briefed && (source == host.Resume || source == host.Fork):
		verb = "passed on changes:"
		b, err = brief.OfChanges(tx, c.Project, s)
	case s != nil && (source == host.Compact || source == host.Resume || source == recovered || source == host.Fork && s.Turn() > 0):
		verb, d.Whole, aside = "restored", true, contradictionNotice(s)
		if source == host.Resume { // its last process has ended, and its subagents with it, whether or not a hook said so
			s = new(*s)
			s.Ended = true
		}
		b, err = brief.ForSession(tx, c.Project, s)
	default:
		verb = "loaded"
		b, aside, err = c.composeNew(tx, s, source)
	}
	if err != nil {
		return d, err
	}
	head, err := tx.HeadBefore(c.Project.Features.Kinds(func(k *store.Kind) bool { return k.Boundary })...)
	if !c.InSubagent() || c.Event.Moment != host.Request { // that one is made anew each time, and a moving head would spoil the prompt cache
		b.Sign(head)
	}
	var leftOut int
	d.Parts, leftOut = b.Cut(room)
	if b.Fault != nil {
		aside = joinSentences(aside, b.Fault.Error()+".")
	}
	d.Receipt = joinSentences(c.deliveryReceipt(verb, b, leftOut), aside)
	return d, err
}

// composeNew also says how many rules stayed behind in the session before.
func (c *Chat) composeNew(tx *record.Tx, s *session.Session, source host.Source) (b *brief.Brief, aside string, err error) {
	before, err := brief.Predecessors(tx, c.Project.Place, c.Event.Session)
	if err != nil {
		return nil, "", err
	}
	recent := slices.DeleteFunc(before.Sessions, func(other *session.Session) bool { return other.Spoke == 0 || !other.RanIn(c.Project.Place) })
	if source == host.Clear {
		if cleared, err := session.Cleared(tx, c.Project.Worktree); err != nil {
			return nil, "", err
		} else if cleared != nil {
			recent = []*session.Session{cleared}
		}
	}
	if len(recent) == 0 || source == host.Compact || source == host.Fork {
		b, err = brief.ForNewSession(tx, c.Project, s, nil)
		return b, "", err
	}
	left, err := memory.Own(tx, recent[0])
	if err != nil {
		return nil, "", err
	}
	personal, _ := memory.Personal(tx) // the brief tells of a fault
	comesAlong := memory.Hiding(personal)
	if left = slices.DeleteFunc(left, func(e *memory.Entry) bool { return !e.Type.Rule() || comesAlong(e) }); len(left) > 0 {
		aside = fmt.Sprintf("%s stayed behind in the last session; ask `where were we?` to bring them along.", prose.Count(len(left), "rule"))
	}
	b, err = brief.ForNewSession(tx, c.Project, s, recent[0])
	return b, aside, err
}

func (c *Chat) deliveryReceipt(verb string, b *brief.Brief, leftOut int) string {
	if b.Empty() {
		return ""
	}
	receipt := verb + " " + b.Contents() + "."
	if leftOut > 0 {
		receipt += fmt.Sprintf(" There was no room for %s; see `holdfast list --session %s`.", prose.Count(leftOut, "rule"), c.Event.Session)
	}
	return receipt
}

func joinSentences(first, second string) string { return strings.TrimSpace(first + " " + second) }
