package memory

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The limits of an entry, in characters.
const (
	KeyLimit   = 200
	ValueLimit = 8000
)

// Caller is who asks, as the door has established it.
type Caller struct {
	Author  record.Author
	Session string // the host's id; empty for none
	InChat  bool   // the session's model sees the call, and need not be told of it
	Shown   Shown  // if set, the change is refused unless the entry still says that
}

func (c Caller) via(s *session.Session) string {
	if !c.InChat {
		return ""
	}
	return subjectOf(s)
}

// Write is a request to hold a value under a key.
type Write struct {
	Key     string
	Value   string
	Type    Type // if empty, the key keeps its type
	Persist bool
	New     bool // refuse a key that is in use
}

// Result is the outcome of a change to one entry.
type Result struct {
	Entry     *Entry
	Session   *session.Session // nil for none
	Updated   bool
	Warnings  []string
	Elsewhere []string // what else the statement was, and what became of that
}

// Remember holds a value in the caller's session, or for the project if it
// persists or there is no session. When it returns, the write is on disk.
func Remember(p *store.Project, caller Caller, w Write) (result Result, err error) {
	given := w.Value
	if w, err = w.clean(); err != nil {
		return result, err
	}
	w.Persist = w.Persist || caller.Session == ""
	proposed := Entry{Content: Content{Key: w.Key, Value: w.Value, Type: cmp.Or(w.Type, guessType(caller, w.Value)), Author: caller.Author}}
	event := proposed.reaction(store.OnWrite, caller.Session)
	event.Persist = w.Persist
	if err := store.Validate(p, event); err != nil {
		return result, err
	}
	unseen := ""
	err = p.Record.Write(record.Durable, func(tx *record.Tx) (err error) {
		if err := caller.Shown.check(tx); err != nil {
			return err
		}
		if !caller.InChat {
			unseen = session.Unseen(tx, caller.Session)
		}
		if caller.Session != "" {
			if result.Session, err = session.Ensure(tx, session.Identity{ID: caller.Session, Worktree: p.Worktree}); err != nil {
				return err
			}
		}
		if err := result.write(tx, caller, w, proposed.Content); err != nil {
			return err
		}
		if result.Elsewhere, err = tx.Follow(); caller.Author == record.User {
			if doubt := result.Entry.Doubt(tx, p.Features); doubt != "" {
				result.Warnings = append(result.Warnings, doubt)
			}
		}
		return err
	})
	if err != nil {
		return result, err
	}
	if unseen != "" {
		result.Warnings = append(result.Warnings, unseen+", so this opened it")
	}
	if w.Value != given {
		result.Warnings = append(result.Warnings, "a secret or a private part was masked before the write")
	}
	result.Warnings = append(result.Warnings, store.TellListeners(p, result.Entry.reaction(store.OnWrite, caller.Session))...)
	return result, nil
}

func (r *Result) write(tx *record.Tx, caller Caller, w Write, content Content) (err error) {
	var own, projects *Entry
	if projects, err = Find(tx, nil, w.Key); err != nil {
		return err
	}
	if r.Session != nil {
		if own, err = Find(tx, r.Session, w.Key); err != nil {
			return err
		}
	}
	if w.New && cmp.Or(projects, own) != nil {
		return fmt.Errorf("there is a rule [%s] already; choose another key, or edit that one", w.Key)
	}
	for _, e := range []*Entry{projects, own} {
		if e == nil {
			continue
		}
		if caller.Author == record.Agent && (e.Author == record.User || e.Shared) {
			whose := "the user's"
			if e.Teammate != "" {
				whose = "from the " + e.Author.Named(e.Teammate)
			}
			return fmt.Errorf("[%s] is %s, and an agent cannot overwrite it; use another key, "+
				"or retire it if the user has withdrawn it", w.Key, whose)
		}
		content.Type, r.Updated = cmp.Or(w.Type, e.Type), true
	}
	content.Via = caller.via(r.Session)
	target := projects
	if !w.Persist {
		target, content.Session, content.Turn = own, r.Session.Subject, r.Session.Turns
	}
	if r.Entry, err = put(tx, idOf(target), caller.Author, content); err != nil || !w.Persist {
		return err
	}
	if own != nil {
		if err := retire(tx, own, caller.Author, Retirement{Reason: movedOrReplaced(own, content.Value), Via: content.Via}); err != nil {
			return err
		}
	}
	if caller.Author == record.Agent && r.Session != nil {
		return r.Session.Notify(tx, fmt.Sprintf("the agent saved [%[1]s] for later sessions, unreviewed. "+
			"Say `holdfast: keep %[1]s` or `holdfast: forget %[1]s`.", w.Key))
	}
	return nil
}

func movedOrReplaced(old *Entry, value string) Reason {
	if old.Value == value {
		return Moved
	}
	return Replaced
}

func idOf(e *Entry) string {
	if e == nil {
		return ""
	}
	return e.ID
}

// guessType reads a person's untyped value as a prompt would be read, so that a rule reaches subagents.
func guessType(caller Caller, value string) Type {
	if caller.Author == record.User {
		if held := capture.Read(value).Held; len(held) > 0 {
			return Type(held[0].Type)
		}
	}
	return Context
}

// clean refuses what cannot be stored whole, and masks secrets before a validator sees them.
func (w Write) clean() (Write, error) {
	w.Key = strings.TrimSpace(w.Key)
	if err := CheckKey(w.Key); err != nil {
		return w, err
	}
	switch length := utf8.RuneCountInString(w.Value); {
	case strings.TrimSpace(w.Value) == "":
		return w, errors.New("the value is empty; give the text to hold, or forget the key to remove it")
	case !utf8.ValidString(w.Value):
		return w, errors.New("the text is not valid UTF-8, so it cannot be stored word for word; convert it first")
	case length > ValueLimit:
		return w, fmt.Errorf("the value has %d characters and the limit is %d; nothing was saved, so split it over several keys",
			length, ValueLimit)
	}
	w.Value = mask.Value(w.Key, w.Value)
	return w, w.Type.Check()
}

func (e *Entry) reaction(kind store.EntryEventKind, session string) store.EntryEvent {
	return store.EntryEvent{
		Kind: kind, ID: e.ID, Key: e.Key, Value: e.Value, Type: string(e.Type),
		Author: e.Author, Session: session, Persist: e.Persisted(),
	}
}

// CheckKey refuses what cannot serve as a key.
func CheckKey(key string) error {
	switch length := utf8.RuneCountInString(key); {
	case key == "":
		return errors.New("the key is empty; give a short name such as no-orms")
	case length > KeyLimit:
		return fmt.Errorf("the key has %d characters and the limit is %d; use a shorter one", length, KeyLimit)
	case !utf8.ValidString(key) || strings.ContainsAny(key, "\n\t") || prose.Printable(key) != key:
		return errors.New("the key has a line break or a control character, or is not UTF-8; use plain text")
	case mask.Text(key) != key:
		return errors.New("the key looks like a secret; give it a name instead")
	}
	return nil
}
