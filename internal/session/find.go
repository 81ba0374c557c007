package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// ErrUnknown means that nothing is recorded under a session id.
var ErrUnknown = errors.New("no such session")

// Find returns the session that a host calls id, or nil.
func Find(tx *record.Tx, id string) (*Session, error) {
	if id == "" {
		return nil, nil
	}
	found, err := View.Select(tx, record.Named(id))
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

// shortID is how much of an id the notices and the notes show.
const shortID = 8

// Expand gives the whole id of the one session that a notice would call id, or else id itself.
func Expand(tx *record.Tx, id string) string {
	if len(id) != shortID {
		return id
	}
	all, _ := View.Select(tx, record.Every()) // the step itself reports a store that cannot be read
	// An id that is only a little longer is another name, as "session10" is beside "session1".
	all = slices.DeleteFunc(all, func(s *Session) bool { return s.ID != id && (len(s.ID) < 2*shortID || !strings.HasPrefix(s.ID, id)) })
	if len(all) != 1 {
		return id
	}
	return all[0].ID
}

// MustFind is Find for an id that a person typed.
func MustFind(tx *record.Tx, id string) (*Session, error) {
	s, err := Find(tx, Expand(tx, id))
	if err == nil && s == nil {
		err = fmt.Errorf("%w: %q%s; `holdfast status` lists the latest", ErrUnknown, id, suggest(tx, id))
	}
	return s, err
}

func suggest(tx *record.Tx, id string) string {
	return View.Suggest(tx, id, func(s *Session) string { return s.ID })
}

// Unseen is for a step that goes on with an id that nothing is recorded under. It gives the warning, or "".
func Unseen(tx *record.Tx, id string) string {
	if s, err := Find(tx, id); id == "" || s != nil || err != nil {
		return ""
	}
	return fmt.Sprintf("session %q was not on the record%s", id, suggest(tx, id))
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
	return View.In(tx, worktree, limit)
}

// Newest is [Recent], filled up with sessions in which the user has not spoken.
func Newest(tx *record.Tx, worktree string, limit int) ([]*Session, error) {
	sessions, err := Recent(tx, worktree, limit)
	if err != nil || len(sessions) == limit {
		return sessions, err
	}
	silent, err := View.In(tx, silentScope+worktree, limit-len(sessions))
	return append(sessions, silent...), err
}

// Latest returns the first of [Newest], or nil.
func Latest(tx *record.Tx, worktree string) (*Session, error) {
	sessions, err := Newest(tx, worktree, 1)
	if len(sessions) == 0 {
		return nil, err
	}
	return sessions[0], err
}

// LatestOutside returns the session of any other worktree in which the user spoke last, or nil.
func LatestOutside(tx *record.Tx, worktree string) (*Session, error) {
	places, err := View.Places(tx, record.Every())
	places = slices.DeleteFunc(places, func(p record.Placed) bool { return p.Scope == worktree || strings.HasPrefix(p.Scope, silentScope) })
	if len(places) == 0 {
		return nil, err
	}
	return View.Get(tx, slices.MaxFunc(places, func(a, b record.Placed) int { return cmp.Compare(a.Rank, b.Rank) }).Subject)
}

// Choose finds the session that a person named, or with no id the latest, which may be nil.
func Choose(tx *record.Tx, worktree, id string) (*Session, error) {
	if id == "" {
		return Latest(tx, worktree)
	}
	return MustFind(tx, id)
}

// ActiveAfter lists the sessions of a worktree that may have written after a time, latest first.
func ActiveAfter(tx *record.Tx, worktree string, after record.Time) ([]*Session, error) {
	// A turn can run on for hours after its prompt.
	since := after.Wall().AddDate(0, 0, -1).UnixMicro()
	sessions, err := View.Select(tx, record.In(worktree).Above(since))
	if err != nil {
		return nil, err
	}
	silent, err := View.Select(tx, record.In(silentScope+worktree).Above(since))
	return append(sessions, silent...), err
}

// LookBack is how many of a worktree's sessions are read to find the one before.
const LookBack = 6

// Cleared returns the session of a worktree that was cleared last, or nil.
func Cleared(tx *record.Tx, worktree string) (cleared *Session, err error) {
	recent, err := Recent(tx, worktree, LookBack)
	for _, s := range recent {
		if s.Cleared && (cleared == nil || s.Active > cleared.Active) {
			cleared = s
		}
	}
	// The host starts the next session at once, so an older one is not it.
	if cleared != nil && time.Since(cleared.Active.Wall()) > time.Minute {
		return nil, err
	}
	return cleared, err
}

// RanIn reports whether a session of a place's worktree is of that very place: not of
// a removed worktree with the same name, nor of another app in the same repository.
func (s *Session) RanIn(place store.Place) bool {
	return !s.Active.Wall().Before(place.Born()) && place.Overlaps(s.Folder)
}
