package history

import (
	"cmp"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Conversation is one session, from the hooks, an import or both. The side that is missing is nil.
type Conversation struct {
	ID       string
	Hooked   *session.Session
	Imported *Session
}

// Conversations lists all sessions of all worktrees.
func Conversations(tx *record.Tx) (all []Conversation, err error) {
	hooked, err := session.View.Select(tx, record.Every())
	if err != nil {
		return nil, err
	}
	at := map[string]int{}
	for _, s := range hooked {
		if s.ID != "" {
			at[s.ID], all = len(all), append(all, Conversation{ID: s.ID, Hooked: s})
		}
	}
	imported, err := View.In(tx, scope, record.All)
	for _, s := range imported {
		if i, both := at[s.ID]; both && all[i].Imported == nil {
			all[i].Imported = s
		} else {
			all = append(all, Conversation{ID: cmp.Or(s.ID, s.Subject), Imported: s})
		}
	}
	return all, err
}

// Listed is a session as the JSON output gives it.
type Listed struct {
	ID       string    `json:"id"`
	Title    string    `json:"title"` // empty if the user said nothing, or it was erased
	Host     string    `json:"host"`
	Active   time.Time `json:"active,omitzero"` // when it last was, not when it was imported; zero if that was erased
	Hooked   bool      `json:"hooked"`
	Imported bool      `json:"imported"`
	Prompts  int       `json:"prompts"` // of the user, from the hooks
	Turns    int       `json:"turns"`   // of anyone, from imports
}

// Listing is the latest sessions.
type Listing struct {
	Sessions []Listed `json:"sessions"`
	Total    int      `json:"total"`
}

// List gives up to limit sessions after skipping some, latest first; 0 is no limit.
func List(p *store.Project, filter Filter, skip, limit int) (listing Listing, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		all, err := Conversations(tx)
		if err != nil {
			return err
		}
		sessions, byID := []Listed{}, map[string]Conversation{}
		for _, c := range all {
			l, err := c.Listed(tx)
			if err != nil {
				return err
			}
			if passes, err := filter.passes(tx, c, l); err != nil {
				return err
			} else if passes {
				sessions, byID[c.ID] = append(sessions, l), c
			}
		}
		total := len(sessions)
		slices.SortStableFunc(sessions, func(a, b Listed) int { return b.Active.Compare(a.Active) })
		sessions = sessions[min(skip, total):min(skip+cmp.Or(limit, total), total)]
		for i := 0; err == nil && i < len(sessions); i++ {
			sessions[i].Title, err = byID[sessions[i].ID].Title(tx)
		}
		listing = Listing{sessions, total}
		return err
	})
	return listing, err
}

// FromImport reports whether the session's turns are known only from a transcript.
func (c Conversation) FromImport() bool {
	return c.Hooked == nil || c.Imported != nil && c.Hooked.Turns == 0
}

// openersRead is how far an imported session is searched for words of the user to name it by.
const openersRead = 5

// Title names the session by its first words.
func (c Conversation) Title(tx *record.Tx) (string, error) {
	if !c.FromImport() {
		return brief.Title(tx, c.Hooked)
	}
	openers := record.Filter{Subject: c.Imported.Subject, Kinds: []record.Kind{KindTurn}, Oldest: 1}
	events, err := tx.Events(openers)
	if len(events) == 1 && (events[0].Author != record.User || events[0].Body == nil) {
		openers.Oldest = openersRead
		events, err = tx.Events(openers)
	}
	events = slices.DeleteFunc(events, func(e record.Event) bool { return e.Body == nil })
	if len(events) == 0 {
		return "", err
	}
	var first Turn
	err = events[max(slices.IndexFunc(events, func(e record.Event) bool { return e.Author == record.User }), 0)].Decode(&first)
	return brief.TitleOf(first.Text), err
}

// Listed gives the public form of the session, without its title.
func (c Conversation) Listed(tx *record.Tx) (l Listed, err error) {
	l = Listed{ID: c.ID, Hooked: c.Hooked != nil, Imported: c.Imported != nil}
	var active record.Time
	if l.Hooked {
		l.Host, l.Prompts, active = c.Hooked.Host, c.Hooked.Turns, c.Hooked.Active
	}
	if l.Imported {
		turns := record.Filter{Subject: c.Imported.Subject, Kinds: []record.Kind{KindTurn}}
		if l.Turns, err = tx.Count(turns); err != nil {
			return l, err
		}
		var last Turn
		var erased bool
		last, erased, err = lastTurn(tx, turns)
		l.Host, active = cmp.Or(l.Host, c.Imported.Host, "plain"), max(active, last.At)
		if active == 0 && !erased {
			active = c.Imported.Imported
		}
	}
	if active != 0 {
		l.Active = active.Wall().UTC().Truncate(time.Second)
	}
	return l, err
}

// lastTurn is the latest that is left. When a turn was said goes with its text, so erased means that no date is known.
func lastTurn(tx *record.Tx, turns record.Filter) (last Turn, erased bool, err error) {
	turns.Newest = 1
	events, err := tx.Events(turns)
	if len(events) > 0 && events[0].Body == nil {
		turns.Newest = 0
		events, err = tx.Events(turns)
	}
	for _, e := range slices.Backward(events) {
		if e.Body != nil {
			err = e.Decode(&last)
			return last, false, err
		}
	}
	return last, len(events) > 0, err
}

// Count says how many sessions were imported.
func Count(tx *record.Tx) (int, error) { return View.Count(tx, scope) }
