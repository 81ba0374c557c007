package memory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Query chooses entries in force.
type Query struct {
	Session string // the host's id; empty for the project alone
	Key     string
	Type    Type
	Model   bool // a model reads the answer, so entries that are held back stay out
}

// List answers a query, oldest first. A session that has no record yet has the project's entries.
func List(p *store.Project, q Query) (entries []*Entry, err error) {
	if err := q.Type.Check(); err != nil {
		return nil, err
	}
	err = p.Record.Read(func(tx *record.Tx) error {
		s, err := session.Find(tx, q.Session)
		if err != nil {
			return err
		}
		entries, err = InForce(tx, s)
		if q.Model {
			entries = Deliverable(entries, s, p.Settings)
		}
		entries, _ = WithPersonal(tx, entries) // [Doubts] tells of a fault
		if q.Model && err == nil {
			err = Mark(tx, p.Features, entries)
		}
		return err
	})
	return slices.DeleteFunc(entries, func(e *Entry) bool {
		return q.Key != "" && e.Key != strings.TrimSpace(q.Key) || q.Type != "" && e.Type != q.Type
	}), err
}

// Here is all that is in force in a worktree.
type Here struct {
	Entries []Listed `json:"entries"` // as by [List]
	// With no session in the query, the worktree's latest and its entries.
	LatestSession string   `json:"latest_session,omitempty"`
	Latest        []Listed `json:"latest_session_entries"`
	Threads       []Listed `json:"threads"` // what other sessions left open
}

// ListHere is [List] and what else holds here.
func ListHere(p *store.Project, q Query) (here Here, err error) {
	entries, err := List(p, q)
	if err != nil {
		return here, err
	}
	var latest, threads []*Entry
	err = p.Record.Read(func(tx *record.Tx) error {
		s, err := session.Find(tx, q.Session)
		if q.Session == "" {
			if s, err = session.Latest(tx, p.Worktree); s != nil {
				here.LatestSession = s.ID
				latest, err = Own(tx, s)
			}
		}
		if err == nil {
			threads, err = Threads(tx, p.Worktree, s)
		}
		return err
	})
	hidden := Hiding(latest)
	entries = slices.DeleteFunc(entries, func(e *Entry) bool { return e.Personal && hidden(e) })
	known := slices.Concat(entries, latest)
	threads = slices.DeleteFunc(threads, func(e *Entry) bool { return slices.ContainsFunc(known, e.sameWords) }) // taken over
	slices.Reverse(threads)
	here.Entries, here.Latest, here.Threads = q.listed(entries), q.listed(latest), q.listed(threads)
	return here, err
}

func (q Query) listed(entries []*Entry) []Listed {
	listed := []Listed{}
	for _, e := range entries {
		if q.Type == "" || e.Type == q.Type {
			listed = append(listed, e.Listed())
		}
	}
	return listed
}

// Reach says where an entry holds.
type Reach string

// The reaches.
const (
	InSession  Reach = "session"
	InProject  Reach = "project"
	Everywhere Reach = "everywhere" // a personal rule
	AsThread   Reach = "thread"     // later sessions hear of it until it is closed
)

// Reach says where the entry holds.
func (e *Entry) Reach() Reach {
	switch {
	case e.Personal:
		return Everywhere
	case e.Type == Todo:
		return AsThread
	case e.Persisted():
		return InProject
	}
	return InSession
}

// Listed is an entry as the JSON output gives it.
type Listed struct {
	ID         string        `json:"id"`
	Key        string        `json:"key"`
	Value      string        `json:"value"`
	Type       Type          `json:"type"`
	Author     record.Author `json:"author"`
	Teammate   string        `json:"teammate,omitempty"`
	Holds      Reach         `json:"holds"`
	Persist    bool          `json:"persist"`
	Unreviewed bool          `json:"unreviewed"`
	Turn       int           `json:"turn,omitempty"`
	Question   string        `json:"question,omitempty"`
	Time       string        `json:"time"`
	Event      string        `json:"event"`
	Standing   string        `json:"standing,omitempty"` // in plain words
}

// Listed gives the entry's public form.
func (e *Entry) Listed() Listed {
	return Listed{
		ID: e.ID, Key: e.Key, Value: e.Value, Type: e.Type, Author: e.Author, Teammate: e.Teammate, Holds: e.Reach(), Persist: e.Persisted(),
		Unreviewed: e.Unreviewed(), Turn: e.Turn, Question: e.Question, Time: e.Time.RFC3339(), Event: e.Event,
	}
}

// Keys returns each entry's key in brackets, as receipts show them.
func Keys(entries []*Entry) []string {
	keys := make([]string, len(entries))
	for i, e := range entries {
		keys[i] = "[" + e.Key + "]"
	}
	return keys
}

// Suggest is [prose.Suggest] for a query whose key matched nothing.
func Suggest(p *store.Project, q Query) string {
	key := q.Key
	q.Key = ""
	entries, _ := List(p, q) // the mistake is still reported, without the help
	return suggest(key, entries)
}

func suggest(key string, entries []*Entry) string {
	return cmp.Or(prose.Suggest(key, prose.Names(entries, func(e *Entry) string { return e.Key })),
		prose.Suggest(key, prose.Names(entries, func(e *Entry) string { return e.ID })))
}

// Doubts warns of a session that the caller named, and that the record does not have, and of personal rules that cannot be read.
func Doubts(p *store.Project, caller Caller) (warnings []string) {
	_ = p.Record.Read(func(tx *record.Tx) error { // the step itself reports a store that cannot be read
		if unseen := session.Unseen(tx, caller.Session); unseen != "" && !caller.InChat {
			warnings = []string{unseen + ", so only the project's rules count"}
		}
		if _, fault := Personal(tx); fault != nil {
			warnings = append(warnings, fault.Error())
		}
		return nil
	})
	return warnings
}
