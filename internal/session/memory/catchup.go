package memory

import (
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// CatchUp lets s go on from other, and repeats in it what has been held and withdrawn there since a time.
func CatchUp(tx *record.Tx, s, other *session.Session, since record.Time) (adopted, retired int, err error) {
	own, err := Own(tx, s)
	if err != nil {
		return 0, 0, err
	}
	theirs, err := Own(tx, other)
	if err != nil {
		return 0, 0, err
	}
	lineage, err := other.Lineage(tx)
	if err != nil {
		return 0, 0, err
	}
	gone, err := retiredIn(tx, prose.Names(lineage, func(s session.Stretch) string { return s.Subject }), since)
	if err != nil {
		return 0, 0, err
	}
	taken := newShelf(own)
	for _, e := range own {
		if reason := e.fate(theirs, gone); reason != "" {
			if err := retire(tx, e, record.Observed, Retirement{Reason: reason, Via: s.Subject}); err != nil {
				return 0, 0, err
			}
			retired, taken.keys[e.Key] = retired+1, false
		}
	}
	for _, e := range theirs {
		known := func(mine *Entry) bool { return mine.ID == e.From || mine.sameWords(e) }
		if e.Time <= since || slices.ContainsFunc(own, known) || e.From != "" && slices.ContainsFunc(gone, e.sameWords) {
			continue
		}
		c := e.Content
		c.Key, c.Session, c.Via, c.From = taken.freeKey(c.Key), s.Subject, s.Subject, e.ID
		if _, err := put(tx, "", record.Observed, c); err != nil {
			return 0, 0, err
		}
		adopted, taken.keys[c.Key] = adopted+1, true
	}
	link := session.Inherit{Session: other.Subject, Until: other.Active, Turns: other.Turn(), Answered: other.Answered, Back: true}
	return adopted, retired, s.Observe(tx, session.KindInherit, link)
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
