package memory

import (
	"cmp"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Since lists the entries in force that a worktree's sessions or the project
// got after a time, newest first. An inherited copy counts as its original.
func Since(tx *record.Tx, worktree string, after record.Time) ([]*Entry, error) {
	return since(tx, worktree, after, "")
}

// A brief must not be late for the sake of old todos, so past the latest sessions it seeks them only for so long.
const (
	sessionsSought = 30
	seekTime       = 200 * time.Millisecond
)

// since with a type is for a brief, and passes over most entries of other types.
func since(tx *record.Tx, worktree string, after record.Time, kind Type) ([]*Entry, error) {
	sessions, err := session.ActiveAfter(tx, worktree, after)
	if err != nil {
		return nil, err
	}
	all, err := View.Select(tx, record.In(projectScope).Above(int64(after)).Mentioning(string(kind)))
	if err != nil {
		return nil, err
	}
	withdrawn, err := withdrawnByHeirs(tx, sessions, after)
	if err != nil {
		return nil, err
	}
	began := time.Now()
	for i, s := range sessions {
		if kind != "" && i >= sessionsSought && time.Since(began) > seekTime {
			break
		}
		entries, err := View.Select(tx, record.In(s.Subject).Above(int64(after)).Mentioning(string(kind)))
		if err != nil {
			return nil, err
		}
		// A session that went on afterwards, as the parent of a fork can, still works by its own.
		all = append(all, slices.DeleteFunc(entries, func(e *Entry) bool { return e.From != "" || withdrawn[e.ID] > max(s.Spoke, e.Time) })...)
	}
	slices.SortFunc(all, func(a, b *Entry) int { return cmp.Compare(b.Time, a.Time) })
	return all, nil
}

// withdrawnByHeirs says when the inherited copy of an entry was last retired, however often it was handed on.
func withdrawnByHeirs(tx *record.Tx, sessions []*session.Session, after record.Time) (map[string]record.Time, error) {
	retired, err := retiredIn(tx, prose.Names(sessions, subjectOf), after)
	if err != nil {
		return nil, err
	}
	withdrawn := map[string]record.Time{}
	for _, twin := range retired {
		for e := twin; e != nil && e.From != "" && withdrawn[e.From] < twin.Time; {
			withdrawn[e.From] = twin.Time
			if e, err = View.Get(tx, e.From); err != nil {
				return nil, err
			}
		}
	}
	return withdrawn, nil
}

// Threads lists the todos that sessions other than s left open today or yesterday, newest first.
func Threads(tx *record.Tx, worktree string, s *session.Session) ([]*Entry, error) {
	yesterday := record.Time(prose.Midnight(time.Now(), -1).UnixMicro())
	entries, err := since(tx, worktree, yesterday, Todo)
	return slices.DeleteFunc(entries, func(e *Entry) bool {
		return e.Type != Todo || e.Persisted() || e.Session == subjectOf(s)
	}), err
}

// threadsNamed finds open todos in any session: whoever finishes one can close it.
func threadsNamed(tx *record.Tx, key string) ([]*Entry, error) {
	entries, err := View.Select(tx, record.Named(key))
	return slices.DeleteFunc(entries, func(e *Entry) bool { return e.Type != Todo || !e.InForce() }), err
}

// closeCopies retires the same todo in the sessions that inherited it or passed it on.
func closeCopies(tx *record.Tx, caller Caller, s *session.Session, e *Entry) error {
	if e.Type != Todo {
		return nil
	}
	threads, err := threadsNamed(tx, e.Key)
	for _, twin := range threads {
		if err == nil && twin.ID != e.ID && twin.Value == e.Value && (twin.From != "" || e.From != "") {
			err = retire(tx, twin, caller.Author, Retirement{Reason: Forgotten, Via: caller.via(s)})
		}
	}
	return err
}
