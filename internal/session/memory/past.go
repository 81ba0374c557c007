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
