package work

import (
	"slices"

	"github.com/holdfast/holdfast/internal/store/record"
)

// OnTrails returns a session's events in all its worktrees, oldest first. Some may be erased.
func OnTrails(tx *record.Tx, session string, filter record.Filter) ([]record.Event, error) {
	trails, err := TrailView.Select(tx, record.Named(session))
	if err != nil {
		return nil, err
	}
	return eventsOn(tx, trails, filter)
}

// Happened returns the events of some kinds on a worktree's trails within a
// stretch of time, oldest first. With a session, only that one's count.
func Happened(tx *record.Tx, worktree, session string, after, until record.Time, kinds ...record.Kind) ([]record.Event, error) {
	trails, err := TrailView.Select(tx, record.In(worktree).Above(int64(after)))
	if err != nil {
		return nil, err
	}
	trails = slices.DeleteFunc(trails, func(t *Trail) bool { return session != "" && t.Session != session })
	events, err := eventsOn(tx, trails, record.Filter{Kinds: kinds, After: after, Until: until})
	return slices.DeleteFunc(events, erased), err
}

func eventsOn(tx *record.Tx, trails []*Trail, filter record.Filter) (all []record.Event, err error) {
	for _, trail := range trails {
		filter.Subject = trail.Subject
		events, err := tx.Events(filter)
		if err != nil {
			return nil, err
		}
		all = append(all, events...)
	}
	record.Sort(all)
	return all, nil
}

func erased(e record.Event) bool { return e.Body == nil }
