package record

import (
	"encoding/json"
	"fmt"
	"slices"
)

// View derives one state of type T for each subject from that subject's events
// alone. That one rule lets the record repair, verify, merge and purge every
// view in the same way: by folding a subject's events again.
type View[T any] struct {
	Name  string
	Kinds []Kind

	// Version must be raised with each change to Kinds, Fold, Place or T. A store that has another folds this view again.
	// Until that is done, a hook finds states by the scope, name and rank that they had. If those no longer serve, change Name.
	Version int

	// Fold applies the next event. It must not read the clock or anything else
	// outside its arguments. An erased event arrives with no body.
	Fold func(*T, Event) error

	// Place says where lookups find the state.
	Place func(*T) Place

	// Complete, if set, adds to each state that is read what is not stored with it,
	// since that depends on this machine or on other subjects.
	Complete func(*Tx, *T) error
}

// Place is a state's position in its view's indexes.
type Place struct {
	Scope string
	Name  string
	Rank  int64  // orders a scope
	Via   string // the session in whose chat it was written
	Flags Flags
}

// Flags are the few facts about a state that a [Query] can ask for.
type Flags int64

// The flags. Their values are stored.
const (
	HasRivals Flags = 1 << iota // it was overwritten by someone who had not seen it
	HasBans                     // it forbids a path or a command
	WasReworded
	HasEntry // a person has dealt with it, and it came from an entry
)

// If is f where a condition holds, and else none.
func (f Flags) If(holds bool) Flags {
	if holds {
		return f
	}
	return 0
}

const placeColumns = `scope, name, rank, via, flags`

func (p *Place) columns() []any { return []any{&p.Scope, &p.Name, &p.Rank, &p.Via, (*int64)(&p.Flags)} }

// Projection is a [View] of any type.
type Projection interface {
	name() string
	version() int
	follows() []Kind
	fold(from stateRow, events []Event) (stateRow, error)
}

// stateRow is a state as it is stored. The zero row stands for none.
type stateRow struct {
	Place
	state   string
	version int
}

func (v *View[T]) name() string    { return v.Name }
func (v *View[T]) version() int    { return v.Version }
func (v *View[T]) follows() []Kind { return v.Kinds }

func (v *View[T]) fold(row stateRow, events []Event) (stateRow, error) {
	var state T
	if row.state != "" {
		if err := v.decode([]byte(row.state), &state); err != nil {
			return row, err
		}
	}
	folded := false
	for _, e := range events {
		if slices.Contains(v.Kinds, e.Kind) {
			if err := v.Fold(&state, e); err != nil {
				return row, err
			}
			folded = true
		}
	}
	if !folded {
		return row, nil
	}
	data, err := marshal(&state)
	return stateRow{v.Place(&state), string(data), v.Version}, err
}

func (v *View[T]) decode(data []byte, state *T) error {
	if err := json.Unmarshal(data, state); err != nil {
		return fmt.Errorf("%w: the %s view is unreadable (%w); run `holdfast doctor --rebuild`", ErrDamaged, v.Name, err)
	}
	return nil
}
