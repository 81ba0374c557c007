// Package timeline tells a session as a row of steps, and holds each
// compaction's summary against what the user had said. It only reads.
package timeline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Kind says what a step is.
type Kind string

// The kinds of step.
const (
	Prompted  Kind = "prompt"
	Said      Kind = "said" // a turn of an imported session
	Replied   Kind = "reply"
	Worked    Kind = "work" // edits and commands with nothing else between them
	Checked   Kind = "run"
	Stopped   Kind = "stop"
	Compacted Kind = "compaction"
	Boundary  Kind = "boundary" // a start or an end
)

// Step is one thing that happened. Its kind says which fields are set.
type Step struct {
	Number int // from 1
	Kind   Kind
	Time   record.Time // of its first event, which names it for good
	When   record.Time // which for an imported step is earlier
	Author record.Author
	Erased bool
	Text   string // a prompt, a command line, or what a boundary was

	Turn      int // of a prompt that the user typed
	Speaker   string
	Rewound   bool
	Held      int             // statements that were captured from it
	Stretches []prose.Stretch // its text, with those marked

	Work       Work
	Outcome    shell.Outcome
	Stop       Stop
	Compaction *Compaction
	Plan       string // the text of one that was approved
}

// Work sums up edits and plain commands.
type Work struct {
	Edits, Commands int
	Files           []string // the first few, each once
	MoreFiles       bool
	Calls           []Call
}

// Call is an edit or a command.
type Call struct {
	Time record.Time
	Path string
	work.Command
}

// Stop is a tool call that a guard or a reminder met.
type Stop struct {
	Reminder bool
	Passed   bool // it went through
	Allowed  bool // by the person's leave, and not by coming again
	Asked    bool // it was handed to the person
	Reasons  []string
}

// Reading is how full the context was.
type Reading struct {
	session.Reading
	After int // the number of the step before it
}

// Timeline is one session.
type Timeline struct {
	Heading
	Steps    []Step
	Readings []Reading
	Totals   Totals

	parts map[record.Time]record.Time // from a summary or a brief to its compaction
}

// Totals counts what happened in a whole session.
type Totals struct{ Prompts, Edits, Commands, Runs, Failed, Stops int }

// Of reads the session that a host calls id.
func Of(p *store.Project, id string) (t *Timeline, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		c, err := find(tx, id)
		if err != nil {
			return err
		}
		b := builder{tx: tx, session: cmp.Or(c.Hooked, &session.Session{}), reasons: map[string]string{}}
		listed, err := c.Listed(tx)
		if err == nil {
			listed.Title, err = c.Title(tx)
		}
		if err != nil {
			return err
		}
		if b.Heading, err = headingOf(tx, c, listed); err != nil {
			return err
		}
		if c.Imported != nil {
			b.rewound = c.Imported.Rewound
		}
		b.rewound = slices.Concat(b.rewound, b.session.Rewound, b.session.Unsent)
		events, err := eventsOf(tx, c)
		if err != nil {
			return err
		}
		for _, e := range events {
			if err := b.add(e); err != nil {
				return err
			}
		}
		t = &b.Timeline
		return b.compare()
	})
	return t, err
}

func find(tx *record.Tx, id string) (c history.Conversation, err error) {
	c.ID = id
	if c.Hooked, err = session.Find(tx, id); err != nil {
		return c, err
	}
	if c.Imported, err = history.Find(tx, id); err == nil && c.Hooked == nil && c.Imported == nil {
		err = fmt.Errorf("%w: %q; it may have been purged", session.ErrUnknown, id)
	}
	return c, err
}

// eventsOf prefers what the hooks saw: an import of the same session has the same prompts, but not their place among the work.
func eventsOf(tx *record.Tx, c history.Conversation) ([]record.Event, error) {
	imported := []record.Kind{history.KindTurn, history.KindEdit, history.KindSummary}
	if c.FromImport() {
		events, err := tx.Events(record.Filter{Subject: c.Imported.Subject, Kinds: imported})
		return inPlace(events), err
	}
	events, err := tx.Events(record.Filter{Subject: c.Hooked.Subject})
	if err != nil {
		return nil, err
	}
	done, err := work.OnTrails(tx, c.Hooked.Subject, record.Filter{Kinds: []record.Kind{work.KindEdit, work.KindCommand, work.KindRun, work.KindPlan}})
	events = append(events, done...)
	record.Sort(events)
	return slices.DeleteFunc(events, func(e record.Event) bool { return slices.Contains(imported, e.Kind) }), err
}

// inPlace moves each summary and edit before the turns that were said after it, which an earlier import may have brought alone.
func inPlace(events []record.Event) []record.Event {
	said := make([]record.Time, len(events))
	for i, e := range events {
		var turn history.Turn
		_ = e.Decode(&turn) // a damaged one is reported when its step is made
		said[i] = turn.At
		for ; e.Kind != history.KindTurn && turn.At != 0 && i > 0 && said[i-1] > turn.At; i-- {
			events[i-1], events[i], said[i-1], said[i] = e, events[i-1], turn.At, said[i-1]
		}
	}
	return events
}

// Compacted lists the steps that are compactions.
func (t *Timeline) Compacted() (steps []Step) {
	for _, s := range t.Steps {
		if s.Kind == Compacted {
			steps = append(steps, s)
		}
	}
	return steps
}

// Place gives the step that shows an event of this time, or else the one before it, and the time that names the very place in it.
func (t *Timeline) Place(time record.Time) (step int, anchor record.Time) {
	sought := cmp.Or(t.parts[time], time)
	var nearest Step
	for _, s := range t.Steps {
		if slices.ContainsFunc(s.Work.Calls, func(c Call) bool { return c.Time == time }) {
			return s.Number, time
		}
		if nearest.Number == 0 || s.Time <= sought && (s.Time > nearest.Time || nearest.Time > sought) {
			nearest = s
		}
	}
	if sought != time {
		return nearest.Number, time
	}
	return nearest.Number, nearest.Time
}

// PageSize is how many steps are read at once.
const PageSize = 150

// PageOf gives the page, from 1, that has a step.
func PageOf(step int) int { return (step-1)/PageSize + 1 }

// Epoch is the readings between two compactions. It has at least one.
type Epoch struct {
	Since    int // the step of the compaction before it, or 0
	Readings []Reading
}

// Epochs cuts the readings at each compaction.
func (t *Timeline) Epochs() (epochs []Epoch) {
	rest, since := t.Readings, 0
	for _, s := range append(t.Compacted(), Step{Number: len(t.Steps) + 1}) {
		n, _ := slices.BinarySearchFunc(rest, s.Number, func(r Reading, step int) int { return cmp.Compare(r.After, step) })
		if n > 0 {
			epochs = append(epochs, Epoch{since, rest[:n]})
		}
		rest, since = rest[n:], s.Number
	}
	return epochs
}
