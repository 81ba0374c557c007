package memory

import (
	"slices"

	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
)

// CatchUp repeats in s what has been held and withdrawn in other since the user last spoke in s.
func CatchUp(tx *record.Tx, s, other *session.Session) (adopted, retired int, err error) {
	own, err := Own(tx, s)
	if err != nil {
		return 0, 0, err
	}
	theirs, err := Own(tx, other)
	if err != nil {
		return 0, 0, err
	}
	gone, err := retiredInLineage(tx, other, s.Spoke)
	if err != nil {
		return 0, 0, err
	}
	taken := newShelf(own)
	for _, e := range own {
		if reason := e.fate(theirs, gone); reason != "" {
			if err := retire(tx, e, record.Observed, Retirement{Reason: reason}); err != nil {
				return 0, 0, err
			}
			retired, taken.keys[e.Key] = retired+1, false
		}
	}
	for _, e := range theirs {
		known := func(mine *Entry) bool { return mine.ID == e.From || mine.sameWords(e) }
		if e.Time <= s.Spoke || slices.ContainsFunc(own, known) || e.From != "" && slices.ContainsFunc(gone, e.sameWords) {
			continue
		}
		c := e.Content
		c.Key, c.Session, c.Via, c.From, c.Turn = taken.freeKey(c.Key), s.Subject, other.Subject, e.ID, s.Turn()+1
		if _, err := put(tx, "", record.Observed, c); err != nil {
			return 0, 0, err
		}
		adopted, taken.keys[c.Key] = adopted+1, true
	}
	return adopted, retired, nil
}

func retiredInLineage(tx *record.Tx, s *session.Session, after record.Time) (gone []*Entry, err error) {
	lineage, err := s.Lineage(tx)
	for _, stretch := range lineage {
		retired, err := View.Above(tx, retiredScope+stretch.Subject, int64(after), record.All)
		if err != nil {
			return nil, err
		}
		gone = append(gone, retired...)
	}
	return gone, err
}

// fate says why e is out of force in a session that has theirs and has retired gone, or is empty.
func (e *Entry) fate(theirs, gone []*Entry) Reason {
	updates := func(t *Entry) bool { return t.Key == e.Key && t.Time > e.Time && t.From != e.ID && t.overrides(e) }
	switch i := slices.IndexFunc(gone, e.sameWords); {
	case slices.ContainsFunc(theirs, e.sameWords):
		return ""
	case i >= 0 && gone[i].Retired.Reason == Moved:
		return Moved
	case i >= 0, slices.ContainsFunc(theirs, updates):
		return Forgotten
	}
	return ""
}

func (e *Entry) sameWords(other *Entry) bool {
	return e.Value == other.Value && e.Question == other.Question
}
