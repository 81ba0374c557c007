package kept

import "github.com/holdfast/holdfast/internal/record"

// UsedAfter names the facts that were delivered after a time, in the hot set or not.
func UsedAfter(tx *record.Tx, after record.Time) (map[string]bool, error) {
	events, err := tx.Events(record.Filter{Subject: usageSubject, Kinds: []record.Kind{KindUse}, After: after})
	used := map[string]bool{}
	for _, e := range events {
		var body use
		if err := e.Decode(&body); err != nil {
			return nil, err
		}
		for _, id := range body.Items {
			used[id] = true
		}
	}
	return used, err
}
