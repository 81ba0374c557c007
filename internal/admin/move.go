package admin

import (
	"errors"
	"time"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Settle takes a store out of the git dir, or else holds it there for as long as it is open. A copy to another
// disk needs a process of its own, since closing a database's file drops the locks on it. A hook does not wait for that.
func Settle(place *store.Place, wait bool) {
	if errors.Is(place.Move(), store.ErrFar) { // after any failure the store is whole, and `status` says where
		if wait {
			_ = place.Again("stores", "move").Run()
		} else {
			_ = place.InBackground("stores", "move")
		}
	}
	place.Hold()
}

// movePatience is how long a move waits for a moment when nothing uses the store.
const movePatience = 5 * time.Second

// MoveStore takes the store of the project that holds dir out of the git dir, and says where it is then.
func MoveStore(dir string) (string, error) {
	place, err := store.FindPlace(dir)
	if err == nil {
		err = place.Move()
	}
	if !errors.Is(err, store.ErrFar) {
		return place.Store, err
	}
	p := store.Open(place, store.Defaults(), Features, time.Time{})
	// An earlier holdfast knows nothing of the move's lock. Once the format is newer than its own, it cannot write.
	err = place.MoveFar(movePatience, func() error {
		err := p.Record.Read(func(*record.Tx) error { return nil })
		if _ = p.Record.Close(); errors.Is(err, record.ErrDamaged) || errors.Is(err, record.ErrNewer) {
			return nil
		}
		return err
	})
	return place.Store, err
}
