package brief

import (
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Blank reports whether a session has no state of its own. A greeting is none.
func Blank(tx *record.Tx, s *session.Session) (bool, error) {
	if s.Parent.Session != "" || s.Orphan || s.Compactions > 0 {
		return false, nil
	}
	if holds, err := memory.Any(tx, s); err != nil || holds {
		return false, err
	}
	c, err := s.Opening(tx)
	return s.Turns <= len(c.Turns)+len(s.Rewound)+len(s.Unsent) && !slices.ContainsFunc(c.Turns, (*session.Turn).Says), err
}

// Before is the earlier sessions that a new one could go on from, the likeliest first.
type Before struct {
	Sessions []*session.Session
	Sure     bool // the first is the one; a guess would give the wrong rules
}

// Predecessors looks for the last session of substance in a place, other than the one with this id.
// A blank one counts only when there is no other.
func Predecessors(tx *record.Tx, place store.Place, id string) (Before, error) {
	recent, err := session.Newest(tx, place.Worktree, session.LookBack)
	if err != nil {
		return Before{}, err
	}
	recent = slices.DeleteFunc(recent, func(other *session.Session) bool { return other.ID == id || other.Ephemeral })
	var here, elsewhere, blanks []*session.Session
	for _, other := range recent {
		blank, err := Blank(tx, other)
		switch ours := other.RanIn(place); {
		case err != nil:
			return Before{}, err
		case blank && ours:
			blanks = append(blanks, other)
		case ours:
			here = append(here, other)
		case !blank:
			elsewhere = append(elsewhere, other)
		}
	}
	switch {
	case len(here) > 0:
		return lastOfSubstance(tx, here)
	case len(elsewhere) > 0:
		return Before{Sessions: elsewhere}, nil
	}
	return Before{blanks[:min(len(blanks), 1)], len(blanks) > 0}, nil
}

// lastOfSubstance chooses among sessions, given latest first.
func lastOfSubstance(tx *record.Tx, sessions []*session.Session) (Before, error) {
	if main := slices.IndexFunc(sessions, func(s *session.Session) bool { return !slight(tx, s) }); main > 0 {
		for _, side := range sessions[:main] {
			if idle, err := isAside(tx, side, sessions[main]); err != nil || !idle {
				return Before{Sessions: sessions[:main+1]}, err
			}
		}
		sessions = sessions[main:]
	}
	latest := sessions[0]
	found := []*session.Session{latest}
	for _, other := range sessions[1:] {
		if latest.Began == 0 || other.Spoke <= latest.Began {
			break
		}
		// They ran at the same time, unless they took turns.
		if heard, err := latest.HasHeard(tx, other); err != nil {
			return Before{}, err
		} else if !heard {
			found = append(found, other)
		}
	}
	return Before{found, len(found) == 1}, nil
}

// slight finds a session of two turns, or of a few that only ask questions.
func slight(tx *record.Tx, s *session.Session) bool {
	if s.Turn() > 6 || s.Compactions > 0 || s.Parent.Session != "" {
		return false
	}
	c, _ := s.Opening(tx) // Blank has just read it
	return s.Turn() <= 2 || !slices.ContainsFunc(c.Turns, func(t *session.Turn) bool { return t.Says() && !capture.Asks(t.Text()) })
}

// SpokeOf reports whether the user named a topic in s. An empty one fits any session.
func SpokeOf(tx *record.Tx, s *session.Session, topic string) (bool, error) {
	terms := slices.DeleteFunc(prose.ContentTerms(topic), prose.Everyday)
	if len(terms) == 0 {
		return true, nil
	}
	c, err := s.Conversation(tx)
	return slices.ContainsFunc(c.Turns, func(t *session.Turn) bool {
		return slices.ContainsFunc(prose.ContentTerms(prose.Head(t.Text(), 2000)), func(term string) bool { return slices.Contains(terms, term) })
	}), err
}

// isAside reports whether a slight session was only a question on the side of another: soon after it, with no rule and no edit.
func isAside(tx *record.Tx, side, main *session.Session) (bool, error) {
	if holds, err := memory.Any(tx, side); err != nil || holds || side.Started.Wall().Sub(main.Active.Wall()) > 72*time.Hour {
		return false, err
	}
	edits, err := work.Happened(tx, side.Worktree, side.Subject, side.Started, 0, work.KindEdit)
	return len(edits) == 0, err
}

// Adoptable is [Predecessors], except that after /clear it is the cleared session.
func Adoptable(tx *record.Tx, place store.Place, s *session.Session) (Before, error) {
	if s == nil {
		return Predecessors(tx, place, "")
	}
	if s.After != "" {
		cleared, err := session.View.Get(tx, s.After)
		if err != nil {
			return Before{}, err
		}
		if cleared != nil {
			if blank, err := Blank(tx, cleared); err != nil || !blank {
				return Before{[]*session.Session{cleared}, true}, err
			}
		}
	}
	return Predecessors(tx, place, s.ID)
}
