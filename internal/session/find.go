package session

import (
	"errors"
	"fmt"

	"github.com/holdfast/holdfast/internal/record"
)

// ErrUnknown means that nothing is recorded under a session id.
var ErrUnknown = errors.New("no such session")

// Find returns the session that a host calls id, or nil.
func Find(tx *record.Tx, id string) (*Session, error) {
	if id == "" {
		return nil, nil
	}
	found, err := View.Named(tx, id)
	if err != nil {
		return nil, err
	}
	if len(found) > 0 {
		return found[0], nil
	}
	return nil, nil
}

// MustFind is Find for an id that a person typed.
func MustFind(tx *record.Tx, id string) (*Session, error) {
	s, err := Find(tx, id)
	if err == nil && s == nil {
		err = fmt.Errorf("%w: %q; `holdfast status` lists the latest", ErrUnknown, id)
	}
	return s, err
}

// Ensure finds a session, or opens it.
func Ensure(tx *record.Tx, identity Identity) (*Session, error) {
	s, err := Find(tx, identity.ID)
	if err != nil || s != nil {
		return s, err
	}
	s = &Session{Subject: record.NewSubject('s')}
	return s, s.Observe(tx, KindOpen, identity)
}

// Recent lists up to limit sessions of a worktree in which the user spoke, latest first.
func Recent(tx *record.Tx, worktree string, limit int) ([]*Session, error) {
	sessions, err := View.In(tx, worktree, limit)
	for i, s := range sessions {
		if s.Spoke == 0 {
			return sessions[:i], err
		}
	}
	return sessions, err
}

// Latest returns the session of a worktree in which the user last spoke,
// or failing that the newest. It is nil if there is none.
func Latest(tx *record.Tx, worktree string) (*Session, error) {
	sessions, err := View.In(tx, worktree, 1)
	if err != nil || len(sessions) == 0 {
		return nil, err
	}
	return sessions[0], nil
}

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
