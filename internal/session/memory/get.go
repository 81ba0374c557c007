package memory

import (
	"errors"
	"fmt"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// ErrChanged means that an entry is no longer what a person read.
var ErrChanged = errors.New("the rule has changed since you read it")

// Found is an entry, in force or not, with the host's id of its session.
type Found struct {
	*Entry
	SessionID string // empty for the project
}

// Get finds an entry by its id.
func Get(p *store.Project, id string) (found Found, err error) {
	err = p.Record.Read(func(tx *record.Tx) (err error) {
		if found.Entry, err = View.Get(tx, id); err != nil {
			return err
		}
		if found.Entry == nil || found.Retired.Reason == Erased {
			return fmt.Errorf("%w has the id %q; it may have been purged", ErrNoEntry, id)
		}
		if found.Persisted() {
			return nil
		}
		s, err := session.View.Get(tx, found.Session)
		if s == nil {
			return errors.Join(err, fmt.Errorf("%w holds the rule %s", session.ErrUnknown, id))
		}
		found.SessionID = s.ID
		return err
	})
	return found, err
}

// Shown names the words of an entry that a person read before deciding on it.
type Shown struct {
	ID    string
	Event string // that wrote them
}

// check refuses a decision on other words. With nothing shown there is nothing to refuse.
func (shown Shown) check(tx *record.Tx) error {
	if shown.ID == "" {
		return nil
	}
	switch e, err := View.Get(tx, shown.ID); {
	case err != nil:
		return err
	case e == nil:
		return fmt.Errorf("%w has the id %q", ErrNoEntry, shown.ID)
	case !e.InForce():
		return fmt.Errorf("[%s] is no longer in force: it was %s", e.Key, e.Retired.Reason)
	case e.Event != shown.Event:
		return fmt.Errorf("%w; read what it says now, and try again", ErrChanged)
	}
	return nil
}
