package session

import (
	"slices"

	"github.com/holdfast/holdfast/internal/record"
)

// lineageLimit ends a chain of inherited sessions; what is older no longer fits a brief.
const lineageLimit = 20

// Stretch is the part of one session that another goes on from.
type Stretch struct {
	*Session
	Until record.Time // zero for all of it
}

// Lineage returns s and the sessions that it goes on from, newest first.
func (s *Session) Lineage(tx *record.Tx) ([]Stretch, error) {
	lineage := []Stretch{{Session: s}}
	for s.Parent.Session != "" && len(lineage) < lineageLimit {
		parent, err := View.Get(tx, s.Parent.Session)
		if err != nil || parent == nil {
			return lineage, err
		}
		lineage, s = append(lineage, Stretch{parent, s.Parent.Until}), parent
	}
	return lineage, nil
}

// Related reports whether one of two sessions goes on from the other.
func (s *Session) Related(tx *record.Tx, other *Session) (bool, error) {
	later, earlier := s, other
	if s.Started < other.Started {
		later, earlier = other, s
	}
	lineage, err := later.Lineage(tx)
	return slices.ContainsFunc(lineage, func(stretch Stretch) bool { return stretch.Subject == earlier.Subject }), err
}

// TookBack reports whether s has been handed back its work since the user last spoke in other.
func (s *Session) TookBack(tx *record.Tx, other *Session) (bool, error) {
	if related, err := s.Related(tx, other); err != nil || !related || s.Host == other.Host {
		return false, err
	}
	events, err := tx.Events(record.Filter{Subject: s.Subject, Kinds: []record.Kind{KindDeliver}, After: other.Spoke})
	for _, e := range events {
		var body Delivery
		if err := e.Decode(&body); err != nil || body.Reason == HandedBack {
			return err == nil, err
		}
	}
	return false, err
}
