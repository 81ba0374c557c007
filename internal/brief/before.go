package brief

import (
	"slices"

	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
)

// Blank reports whether a session has no state of its own. A greeting is none.
func Blank(tx *record.Tx, s *session.Session) (bool, error) {
	if s.Parent.Session != "" || s.Orphan || s.Compactions > 0 {
		return false, nil
	}
	if holds, err := memory.Any(tx, s); err != nil || holds {
		return false, err
	}
	_, task, err := Task(tx, s, 0)
	return task == "", err
}

// Predecessors returns the session that the one with this id would go on from. If
// several ran at the same time it returns them all, the latest first, since a guess
// would give the wrong rules. A blank one counts only when there is no other.
func Predecessors(tx *record.Tx, worktree, id string) (found []*session.Session, err error) {
	recent, err := session.Newest(tx, worktree, session.LookBack)
	if err != nil {
		return nil, err
	}
	recent = slices.DeleteFunc(recent, func(other *session.Session) bool { return other.ID == id })
	for _, other := range recent {
		if len(found) > 0 && (found[0].Began == 0 || other.Spoke <= found[0].Began) {
			break
		}
		passed, err := Blank(tx, other)
		if err == nil && !passed && len(found) > 0 {
			passed, err = found[0].HasHeard(tx, other) // then they took turns
		}
		if err != nil {
			return nil, err
		} else if !passed {
			found = append(found, other)
		}
	}
	if len(found) == 0 {
		return recent[:min(len(recent), 1)], nil
	}
	return found, nil
}

// Adoptable is [Predecessors], except that after /clear it is the cleared session.
func Adoptable(tx *record.Tx, worktree string, s *session.Session) ([]*session.Session, error) {
	if s == nil {
		return Predecessors(tx, worktree, "")
	}
	if s.After != "" {
		cleared, err := session.View.Get(tx, s.After)
		if err != nil {
			return nil, err
		}
		if cleared != nil {
			if blank, err := Blank(tx, cleared); err != nil || !blank {
				return []*session.Session{cleared}, err
			}
		}
	}
	return Predecessors(tx, worktree, s.ID)
}
