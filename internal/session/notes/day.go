package notes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// day gathers one local day in one worktree.
type day struct {
	*store.Project
	tx           *record.Tx
	after, until record.Time

	decisions, actions, threads, corrections, said, handoffs section
}

func (d *day) has(t record.Time) bool { return d.after < t && t <= d.until }

func dayView(tx *record.Tx, p *store.Project, date time.Time) (string, error) {
	midnight := func(days int) record.Time { return record.Time(prose.Midnight(date, days).UnixMicro()) }
	d := &day{
		Project: p, tx: tx, after: midnight(0) - 1, until: midnight(1) - 1,
		decisions: section{heading: "Decisions"}, actions: section{heading: "Action Items"}, threads: section{heading: "Open Threads"},
		corrections: section{heading: "Corrections"}, said: section{heading: "What the User Said"}, handoffs: section{heading: "Hand-offs"},
	}
	for _, gather := range []func() error{d.entries, d.turns, d.packets, d.ownHandoffs} {
		if err := gather(); err != nil {
			return "", err
		}
	}
	return page("Notes for "+date.Format(time.DateOnly), d.decisions, d.actions, d.threads, d.corrections, d.said, d.handoffs), nil
}

func (d *day) entries() error {
	entries, err := memory.Since(d.tx, d.Worktree, d.after)
	into := map[memory.Type]*section{
		memory.Premise: &d.decisions, memory.Constraint: &d.decisions, memory.Scope: &d.decisions,
		memory.Todo: &d.actions, memory.Correction: &d.corrections, memory.Handoff: &d.handoffs,
	}
	for _, e := range slices.Backward(memory.Deliverable(entries, nil, d.Settings)) {
		if s := into[e.Type]; s != nil && d.has(e.Time) {
			s.addEntry(e)
		}
	}
	return err
}

// turns has the day's choices among the decisions, its refusals among the corrections, and the user's other words in order.
func (d *day) turns() error {
	sessions, err := session.ActiveAfter(d.tx, d.Worktree, d.after)
	if err != nil {
		return err
	}
	for _, s := range slices.Backward(sessions) {
		said, err := memory.Conversation(d.tx, s)
		if err != nil {
			return err
		}
		for _, t := range said.Turns {
			lead := fmt.Sprintf("The user at %s in session %.8s", t.Time.Wall().Format("15:04"), s.ID)
			switch {
			case t.Session != s.Subject || !d.has(t.Time) || t.Empty():
			case t.Occasion == host.Refusal:
				d.corrections.addTurn(lead, t)
			case brief.Chooses(t):
				d.decisions.addTurn(lead, t)
			case t.Says():
				d.said.addTurn(lead, t)
			}
		}
	}
	return nil
}

func (d *day) packets() error {
	open, err := work.Unreturned(d.tx, d.Place)
	if err != nil {
		return err
	}
	returned, err := work.ReturnedAfter(d.tx, d.Place, d.after)
	for _, p := range slices.Backward(slices.Concat(open, returned)) {
		outAtMidnight := p.State() != work.Returned || p.Returned.Time > d.until
		if p.Opened.Time <= d.until && outAtMidnight {
			d.threads.addPacket(p)
		}
		for _, s := range p.Signals {
			if d.has(s.Time) && s.Kind == work.Decision {
				d.decisions.addSignal(p, s)
			} else if d.has(s.Time) && s.Kind == work.Blocker && outAtMidnight {
				d.threads.addSignal(p, s)
			}
		}
		if doubts := slices.Concat(p.Return.Unproven, p.Assessment.Marks); d.has(p.Returned.Time) && len(doubts) > 0 {
			d.threads.add("Work %s (%s) came back with doubts: %s", p.ID, p.Objective, strings.Join(doubts, "; "))
		}
	}
	return err
}

// ownHandoffs has holdfast's hand-off at each moment that the record marks for one.
func (d *day) ownHandoffs() error {
	sessions, err := session.ActiveAfter(d.tx, d.Worktree, d.after)
	if err != nil {
		return err
	}
	for _, s := range slices.Backward(sessions) {
		marks, err := d.tx.Events(record.Filter{
			Subject: s.Subject, Kinds: []record.Kind{session.KindHandoff, session.KindCompact, session.KindEnd}, After: d.after, Until: d.until,
		})
		if err != nil {
			return err
		}
		last := ""
		for _, mark := range marks {
			var body session.Pressure
			if err := mark.Decode(&body); err != nil {
				return err
			}
			said, err := d.handoff(s, mark.Time)
			if err != nil {
				return err
			}
			if said != last && said != "" { // nothing may have happened between two marks
				why := map[record.Kind]string{session.KindHandoff: body.Reason, session.KindCompact: "compaction", session.KindEnd: "session end"}
				d.handoffs.add("Hand-off by holdfast at %s (%s, session %.8s): %s", mark.Time.Wall().Format("15:04"), why[mark.Kind], s.ID, said)
			}
			last = said
		}
	}
	return nil
}

// handoff says where a session stood at a moment.
func (d *day) handoff(s *session.Session, at record.Time) (string, error) {
	conversation, err := s.ConversationAt(d.tx, at)
	if err == nil {
		err = memory.Withdraw(d.tx, s, &conversation)
	}
	if err != nil {
		return "", err
	}
	events, err := work.Happened(d.tx, d.Worktree, s.Subject, s.Started, at, work.KindEdit, work.KindRun)
	if err != nil {
		return "", err
	}
	var said, files []string
	for _, task := range lastAsked(conversation.Turns) {
		said = append(said, fmt.Sprintf("The user said %q.", prose.Line(cmp.Or(session.Typed(task.Words), task.Text()), 300)))
	}
	var checks []work.Check
	for _, e := range slices.Backward(events) {
		var body struct {
			work.Edit
			work.Command
		}
		if err := e.Decode(&body); err != nil {
			return "", err
		}
		if body.Path != "" && !slices.Contains(files, body.Path) {
			files = append(files, body.Path)
		}
		if checks == nil {
			checks = body.Checks
		}
	}
	if len(files) > 0 {
		said = append(said, "Edited: "+prose.List(files, 12)+".")
	}
	for _, c := range checks {
		said = append(said, fmt.Sprintf("Last %s run: `%s`, %s.", c.Kind, c.Command, c.Outcome))
	}
	return strings.Join(said, " "), nil
}
