package memory

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// ErrNoEntry means that no entry in force has the key.
var ErrNoEntry = errors.New("no rule or note")

// Forget retires an entry; its value stays in the record. With no session it
// looks in the project, and then in this worktree's latest session.
func Forget(p *store.Project, caller Caller, key string) (Result, error) {
	result, err := change(p, caller, key, store.OnForget, func(tx *record.Tx, s *session.Session, e *Entry) (*Entry, error) {
		return e, forget(tx, caller, s, e)
	})
	if errors.Is(err, ErrNoEntry) && IsPersonal(p, key) {
		return Forget(p.Personal(), Caller{Author: caller.Author}, key)
	}
	return result, err
}

// Keep is a person's act: it gives a session's entry to the project, or accepts one that an agent persisted.
func Keep(p *store.Project, caller Caller, key string) (Result, error) {
	return change(p, caller, key, store.OnWrite, func(tx *record.Tx, s *session.Session, e *Entry) (*Entry, error) {
		return keep(tx, caller, s, e)
	})
}

func change(p *store.Project, caller Caller, key string, reaction store.EntryEventKind,
	act func(*record.Tx, *session.Session, *Entry) (*Entry, error),
) (result Result, err error) {
	locate := func(tx *record.Tx) (err error) {
		result.Session, result.Entry, err = locateFor(tx, p, caller, key, reaction)
		return err
	}
	// Looking first means that a mistyped key creates no store.
	if err := p.Record.Read(locate); err != nil {
		return result, err
	}
	if reaction == store.OnWrite {
		event := result.Entry.reaction(reaction, caller.Session)
		event.Persist = true
		if err := store.Validate(p, event); err != nil {
			return result, err
		}
	}
	err = p.Record.Write(record.Durable, func(tx *record.Tx) (err error) {
		if err = locate(tx); err == nil {
			result.Entry, err = act(tx, result.Session, result.Entry)
		}
		if err == nil && reaction == store.OnForget {
			result.Elsewhere, err = elsewhere(tx, result.Entry.Value)
		}
		return err
	})
	if err == nil {
		result.Warnings = append(result.Warnings, store.TellListeners(p, result.Entry.reaction(reaction, caller.Session))...)
	}
	return result, err
}

func locateFor(tx *record.Tx, p *store.Project, caller Caller, key string, reaction store.EntryEventKind) (*session.Session, *Entry, error) {
	if err := caller.Shown.check(tx); err != nil {
		return nil, nil, err
	}
	s, err := session.Find(tx, caller.Session)
	if err != nil {
		return nil, nil, err
	}
	e, err := locate(tx, s, key)
	keptAlready := err == nil && reaction == store.OnWrite && e.Shared // so the person may mean the session's
	if !errors.Is(err, ErrNoEntry) && !keptAlready || caller.Session != "" {
		return s, e, err
	}
	if s, err = session.Latest(tx, p.Worktree); err != nil {
		return nil, nil, err
	}
	e, err = locate(tx, s, key)
	return s, e, err
}

// locate takes a key as receipts show it, with or without its brackets, or an entry's id.
func locate(tx *record.Tx, s *session.Session, key string) (*Entry, error) {
	entries, err := InForce(tx, s)
	if err != nil {
		return nil, err
	}
	key = strings.TrimSpace(key)
	bare := strings.Trim(key, "[]`\"'.")
	for _, matches := range []func(*Entry) bool{
		func(e *Entry) bool { return e.Key == key || e.ID == key },
		func(e *Entry) bool { return e.Key == bare },
	} {
		for _, e := range slices.Backward(entries) { // the session's before the project's
			if matches(e) {
				return View.Get(tx, e.ID)
			}
		}
	}
	if threads, err := threadsNamed(tx, bare); err != nil || len(threads) > 0 {
		return cmp.Or(threads...), err
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("%w has the key %q: none is in force here; `holdfast list --session ID` shows another session's", ErrNoEntry, key)
	}
	return nil, fmt.Errorf("%w has the key %q%s; in force are %s", ErrNoEntry, key, suggest(bare, entries), prose.List(Keys(entries), 12))
}

func forget(tx *record.Tx, caller Caller, s *session.Session, e *Entry) error {
	if err := closeCopies(tx, caller, s, e); err != nil {
		return err
	}
	// Another origin's value for the key would otherwise take its place.
	for twin := e; twin != nil; {
		err := retire(tx, twin, caller.Author, Retirement{Reason: Forgotten, Via: caller.via(s)})
		if err == nil {
			twin, err = View.Find(tx, scopeOf(e.Session), e.Key)
		}
		if err != nil {
			return err
		}
	}
	if caller.Author == record.Agent && s != nil && (e.Author == record.User || e.Shared) {
		if e.Reminder() {
			return s.Notify(tx, fmt.Sprintf("the agent closed your thread %q. If it is still open, say it again.", prose.Line(e.Value, 120)))
		} else if e.Teammate != "" {
			return s.Notify(tx, fmt.Sprintf("the agent retired [%s] %q of the %s, on this machine only.",
				e.Key, prose.Line(e.Value, 120), e.Author.Named(e.Teammate)))
		}
		return s.Notify(tx, fmt.Sprintf("the agent retired your [%s] %q. If it still holds, say it again.", e.Key, prose.Line(e.Value, 120)))
	}
	return nil
}

func keep(tx *record.Tx, caller Caller, s *session.Session, e *Entry) (*Entry, error) {
	if e.Shared {
		return e, nil
	}
	// Nothing of the session goes along: the shared chain may leave this machine.
	content := Content{Key: e.Key, Value: e.Value, Type: e.Type, Author: e.Author, Question: e.Question, Via: caller.via(s)}
	if e.Persisted() {
		return put(tx, e.ID, record.User, content)
	}
	existing, err := Find(tx, nil, e.Key)
	if err != nil {
		return nil, err
	}
	if existing != nil && !e.overrides(existing) {
		entries, err := InForce(tx, s)
		if err != nil {
			return nil, err
		}
		content.Key, existing = newShelf(entries).freeKey(e.Key), nil
	}
	if err := retire(tx, e, record.User, Retirement{Reason: Moved, Via: content.Via}); err != nil {
		return nil, err
	}
	return put(tx, idOf(existing), record.User, content)
}

// Accept is a person's act on an entry of the project that only this machine has: it is theirs to share.
func (e *Entry) Accept(tx *record.Tx) error {
	_, err := keep(tx, Caller{}, nil, e)
	return err
}

// Drop takes an entry out of force, because a person turned its words down elsewhere.
func (e *Entry) Drop(tx *record.Tx) error { return forget(tx, Caller{Author: record.User}, nil, e) }

// Reword gives an entry the words that a person wrote elsewhere. It is shared only if it was.
func (e *Entry) Reword(tx *record.Tx, words string) error {
	if _, err := (Write{Key: e.Key, Value: words}).clean(); err != nil {
		return fmt.Errorf("it is also held as [%s], where %w", e.Key, err)
	}
	next := *e
	next.Value, next.Author, next.Captured = words, record.User, false
	return next.rewrite(tx)
}

func (e *Entry) rewrite(tx *record.Tx) error {
	by, content := record.Observed, e.Content
	if e.Shared {
		by = record.User
	}
	content.Via, content.Over = "", nil // so that every session hears of it
	_, err := put(tx, e.ID, by, content)
	return err
}

// Revert makes an entry what it was, for an undo. One that did not exist goes, for that reason.
func (e *Entry) Revert(tx *record.Tx, was *Entry, reason Reason) error {
	back := was != nil && was.InForce()
	if e.InForce() && (!back || e.Shared && !was.Shared) { // teammates may have it by now
		if err := retire(tx, e, record.User, Retirement{Reason: reason}); err != nil {
			return err
		}
	}
	if !back {
		return nil
	}
	return was.rewrite(tx)
}

// KeyTaken finds the entry in force that has the key of a retired one, or gives nil.
func (e *Entry) KeyTaken(tx *record.Tx) (*Entry, error) {
	return View.Find(tx, scopeOf(e.Session), e.Key)
}

// ForgetAll is [Forget] for several keys: all of them, or none.
func ForgetAll(p *store.Project, caller Caller, keys []string) (results []Result, err error) {
	var personal []string
	locate := func(tx *record.Tx) error {
		results = nil
		for _, key := range keys {
			s, e, err := locateFor(tx, p, caller, key, store.OnForget)
			if errors.Is(err, ErrNoEntry) && IsPersonal(p, key) {
				personal = append(personal, key)
				continue
			} else if err != nil {
				return fmt.Errorf("nothing was forgotten: %w", err)
			}
			if !slices.ContainsFunc(results, func(r Result) bool { return r.Entry.ID == e.ID }) {
				results = append(results, Result{Entry: e, Session: s})
			}
		}
		return nil
	}
	switch err := p.Record.Read(locate); {
	case err != nil || len(keys) == 0:
		return nil, err
	case len(results) == 0:
		return ForgetAll(p.Personal(), Caller{Author: caller.Author}, keys)
	case len(personal) > 0: // two stores cannot change as one
		return nil, fmt.Errorf("nothing was forgotten: some are personal rules and some are not; forget %s in a step of its own", strings.Join(personal, " "))
	}
	err = p.Record.Write(record.Durable, func(tx *record.Tx) error {
		err := locate(tx)
		for i := 0; i < len(results) && err == nil; i++ {
			err = forget(tx, caller, results[i].Session, results[i].Entry)
		}
		for i := 0; i < len(results) && err == nil; i++ {
			results[i].Elsewhere, err = elsewhere(tx, results[i].Entry.Value)
		}
		return err
	})
	for i := 0; i < len(results) && err == nil; i++ {
		results[i].Warnings = store.TellListeners(p, results[i].Entry.reaction(store.OnForget, caller.Session))
	}
	return results, err
}
