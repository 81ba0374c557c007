package memory

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// InForceAt is [InForce] as it was at each of some rising times.
func InForceAt(tx *record.Tx, s *session.Session, times []record.Time) ([][]*Entry, error) {
	if len(times) == 0 {
		return nil, nil
	}
	events, err := eventsOf(tx, s.Subject, projectScope, retiredScope+s.Subject, retiredScope+projectScope)
	if err != nil {
		return nil, err
	}
	entries, past := map[string]Entry{}, make([][]*Entry, len(times))
	for i, until := range times {
		for ; len(events) > 0 && events[0].Time <= until; events = events[1:] {
			entry := entries[events[0].Subject]
			if err := fold(&entry, events[0]); err != nil {
				return nil, err
			}
			entries[entry.ID] = entry
		}
		past[i] = standing(entries, s)
	}
	return past, nil
}

// Earlier returns the other values that an entry has had, oldest first.
func (e *Entry) Earlier(tx *record.Tx) (values []string, err error) {
	events, err := tx.Events(record.Filter{Subject: e.ID, Kinds: View.Kinds})
	var then Entry
	for _, event := range events {
		if err := fold(&then, event); err != nil {
			return nil, err
		}
		if then.Value != "" && then.Value != e.Value {
			values = append(values, then.Value)
		}
	}
	return values, err
}

func eventsOf(tx *record.Tx, scopes ...string) (all []record.Event, err error) {
	for _, scope := range scopes {
		places, err := View.Places(tx, record.In(scope))
		if err != nil {
			return nil, err
		}
		for _, place := range places {
			events, err := tx.Events(record.Filter{Subject: place.Subject, Kinds: View.Kinds})
			if err != nil {
				return nil, err
			}
			all = append(all, events...)
		}
	}
	record.Sort(all)
	return all, nil
}

// standing gives one entry for each key, oldest first: the session's own, or else the project's latest.
func standing(entries map[string]Entry, s *session.Session) (list []*Entry) {
	byKey := map[string]*Entry{}
	for _, e := range entries {
		if !e.InForce() || !e.Persisted() && e.Session != s.Subject {
			continue
		}
		if other := byKey[e.Key]; other == nil || other.Persisted() && (!e.Persisted() || e.Time > other.Time) {
			byKey[e.Key] = &e
		}
	}
	for _, e := range byKey {
		list = append(list, e)
	}
	slices.SortFunc(list, func(a, b *Entry) int { return cmp.Compare(a.Time, b.Time) })
	return list
}

// Around gives an entry as it was before one of its events, and as that left it.
func Around(tx *record.Tx, event record.Event) (before, after *Entry, err error) {
	events, err := tx.Events(record.Filter{Subject: event.Subject, Kinds: View.Kinds, Until: event.Time})
	before, after = &Entry{}, &Entry{}
	for i := 0; i < len(events) && err == nil; i++ {
		*before = *after
		err = fold(after, events[i])
	}
	return before, after, err
}
