package memory

import "github.com/holdfast/holdfast/internal/record"

// TakenBack is a statement that somebody forgot, reversed, replaced or rewound.
type TakenBack struct {
	Value string
	Time  record.Time
}

// AllTakenBack lists them for the project and all its sessions.
func AllTakenBack(tx *record.Tx) (all []TakenBack, err error) {
	entries, err := View.Every(tx)
	for _, e := range entries {
		if !e.InForce() && e.Retired.Reason != Moved && e.Value != "" {
			all = append(all, TakenBack{e.Value, e.Time})
		}
		if e.Replaced != "" {
			all = append(all, TakenBack{e.Replaced, e.ReplacedAt})
		}
	}
	return all, err
}
