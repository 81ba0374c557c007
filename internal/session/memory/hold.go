package memory

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Captured makes the entry that a statement of the user's would become.
func Captured(value string, kind Type) Content {
	return Content{Key: capture.Key(value), Value: value, Type: kind, Author: record.User, Captured: true}
}

// Admit checks a captured statement against the limits and the user's validators.
// It runs commands, so call it before taking the write lock.
func Admit(p *store.Project, sessionID string, c Content) error {
	if length := utf8.RuneCountInString(c.Value); length > ValueLimit {
		return fmt.Errorf("[%s] has %d characters and the limit is %d", c.Key, length, ValueLimit)
	}
	event := (&Entry{Content: c}).reaction(store.OnWrite, sessionID)
	event.Persist = c.ForProject
	return store.Validate(p, event)
}

// Holding is what one prompt changed.
type Holding struct {
	Added     []*Entry
	Retired   []*Entry
	Onward    *Entry   // what later sessions get, which is not among those added; it may have been there before
	InForce   []*Entry // afterwards
	Reactions []store.EntryEvent
}

// shelf is the entries in force, each with its claim read once.
type shelf struct {
	entries []*Entry
	claims  []prose.Gist
	keys    map[string]bool
}

func newShelf(entries []*Entry) *shelf {
	sh := &shelf{keys: make(map[string]bool, len(entries))}
	for _, e := range entries {
		sh.add(e)
	}
	return sh
}

func (sh *shelf) add(e *Entry) {
	sh.keys[e.Key] = true
	if e.Author == record.User {
		sh.entries, sh.claims = append(sh.entries, e), append(sh.claims, prose.GistOf(e.Value))
	}
}

// compare finds the user's entry that c repeats, and those that it reverses.
func (sh *shelf) compare(c Content) (repeated *Entry, reversed []*Entry) {
	claim := prose.GistOf(c.Value)
	for i, e := range sh.entries {
		switch {
		case !e.InForce(), (c.Type == Todo) != (e.Type == Todo):
		case c.Question != "" || e.Question != "": // an answer means nothing without its question
			if c.Question == e.Question && c.Value == e.Value {
				repeated = e
			} else if c.Question == e.Question && !e.Persisted() {
				reversed = append(reversed, e)
			}
		case c.Value == e.Value || claim.Repeats(sh.claims[i]):
			repeated = e
		case c.mayReverse(e) && claim.Reverses(sh.claims[i]):
			reversed = append(reversed, e)
		}
	}
	return repeated, reversed
}

// mayReverse holds a guess away from what a person kept, and a rule for one session away from what another gave the project.
func (c Content) mayReverse(e *Entry) bool {
	return c.Type != Todo && (!e.Persisted() || e.Captured && (c.ForProject || e.Via == c.Via))
}

func (sh *shelf) freeKey(key string) string {
	free := key
	for n := 2; sh.keys[free]; n++ {
		free = fmt.Sprintf("%s-%d", key, n)
	}
	return free
}

// Hold writes the statements of the prompt that s has just recorded. A repeat
// makes no second entry, and a plain reversal retires the earlier one.
func Hold(tx *record.Tx, s *session.Session, statements []Content) (h Holding, err error) {
	if len(statements) == 0 {
		return h, nil
	}
	entries, err := InForce(tx, s)
	if err != nil {
		return h, err
	}
	sh := newShelf(entries)
	for _, c := range statements {
		c.Via, c.Turn = s.Subject, cmp.Or(c.Turn, s.Turns)
		repeated, reversed := sh.compare(c)
		// Lines of one prompt are meant to hold together.
		for _, e := range slices.DeleteFunc(reversed, func(e *Entry) bool { return e == h.Onward || slices.Contains(h.Added, e) }) {
			if err := retire(tx, e, record.User, Retirement{Reason: Reversed, Via: s.Subject, PromptID: c.PromptID}); err != nil {
				return h, err
			}
			h.Retired, h.Reactions = append(h.Retired, e), append(h.Reactions, e.reaction(store.OnForget, s.ID))
		}
		if c.ForProject && repeated != nil && !repeated.Persisted() {
			if err := retire(tx, repeated, record.User, Retirement{Reason: Moved, Via: s.Subject, PromptID: c.PromptID}); err != nil {
				return h, err
			}
			sh.keys[repeated.Key], repeated = false, nil
		}
		if repeated != nil {
			if c.ForProject {
				h.Onward = repeated
			}
			_, err := tx.Append(record.Draft{Kind: KindRepeat, Author: record.User, Subject: repeated.ID, Body: repeat{s.Subject, s.Turns}})
			if err != nil {
				return h, err
			}
			continue
		}
		if c.Key = sh.freeKey(c.Key); !c.ForProject {
			c.Session = s.Subject
		}
		e, err := put(tx, "", record.User, c)
		if err != nil {
			return h, err
		}
		sh.add(e)
		entries, h.Reactions = append(entries, e), append(h.Reactions, e.reaction(store.OnWrite, s.ID))
		if c.ForProject {
			h.Onward = e
		} else {
			h.Added = append(h.Added, e)
		}
	}
	h.InForce = slices.DeleteFunc(entries, func(e *Entry) bool { return !e.InForce() })
	return h, nil
}
