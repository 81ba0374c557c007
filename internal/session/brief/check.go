package brief

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// CheckSummary checks a text against a session, by default this worktree's latest, and the work there.
func CheckSummary(p *store.Project, sessionID, summary string) (found []contradict.Contradiction, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		s, err := session.Choose(tx, p.Worktree, sessionID)
		if err == nil {
			found, err = Contradictions(tx, p, s, mask.Text(summary))
		}
		return err
	})
	return found, err
}

// Contradictions is [CheckSummary] within a transaction. The session may be nil.
func Contradictions(tx *record.Tx, p *store.Project, s *session.Session, summary string) ([]contradict.Contradiction, error) {
	entries, err := memory.InForce(tx, s)
	if err != nil {
		return nil, err
	}
	state, err := work.StateOf(tx, p.Place, s)
	if err != nil {
		return nil, err
	}
	known := knowledge{Runs: work.Runs(state.Verdicts)}
	for _, e := range memory.Deliverable(entries, s, p.Settings) {
		if err := known.addEntry(tx, e); err != nil {
			return nil, err
		}
	}
	for _, packet := range slices.Concat(state.Open, state.Returned) {
		known.addPacket(packet)
	}
	for _, task := range state.Tasks {
		says := fmt.Sprintf("%q still open in the agent's task list", prose.Line(task.Text, quoted))
		known.Open = append(known.Open, contradict.Task{Text: task.Text, Says: says, Event: state.Listed})
	}
	said, err := memory.Conversation(tx, s)
	if err != nil {
		return nil, err
	}
	for _, t := range said.Turns {
		known.Turns = append(known.Turns, contradict.Turn{Text: t.Text(), Typed: Quotable(t), Time: int64(t.Time), Name: t.Name(), Event: t.Event})
	}
	return contradict.Find(summary, contradict.Record(known)), nil
}

// Quotable is the words of a turn that a summary is held against: those that were typed, and not withdrawn.
func Quotable(t *session.Turn) string {
	return strings.TrimSpace(strings.ReplaceAll(session.Typed(t.Words), memory.RemovedMarker, ""))
}

type knowledge contradict.Record

// quoted is how much of a long value a finding repeats; its event has the rest.
const quoted = 200

func (k *knowledge) addEntry(tx *record.Tx, e *memory.Entry) error {
	value := prose.Line(e.Value, quoted)
	if e.Type == memory.Todo {
		k.Open = append(k.Open, contradict.Task{Text: e.Value, Says: fmt.Sprintf("the todo [%s] %q still open", e.Key, value), Event: e.Event})
		return nil
	}
	earlier, err := e.Earlier(tx)
	says := fmt.Sprintf("[%s] %q, from the %s", e.Key, value, e.Author.Named(e.Teammate))
	k.Facts = append(k.Facts, contradict.Fact{Key: e.Key, Value: e.Value, Earlier: earlier, Time: int64(e.Time), Says: says, Event: e.Event})
	return err
}

func (k *knowledge) addPacket(p *work.Packet) {
	earlier := map[string][]string{}
	for _, s := range p.Current() {
		for _, old := range p.Signals {
			if s.Key != "" && old.Key == s.Key && old.Value != s.Value {
				earlier[s.Key] = append(earlier[s.Key], old.Value)
			}
		}
		fact := contradict.Fact{Key: s.Key, Value: s.Value, Earlier: earlier[s.Key], Time: int64(s.Time), Event: s.Event}
		fact.Says = fmt.Sprintf("%s = %s, %s by the %s", s.Key, prose.Line(s.Value, quoted), s.Basis(), s.Who())
		if s.Key == "" {
			fact.Value, fact.Says = s.Text, fmt.Sprintf("%q, %s by the %s", prose.Line(s.Text, quoted), s.Basis(), s.Who())
		}
		if s.Key != "" || s.Kind == work.Decision || s.Kind == work.Fact { // progress is overtaken all the time
			k.Facts = append(k.Facts, fact)
		}
	}
	open := func(what, says, event string) {
		k.Open = append(k.Open, contradict.Task{Text: what, Says: fmt.Sprintf(says, prose.Line(what, quoted), p.ID), Event: event})
	}
	if p.State() != work.Returned {
		open(p.Objective, "%q still open as work %s", p.Opened.Event)
	}
	_, unmet := p.Split()
	for _, criterion := range unmet {
		open(criterion, "%q not met in work %s", cmp.Or(p.Returned.Event, p.Opened.Event))
	}
	for _, claim := range p.Return.Unproven {
		if !slices.Contains(unmet, claim) {
			open(claim, "%q unproven in work %s", p.Returned.Event)
		}
	}
}
