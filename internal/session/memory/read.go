package memory

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Own returns the entries in force of one session, without the project's, oldest first.
func Own(tx *record.Tx, s *session.Session) ([]*Entry, error) {
	entries, err := View.In(tx, s.Subject, record.All)
	for _, e := range entries {
		if e.From == "" { // a copy has the turn number of the session that it came from
			e.Turn += s.Parent.Turns
		}
	}
	slices.SortStableFunc(entries, func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(a.Turn, b.Turn), cmp.Compare(a.Time, b.Time))
	})
	return entries, err
}

// InForce returns the project's entries and then those of s, which may be nil,
// oldest first. Within a session its own key hides the project's, unless they share it by chance.
func InForce(tx *record.Tx, s *session.Session) ([]*Entry, error) {
	var own []*Entry
	var err error
	if s != nil {
		if own, err = Own(tx, s); err != nil {
			return nil, err
		}
	}
	entries, err := View.In(tx, projectScope, record.All)
	winners := make(map[string]*Entry, len(own)+len(entries))
	for _, e := range entries {
		if twin := winners[e.Key]; twin == nil || precedence(e, twin) < 0 {
			winners[e.Key] = e
		}
	}
	for _, e := range own {
		if projects := winners[e.Key]; projects != nil && e.overrides(projects) {
			winners[e.Key] = e
		}
	}
	entries = slices.DeleteFunc(entries, func(e *Entry) bool { return winners[e.Key] != e })
	slices.SortFunc(entries, func(a, b *Entry) int { return precedence(b, a) })
	return append(entries, own...), err
}

// overrides reports whether a session's entry takes the place of another with its key. Capture makes
// up its keys, and an agent may not overwrite a person's words, so theirs can only have met by chance.
func (e *Entry) overrides(other *Entry) bool {
	byChance := e.Captured || e.Author == record.Agent && (other.Author != record.Agent || other.Shared)
	return !byChance || e.Value == other.Value
}

// Deliverable drops the entries that a setting holds back from s until a person keeps them.
func Deliverable(entries []*Entry, s *session.Session, settings store.Settings) []*Entry {
	return slices.DeleteFunc(entries, func(e *Entry) bool {
		return e.Unreviewed() && e.Author == record.Agent && !settings.AgentPersists && (s == nil || e.Via != s.Subject)
	})
}

// Changes returns the entries that were written or retired outside the chat of
// s since its model was last informed, oldest first.
func Changes(tx *record.Tx, s *session.Session) ([]*Entry, error) {
	known := int64(cmp.Or(s.Behind, s.Informed))
	// The usual answer is none, so the entries of this chat are passed over unread.
	written, err := View.Select(tx, record.In(projectScope, s.Subject).Above(known).NotVia(s.Subject))
	if err != nil {
		return nil, err
	}
	var changes []*Entry
	for _, e := range written {
		if lost, err := Outranked(tx, e); err != nil {
			return nil, err
		} else if !lost {
			changes = append(changes, e)
		}
	}
	retired, err := View.Select(tx, record.In(retiredScope+projectScope, retiredScope+s.Subject).Above(known).NotVia(s.Subject))
	if err != nil {
		return nil, err
	}
	for _, e := range retired {
		if e.Retired.Reason == Forgotten {
			changes = append(changes, e)
		}
	}
	slices.SortFunc(changes, func(a, b *Entry) int { return cmp.Compare(a.Time, b.Time) })
	return changes, nil
}

// RetiredAfter reports whether an entry of s or of the project went out of force after a time.
func RetiredAfter(tx *record.Tx, s *session.Session, after record.Time) (bool, error) {
	for _, scope := range []string{projectScope, s.Subject} {
		if retired, err := View.Select(tx, record.In(retiredScope+scope).Above(int64(after)).Limit(1)); err != nil || len(retired) > 0 {
			return err == nil, err
		}
	}
	return false, nil
}

// retiredIn lists the entries of some sessions, given by their subjects, that went out of force after a time.
func retiredIn(tx *record.Tx, sessions []string, after record.Time) (all []*Entry, err error) {
	for _, subject := range sessions {
		retired, err := View.Select(tx, record.In(retiredScope+subject).Above(int64(after)))
		if err != nil {
			return nil, err
		}
		all = append(all, retired...)
	}
	return all, nil
}

// Any reports whether s has an entry of its own in force.
func Any(tx *record.Tx, s *session.Session) (bool, error) {
	n, err := View.Count(tx, s.Subject)
	return n > 0, err
}

// Bulk is more than the bytes of all keys and values in force for s, which may be nil.
func Bulk(tx *record.Tx, s *session.Session) (int, error) {
	bulk, err := View.Size(tx, projectScope)
	if err != nil || s == nil {
		return bulk, err
	}
	own, err := View.Size(tx, s.Subject)
	return bulk + own, err
}

// Subjects lists the ids of all entries that s has ever had.
func Subjects(tx *record.Tx, s *session.Session) (ids []string, err error) {
	for _, scope := range []string{s.Subject, retiredScope + s.Subject} {
		entries, err := View.In(tx, scope, record.All)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			ids = append(ids, e.ID)
		}
	}
	return ids, nil
}

// Find returns the entry in force under key in s, or in the project if s is nil.
func Find(tx *record.Tx, s *session.Session, key string) (*Entry, error) {
	entries, err := twins(tx, scopeOf(subjectOf(s)), key)
	return cmp.Or(entries...), err
}

func subjectOf(s *session.Session) string {
	if s == nil {
		return ""
	}
	return s.Subject
}
