// Package timeline tells a session as a row of steps, and holds each
// compaction's summary against what was held at that moment. It only reads.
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
	Time   record.Time // of its first event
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
}

// Work sums up edits and plain commands.
type Work struct {
	Edits, Commands int
	Files           []string // the first few, each once
	MoreFiles       bool
	Latest          []work.Command // the last few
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
		b.Heading = headingOf(c, listed)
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
		return b.compare(p.Settings)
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
	if c.FromImport() {
		return tx.Events(record.Filter{Subject: c.Imported.Subject, Kinds: []record.Kind{history.KindTurn}})
	}
	events, err := tx.Events(record.Filter{Subject: c.Hooked.Subject})
	if err != nil {
		return nil, err
	}
	done, err := work.OnTrails(tx, c.Hooked.Subject, record.Filter{Kinds: []record.Kind{work.KindEdit, work.KindCommand, work.KindRun, work.KindPlan}})
	events = append(events, done...)
	record.Sort(events)
	return slices.DeleteFunc(events, func(e record.Event) bool { return e.Kind == history.KindTurn }), err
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

// StepAt gives the number of the step that an event of this time is part of.
func (t *Timeline) StepAt(time record.Time) int {
	after, _ := slices.BinarySearchFunc(t.Steps, time+1, func(s Step, time record.Time) int { return cmp.Compare(s.Time, time) })
	return max(after, 1)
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
