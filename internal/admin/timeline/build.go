package timeline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store/record"
)

// filesNamed is how many files head a stretch of work.
const filesNamed = 12

// builder folds a session's events into steps.
type builder struct {
	Timeline
	tx      *record.Tx
	session *session.Session
	rewound []string
	reasons map[string]string // of the rules that stopped a call
	said    []*session.Turn   // the user's turns that were imported or erased

	last, next *Compaction // next is one that is announced, and has not happened yet
	lastStep   int
	briefOwed  bool
}

func (b *builder) add(e record.Event) error {
	switch e.Kind {
	case session.KindPrompt:
		return b.addPrompt(e)
	case history.KindTurn:
		return b.addImportedTurn(e)
	case history.KindSummary:
		return b.addImportedSummary(e)
	case work.KindEdit, work.KindCommand, history.KindEdit:
		return b.addWork(e)
	case work.KindRun:
		return b.addRun(e)
	case guard.KindStop, guard.KindPass, guard.KindAsk:
		return b.addStop(e)
	case session.KindStop:
		return cmp.Or(b.addReply(e), b.addReading(e))
	case session.KindRemind, session.KindHandoff:
		return b.addReading(e)
	case session.KindCompact:
		return b.addCompaction(e)
	case session.KindSummary:
		return b.addSummary(e)
	case session.KindDeliver:
		return b.addBrief(e)
	case session.KindStart:
		var start session.Start
		err := e.Decode(&start)
		b.step(Boundary, e).Text, b.briefOwed = started(start.Source), false
		return err
	case work.KindPlan:
		var plan work.Plan
		err := e.Decode(&plan)
		s := b.step(Boundary, e)
		s.Text, s.Plan = "The agent's plan was approved: "+plan.Title(), plan.Text
		return err
	case session.KindInherit:
		b.step(Boundary, e).Text = "Took over the rules and turns of an earlier session"
	case session.KindEnd:
		b.step(Boundary, e).Text = "Ended"
	}
	return nil
}

func started(source string) string {
	switch source {
	case "resume":
		return "Resumed"
	case "clear":
		return "Started after /clear"
	case "fork":
		return "Forked from another session"
	}
	return "Started"
}

func (b *builder) step(kind Kind, e record.Event) *Step {
	b.Steps = append(b.Steps, Step{Number: len(b.Steps) + 1, Kind: kind, Time: e.Time, When: e.Time, Author: e.Author, Erased: e.Body == nil})
	return &b.Steps[len(b.Steps)-1]
}

func (b *builder) takenBack(prompt string) bool {
	return prompt != "" && slices.Contains(b.rewound, prompt)
}

func (b *builder) addPrompt(e record.Event) error {
	var prompt session.Prompt
	err := e.Decode(&prompt)
	s := b.step(Prompted, e)
	var held []string
	for _, r := range prompt.Held {
		held = append(held, prompt.Slice(r))
	}
	s.Text, s.Rewound = prompt.Text, b.takenBack(prompt.ID) || b.takenBack(e.ID())
	s.Held, s.Stretches = len(held), prose.Mark(prompt.Text, held)
	if e.Author == record.User && prompt.Question == "" {
		b.Totals.Prompts++
		s.Turn = b.session.Parent.Turns + cmp.Or(prompt.Turn, b.Totals.Prompts)
		if s.Erased {
			b.said = append(b.said, &session.Turn{Number: s.Turn, Time: e.Time})
		}
	}
	return err
}

func (b *builder) addImportedTurn(e record.Event) error {
	var turn history.Turn
	err := e.Decode(&turn)
	s := b.step(Said, e)
	s.Text, s.Speaker, s.Rewound, s.When = turn.Text, turn.Speaker, b.takenBack(turn.Prompt), turn.At
	s.Stretches = prose.Mark(turn.Text, nil)
	if e.Author != record.User {
		return err
	}
	b.Totals.Prompts++
	s.Turn, s.Speaker = b.Totals.Prompts, ""
	if !s.Rewound && b.Compactions > 0 {
		t := &session.Turn{Number: s.Turn, Time: e.Time, Prompt: session.Prompt{Text: turn.Text}}
		for _, paste := range capture.Read(turn.Text).Pasted {
			t.Pasted = append(t.Pasted, session.Range(paste))
		}
		t.Words, b.said = t.Pieces(), append(b.said, t)
	}
	return err
}

func (b *builder) addReply(e record.Event) error {
	var stop session.Stop
	err := e.Decode(&stop)
	if stop.Text != "" {
		s := b.step(Replied, e)
		s.Text, s.Stretches, s.Rewound = stop.Text, prose.Mark(stop.Text, nil), b.takenBack(stop.Prompt)
	}
	return err
}

func (b *builder) addWork(e record.Event) error {
	if n := len(b.Steps); n == 0 || b.Steps[n-1].Kind != Worked {
		b.step(Worked, e)
	}
	s := &b.Steps[len(b.Steps)-1]
	s.Erased = s.Erased || e.Body == nil
	w := &s.Work
	if e.Kind == work.KindCommand {
		var command work.Command
		err := e.Decode(&command)
		w.Commands, b.Totals.Commands = w.Commands+1, b.Totals.Commands+1
		if e.Body != nil {
			w.Calls = append(w.Calls, Call{Time: e.Time, Command: command})
		}
		return err
	}
	var edit work.Edit
	err := e.Decode(&edit)
	w.Edits, b.Totals.Edits = w.Edits+1, b.Totals.Edits+1
	if e.Body != nil {
		w.Calls = append(w.Calls, Call{Time: e.Time, Path: edit.Path})
	}
	switch {
	case e.Body == nil || slices.Contains(w.Files, edit.Path):
	case len(w.Files) < filesNamed:
		w.Files = append(w.Files, edit.Path)
	default:
		w.MoreFiles = true
	}
	return err
}

func (b *builder) addRun(e record.Event) error {
	var run work.Command
	err := e.Decode(&run)
	has := func(outcome shell.Outcome) bool {
		return slices.ContainsFunc(run.Checks, func(c work.Check) bool { return c.Outcome == outcome })
	}
	s := b.step(Checked, e)
	s.Text, s.Outcome = run.Line, shell.Unknown
	tests := slices.DeleteFunc(slices.Clone(run.Checks), func(c work.Check) bool { return c.Kind != shell.Test })
	if len(tests) > 0 {
		b.Totals.Runs++
	}
	if slices.ContainsFunc(tests, func(c work.Check) bool { return c.Outcome == shell.Failed }) {
		b.Totals.Failed++
	}
	if has(shell.Failed) {
		s.Outcome = shell.Failed
	} else if has(shell.Passed) && !has(shell.Unknown) {
		s.Outcome = shell.Passed
	}
	return err
}

func (b *builder) addStop(e record.Event) error {
	var attempt guard.Attempt
	if err := e.Decode(&attempt); err != nil {
		return err
	}
	s := b.step(Stopped, e)
	s.Text = cmp.Or(attempt.Command, strings.Join(attempt.Paths, ", "))
	s.Stop = Stop{Reminder: e.Body != nil && attempt.Basis != guard.ByGuard, Passed: e.Kind == guard.KindPass}
	s.Stop.Asked, s.Stop.Allowed = e.Kind == guard.KindAsk, len(attempt.Allowed) > 0
	if e.Kind == guard.KindStop {
		b.Totals.Stops++
	}
	for _, id := range attempt.Rules {
		reason, err := b.reason(id)
		if err != nil {
			return err
		}
		if reason != "" {
			s.Stop.Reasons = append(s.Stop.Reasons, reason)
		}
	}
	return nil
}

// reason gives the words of a guard, an entry or a packet, or nothing if they were erased.
func (b *builder) reason(id string) (string, error) {
	if reason, known := b.reasons[id]; known {
		return reason, nil
	}
	g, guardErr := guard.View.Get(b.tx, id)
	entry, entryErr := memory.View.Get(b.tx, id)
	packet, packetErr := work.PacketView.Get(b.tx, id)
	switch {
	case g != nil:
		b.reasons[id] = g.Reason
	case entry != nil:
		b.reasons[id] = entry.Value
	case packet != nil && packet.Objective != "":
		b.reasons[id] = "Forbidden in the work “" + packet.Objective + "”"
	}
	return b.reasons[id], cmp.Or(guardErr, entryErr, packetErr)
}

func (b *builder) addReading(e record.Event) error {
	var body session.Pressure
	err := e.Decode(&body)
	if e.Kind == session.KindStop { // whatever was announced was a subagent's, or was given up
		b.next = nil
	} else if e.Kind == session.KindHandoff && body.Threshold == 0 {
		b.next = &Compaction{}
	}
	if body.Tokens == 0 {
		return err
	}
	if n := len(b.Readings); n > 0 && b.Readings[n-1].After == len(b.Steps) {
		b.Readings = b.Readings[:n-1]
	}
	b.Readings = append(b.Readings, Reading{body.Reading, len(b.Steps)})
	return err
}
