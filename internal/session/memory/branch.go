package memory

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Inherit lets s go on from parent as it was at a given time, or with none as it
// is now, and returns the entries that it took over.
// They are copies: each session can forget its own.
func Inherit(tx *record.Tx, s, parent *session.Session, until record.Time) ([]*Entry, error) {
	inherited, err := ownAt(tx, parent, until)
	if err != nil {
		return nil, err
	}
	own, err := Own(tx, s)
	if err != nil {
		return nil, err
	}
	link := session.Inherit{Session: parent.Subject, Until: cmp.Or(until, parent.Active), Turns: parent.Turn(), Answered: parent.Answered}
	if err := s.Observe(tx, session.KindInherit, link); err != nil {
		return nil, err
	}
	// A fork can have spoken before its host names the parent, and what it said is the later word.
	earlier, taken := newShelf(inherited), newShelf(own)
	repeated, reversed := map[*Entry]bool{}, map[*Entry]bool{}
	for _, e := range taken.entries {
		same, undone := earlier.compare(e.Content)
		repeated[same] = true
		for _, e := range undone {
			reversed[e] = true
		}
	}
	var copies []*Entry
	for _, e := range inherited {
		if repeated[e] || e.Author == record.Agent && taken.keys[e.Key] {
			continue
		}
		c := e.Content
		c.Key, c.Session, c.Via, c.From = taken.freeKey(c.Key), s.Subject, s.Subject, e.ID
		taken.keys[c.Key] = true
		twin, err := put(tx, "", record.Observed, c)
		if err == nil && reversed[e] {
			err = retire(tx, twin, record.Observed, Retirement{Reason: Reversed, Via: s.Subject})
		}
		if err != nil {
			return nil, err
		}
		copies = append(copies, twin)
	}
	return copies, nil
}

// ownAt is [Own] as it was at a time, or with none as it is now. What was forgotten since stays forgotten.
func ownAt(tx *record.Tx, s *session.Session, until record.Time) (then []*Entry, err error) {
	now, err := Own(tx, s)
	if err != nil || until == 0 {
		return now, err
	}
	gone, err := retiredIn(tx, []string{s.Subject}, until)
	if err != nil {
		return nil, err
	}
	gone = slices.DeleteFunc(gone, func(e *Entry) bool { return e.Retired.Reason != Reversed && e.Retired.Reason != Replaced })
	for _, e := range append(now, gone...) {
		if e.Time > until {
			events, err := tx.Events(record.Filter{Subject: e.ID, Kinds: View.Kinds, Until: until})
			e = &Entry{}
			for _, event := range events {
				err = cmp.Or(err, fold(e, event))
			}
			if err != nil {
				return nil, err
			}
			if e.From == "" {
				e.Turn += s.Parent.Turns
			}
		}
		if e.ID != "" && e.InForce() {
			then = append(then, e)
		}
	}
	return then, nil
}

// Rewind undoes what the prompts that the user took back did to the entries of s and of the project.
// A queued message shares the id of another prompt, so those are given by their turns.
func Rewind(tx *record.Tx, s *session.Session, prompts []string, turns []int) error {
	if len(prompts)+len(turns) == 0 {
		return nil
	}
	entries, err := View.Select(tx, record.In(s.Subject, projectScope))
	if err != nil {
		return err
	}
	for _, e := range entries {
		// One that was said again may have been said on the live branch: in doubt, keep it.
		if e.Captured && e.Via == s.Subject && e.Repeats == 0 && (slices.Contains(prompts, e.PromptID) || e.From == "" && slices.Contains(turns, e.Turn)) {
			if err := retire(tx, e, record.Observed, Retirement{Reason: Rewound, Via: s.Subject}); err != nil {
				return err
			}
		}
	}
	retired, err := View.Select(tx, record.In(retiredScope+s.Subject, retiredScope+projectScope))
	if err != nil {
		return err
	}
	taken := newShelf(slices.DeleteFunc(entries, func(e *Entry) bool { return !e.InForce() }))
	for _, e := range retired {
		if e.Retired.Via == s.Subject && slices.Contains(prompts, e.Retired.PromptID) && !slices.Contains(prompts, e.PromptID) {
			e.Key = taken.freeKey(e.Key)
			taken.keys[e.Key] = true
			if _, err := put(tx, e.ID, record.Observed, e.Content); err != nil {
				return err
			}
		}
	}
	return nil
}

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
	case i >= 0 && (gone[i].Retired.Reason == Moved || gone[i].Retired.Reason == Widened):
		return gone[i].Retired.Reason
	case i >= 0, slices.ContainsFunc(theirs, updates):
		return Forgotten
	}
	return ""
}

func (e *Entry) sameWords(other *Entry) bool {
	return e.Value == other.Value && e.Question == other.Question
}
