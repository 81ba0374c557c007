package session

import (
	"slices"

	"github.com/holdfast/holdfast/internal/store/record"
)

// lineageLimit ends a chain of inherited sessions; what is older no longer fits a brief.
const lineageLimit = 20

// Stretch is the part of one session that another goes on from.
type Stretch struct {
	*Session
	Until record.Time // zero for all of it
}

func (s *Session) foldInherit(e record.Event) error {
	var link Inherit
	err := e.Decode(&link)
	if link.Back {
		earlier := slices.DeleteFunc(slices.Clone(s.TakenBack), func(old Inherit) bool { return old.Session == link.Session })
		s.TakenBack = newest(append(earlier, link))
		s.Turns, s.Answered = max(s.Turns, link.Turns-s.Parent.Turns), link.Answered // the count of turns goes on
	} else if e.Body != nil {
		s.Parent, s.Answered = link, s.Answered || s.Turns == 0 && link.Answered
	}
	s.Orphan = s.Orphan && link.Back
	return err
}

// Lineage returns s and the sessions that it goes on from or took its work back from, the nearest first.
func (s *Session) Lineage(tx *record.Tx) ([]Stretch, error) {
	lineage := []Stretch{{Session: s}}
	for i := 0; i < len(lineage); i++ {
		from := lineage[i]
		for _, link := range append(slices.Clone(from.TakenBack), from.Parent) {
			later := link.Back && from.Until != 0 && link.Until > from.Until
			if link.Session == "" || later || len(lineage) == lineageLimit {
				continue
			}
			if known := indexOf(lineage, link.Session); known >= 0 {
				if known > 0 {
					lineage[known].Until = max(lineage[known].Until, link.Until)
				}
				continue
			}
			other, err := View.Get(tx, link.Session)
			if err != nil {
				return lineage, err
			}
			if other != nil {
				lineage = append(lineage, Stretch{other, link.Until})
			}
		}
	}
	return lineage, nil
}

func indexOf(lineage []Stretch, subject string) int {
	return slices.IndexFunc(lineage, func(stretch Stretch) bool { return stretch.Subject == subject })
}

// Related reports whether one of two sessions goes on from the other.
func (s *Session) Related(tx *record.Tx, other *Session) (bool, error) {
	later, earlier := s, other
	if s.Started < other.Started {
		later, earlier = other, s
	}
	lineage, err := later.Lineage(tx)
	return indexOf(lineage, earlier.Subject) >= 0, err
}

// HasHeard reports whether s goes on from all that the user said in other.
func (s *Session) HasHeard(tx *record.Tx, other *Session) (bool, error) {
	lineage, err := s.Lineage(tx)
	i := indexOf(lineage, other.Subject)
	return i > 0 && lineage[i].Until >= other.Spoke, err
}
