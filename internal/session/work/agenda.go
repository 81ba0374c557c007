package work

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The kinds of event in which the agent says what it means to do. They are on a
// trail, but not in its view: only a brief reads them.
const (
	KindPlan   record.Kind = "work.plan"
	KindTasks  record.Kind = "work.tasks"
	KindTask   record.Kind = "work.task"
	KindErrand record.Kind = "work.errand"
)

// Plan is the body of [KindPlan].
type Plan struct {
	Text     string `json:"text"`
	Path     string `json:"path,omitempty"`
	Restored bool   `json:"restored,omitempty"` // the host itself gives it back after a compaction
}

// Title is the plan's first heading, or else its first line.
func (p Plan) Title() string {
	first := ""
	for line := range strings.Lines(p.Text) {
		if title, heading := strings.CutPrefix(strings.TrimLeft(line, "#"), " "); heading && line[0] == '#' {
			return prose.Line(title, 200)
		}
		first = cmp.Or(first, strings.TrimSpace(line))
	}
	return prose.Line(first, 200)
}

// Task is the body of [KindTask], in which what is empty stays as it was.
type Task struct {
	ID     string `json:"id,omitempty"`
	Text   string `json:"text,omitempty"`
	Status string `json:"status,omitempty"`
	New    bool   `json:"new,omitempty"`
}

// Begun reports whether the task is being worked on.
func (t Task) Begun() bool { return t.Status == "in_progress" }

func (t Task) closed() bool { return prose.OneOf(t.Status, "completed done cancelled deleted") }

// Tasks is the body of [KindTasks]: the host's whole list.
type Tasks struct {
	Tasks []Task `json:"tasks"`
}

// Agenda is what the agent has set out to do.
type Agenda struct {
	Plan    Plan // its Text is empty if there is none
	Planned Stamp
	Tasks   []Task // the open ones
	Listed  string // the event that last changed them
}

// AgendaOf reads the agenda of a session, with what it took over from others.
func AgendaOf(tx *record.Tx, s *session.Session) (a Agenda, err error) {
	lineage, err := s.Lineage(tx)
	if err != nil {
		return a, err
	}
	var events []record.Event
	owner := map[string]string{} // the session of each trail
	for _, stretch := range lineage {
		until, err := endOf(tx, stretch)
		if err != nil {
			return a, err
		}
		more, err := OnTrails(tx, stretch.Subject, record.Filter{Kinds: []record.Kind{KindPlan, KindTasks, KindTask}, Until: until})
		if err != nil {
			return a, err
		}
		for _, e := range more {
			owner[e.Subject] = stretch.Subject
		}
		events = append(events, more...)
	}
	record.Sort(events)
	for _, e := range events {
		if err := a.fold(e, owner[e.Subject] == s.Subject); err != nil {
			return a, err
		}
	}
	a.Tasks = slices.DeleteFunc(a.Tasks, func(t Task) bool { return t.closed() || t.Text == "" })
	return a, nil
}

// endOf is when the last turn of a stretch gave way to the next, or zero if it has not.
func endOf(tx *record.Tx, stretch session.Stretch) (record.Time, error) {
	if stretch.Until == 0 {
		return 0, nil
	}
	next, err := tx.Events(record.Filter{Subject: stretch.Subject, Kinds: []record.Kind{session.KindPrompt}, After: stretch.Until, Oldest: 1})
	if len(next) == 0 {
		return 0, err
	}
	return next[0].Time, err
}

// fold lets a plan or a list whose body is gone end the one before it all the same.
func (a *Agenda) fold(e record.Event, own bool) (err error) {
	switch e.Kind {
	case KindPlan:
		a.Plan, a.Planned = Plan{}, stamp(e)
		err = e.Decode(&a.Plan)
		a.Plan.Restored = a.Plan.Restored && own
	case KindTasks:
		var list Tasks
		err = e.Decode(&list)
		a.Tasks, a.Listed = list.Tasks, e.ID()
	case KindTask:
		a.Listed = e.ID()
		var change Task
		if e.Body != nil {
			err = e.Decode(&change)
			a.change(change)
		}
	}
	return err
}

func (a *Agenda) change(change Task) {
	i := slices.IndexFunc(a.Tasks, func(t Task) bool { return t.ID == change.ID })
	switch {
	case change.New:
		// A host that counts from the start again, or cannot name the tasks before, has begun a new list.
		a.Tasks = append(slices.DeleteFunc(a.Tasks, func(t Task) bool { return i >= 0 || t.ID == "" }), change)
	case i >= 0:
		old := &a.Tasks[i]
		old.Text, old.Status = cmp.Or(change.Text, old.Text), cmp.Or(change.Status, old.Status)
	}
}
