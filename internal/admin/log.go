package admin

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/admin/team"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// ErrUnknownID means that no event has an id, as its own or as its subject.
var ErrUnknownID = errors.New("the record has no event or subject")

// LogQuery chooses events to show.
type LogQuery struct {
	ID      string // of an event or a subject
	Session string
	Kinds   []record.Kind
	Limit   int // the newest so many; 0 for all
}

// Logged is an event as `log` shows it.
type Logged struct {
	ID       string          `json:"id"`
	Time     string          `json:"time"`
	Chain    record.Chain    `json:"chain"`
	Kind     record.Kind     `json:"kind"`
	Author   record.Author   `json:"author"`
	Teammate string          `json:"teammate,omitempty"`
	Subject  string          `json:"subject"`
	Body     json.RawMessage `json:"body"` // null once erased

	At record.Time `json:"-"`
}

// ReadLog returns events, oldest first.
func ReadLog(p *store.Project, q LogQuery) (logged []Logged, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		events, err := q.events(tx)
		if err != nil {
			return err
		}
		if q.ID != "" && len(events) == 0 {
			return fmt.Errorf("%w %q%s; `holdfast log` shows the newest ids", ErrUnknownID, q.ID, tx.SuggestSubject(q.ID))
		}
		if q.Limit > 0 {
			events = events[max(len(events)-q.Limit, 0):]
		}
		logged, err = logOf(tx, events)
		return err
	})
	return logged, err
}

// Outgoing returns the events that the next sync with a project would send.
func Outgoing(p *store.Project, projectName string) (logged []Logged, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		events, err := team.Outgoing(tx, p, projectName)
		if err == nil {
			logged, err = logOf(tx, events)
		}
		return err
	})
	return logged, err
}

func logOf(tx *record.Tx, events []record.Event) ([]Logged, error) {
	logged := make([]Logged, len(events))
	for i, e := range events {
		teammate, err := tx.Attribute(e.ID(), &e.Author)
		if err != nil {
			return nil, err
		}
		if e.Body != nil && !json.Valid(e.Body) { // damage is for verify to name; show what is there
			e.Body, _ = json.Marshal(string(e.Body))
		}
		logged[i] = Logged{e.ID(), e.Time.RFC3339(), e.Chain, e.Kind, e.Author, teammate, e.Subject, e.Body, e.Time}
	}
	return logged, nil
}

func (q LogQuery) events(tx *record.Tx) ([]record.Event, error) {
	if ref, ok := record.ParseID(q.ID); ok {
		e, found, err := tx.Event(ref)
		if !found {
			return nil, err
		}
		return []record.Event{e}, err
	}
	subjects := []string{q.ID}
	if q.Session != "" {
		s, err := session.MustFind(tx, q.Session)
		if err != nil {
			return nil, err
		}
		if subjects, err = memory.Subjects(tx, s); err != nil {
			return nil, err
		}
		subjects = append(subjects, s.Subject)
	}
	var all []record.Event
	for _, subject := range subjects {
		events, err := tx.Events(record.Filter{Subject: subject, Kinds: q.Kinds, Newest: q.Limit})
		if err != nil {
			return nil, err
		}
		all = append(all, events...)
	}
	record.Sort(all)
	return all, nil
}

// Gist is the body on one line, for any kind of event, known or not.
func (l Logged) Gist(width int) string {
	var body struct{ Key, Value, Objective, Summary, Command, Path, Reason, Text, Source string }
	_ = json.Unmarshal(l.Body, &body) // what does not fit is shown as JSON
	switch {
	case l.Body == nil:
		return "(erased)"
	case body.Key != "":
		return prose.Line("["+body.Key+"] "+body.Value, width)
	}
	whole := strings.TrimPrefix(string(l.Body), "{}")
	return prose.Line(cmp.Or(body.Objective, body.Summary, body.Command, body.Path, body.Reason, body.Text, body.Source, whole), width)
}
