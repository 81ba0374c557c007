package record

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// The reasons for which a verified event is not taken in.
var (
	ErrFork   = errors.New("the two records have forked")
	ErrSecret = errors.New("it holds what looks like a secret")
)

const (
	// staleLimit bounds the subjects that wait in memory to be folded again.
	staleLimit = 4096

	// clockRoom is what a foreign event must leave of the clock, or it would stop every later write.
	clockRoom Time = 1 << 40
)

// intake adds events that were sealed elsewhere to one write.
type intake struct {
	tx           *Tx
	allowSecrets bool
	purged       map[Ref]bool
	added        int64
	erased       []Event  // as they were
	stale        []string // subjects whose views are behind, in order of arrival
	isStale      map[string]bool
}

func (tx *Tx) newIntake(allowSecrets bool) (*intake, error) {
	if err := tx.loadWitness(); err != nil {
		return nil, err
	}
	purged, err := tx.purged()
	return &intake{tx: tx, allowSecrets: allowSecrets, purged: purged, isStale: map[string]bool{}}, err
}

// add takes an event that a checker has passed, each chain in order. One that
// the store has already changes nothing. Call refold after the last.
func (in *intake) add(s Sealed) error {
	if known, err := in.has(s); known || err != nil {
		return err
	}
	if err := in.admit(&s); err != nil {
		return err
	}
	if err := in.tx.insert(s); err != nil {
		return err
	}
	in.added++
	if err := in.purge(s.Event); err != nil {
		return err
	}
	return in.touch(s.Subject)
}

// rehearse refuses what add would, on a snapshot. It moves the chain's tip only in memory.
func (in *intake) rehearse(s Sealed) error {
	if known, err := in.has(s); known || err != nil {
		return err
	}
	if err := in.admit(&s); err != nil {
		return err
	}
	for _, view := range in.tx.store.Views {
		if !slices.Contains(view.follows(), s.Kind) {
			continue
		}
		if _, err := view.fold(stateRow{}, []Event{s.Event}); err != nil {
			return fmt.Errorf("with the new events, %w", err)
		}
	}
	in.tx.chain(s.ChainID).Tip = Tip{s.Ref, s.Hash}
	return nil
}

// admit checks a new event, and takes its body away if that was purged here.
func (in *intake) admit(s *Sealed) error {
	if s.Time > endOfTime-clockRoom {
		return fmt.Errorf("event %s is dated %d, which leaves no time for later events", s.ID(), s.Time.Wall().Year())
	}
	if s.Chain == Private && s.Seq == 1 { // it would make the origin one of this store's own
		if pin, err := in.tx.Pinned(s.Origin); err != nil {
			return err
		} else if pin.Origin != "" {
			return fmt.Errorf("this is the whole record of the %s, whose words would then pass for yours; "+
				"`holdfast sync` brings what they share, and a backup of your own goes into an empty store", Teammate.Named(pin.Name))
		}
	}
	if in.purged[s.Ref] && s.Kind != KindPurge {
		s.Salt, s.Body = nil, nil
	}
	if !in.allowSecrets {
		if masked, err := masked(s.Body); err != nil {
			return err
		} else if !bytes.Equal(masked, s.Body) {
			return fmt.Errorf("event %s: %w, and masking that would break its chain", s.ID(), ErrSecret)
		}
	}
	return nil
}

// has tells an event that the store holds from the next of its chain. Any other is an error.
func (in *intake) has(s Sealed) (bool, error) {
	tip := in.tx.chain(s.ChainID).Tip
	if s.Seq == tip.Seq+1 && s.Prev == tip.Hash {
		return false, nil
	}
	switch hash, err := in.tx.HashAt(s.Ref); {
	case err != nil || hash == s.Hash:
		return true, err
	case hash == Hash{}:
		return false, fmt.Errorf("%w: event %s does not fit its chain here", ErrDamaged, s.ID())
	}
	return false, fmt.Errorf("%w: this store has another event as %s; keep them in separate stores, which HOLDFAST_DIR can name",
		ErrFork, s.ID())
}

// purge erases what an event names, if it is a purge.
func (in *intake) purge(e Event) error {
	refs, err := e.Erases()
	for _, ref := range refs {
		in.purged[ref] = true
		before, _, err := in.tx.Event(ref)
		if err != nil {
			return err
		}
		subject, err := in.tx.erase(ref)
		if err == nil && subject != "" {
			in.erased, err = append(in.erased, before), in.touch(subject)
		}
		if err != nil {
			return err
		}
	}
	return err
}

func (in *intake) touch(subject string) error {
	if !in.isStale[subject] {
		in.stale, in.isStale[subject] = append(in.stale, subject), true
	}
	if len(in.stale) < staleLimit {
		return nil
	}
	return in.refold()
}

// refold starts each touched subject over, since a foreign event may be older than the store's own.
func (in *intake) refold() error {
	for _, subject := range in.stale {
		if err := in.tx.refold(subject); err != nil {
			return fmt.Errorf("with the new events, %w", err)
		}
	}
	in.stale = in.stale[:0]
	clear(in.isStale)
	return nil
}
