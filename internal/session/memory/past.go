package memory

import "github.com/holdfast/holdfast/internal/store/record"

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
