package memory

import (
	"slices"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// GivenIn lists what a session holds, and then what was given in it and has gone on to the project or to the person.
func GivenIn(tx *record.Tx, s *session.Session) ([]*Entry, error) {
	given, err := Own(tx, s)
	if err != nil {
		return nil, err
	}
	left, err := View.In(tx, retiredScope+s.Subject, record.All)
	if err != nil {
		return nil, err
	}
	moved, err := View.Select(tx, record.In(retiredScope+projectScope))
	if err != nil {
		return nil, err
	}
	left = append(left, slices.DeleteFunc(moved, func(e *Entry) bool { return e.Via != s.Subject })...)
	wider, err := InForce(tx, nil)
	personal, _ := Personal(tx) // the status tells of a fault
	for _, e := range append(wider, personal...) {
		wasHere := func(old *Entry) bool {
			return (old.Retired.Reason == Moved || old.Retired.Reason == Widened) && (old.Key == e.Key || old.sameWords(e))
		}
		if e.Via == s.Subject || slices.ContainsFunc(left, wasHere) {
			given = append(given, e)
		}
	}
	return given, err
}
