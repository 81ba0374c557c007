package record

import (
	"database/sql"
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
	Rank  int64 // orders a scope
}

// Projection is a [View] of any type.
type Projection interface {
	name() string
	follows(Kind) bool
	fold(from stateRow, events []Event) (stateRow, error)
}

// stateRow is a state as it is stored. The zero row stands for none.
type stateRow struct {
	Place
	state string
}

func (v *View[T]) name() string           { return v.Name }
func (v *View[T]) follows(kind Kind) bool { return slices.Contains(v.Kinds, kind) }

func (v *View[T]) fold(row stateRow, events []Event) (stateRow, error) {
	var state T
	if row.state != "" {
		if err := v.decode([]byte(row.state), &state); err != nil {
			return row, err
		}
	}
	folded := false
	for _, e := range events {
		if v.follows(e.Kind) {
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
	return stateRow{v.Place(&state), string(data)}, err
}

func (v *View[T]) decode(data []byte, state *T) error {
	if err := json.Unmarshal(data, state); err != nil {
		return fmt.Errorf("%w: the %s view is unreadable (%w); run `holdfast doctor --rebuild`", ErrDamaged, v.Name, err)
	}
	return nil
}

// Get returns a subject's state, or nil.
func (v *View[T]) Get(tx *Tx, subject string) (*T, error) {
	return first(v.query(tx, `subject = ?`, subject))
}

// Find returns the highest-ranked state with this scope and name, or nil.
func (v *View[T]) Find(tx *Tx, scope, name string) (*T, error) {
	// The plus keeps SQLite from walking the whole scope for the sake of its order.
	return first(v.query(tx, `name = ? AND scope = ? ORDER BY +rank DESC, subject LIMIT 1`, name, scope))
}

// FindAll returns every state with this scope and name, in an order that is the same on every machine.
func (v *View[T]) FindAll(tx *Tx, scope, name string) ([]*T, error) {
	return v.query(tx, `name = ? AND scope = ? ORDER BY +rank DESC, subject`, name, scope)
}

// Under returns the states of all scopes that start with prefix, highest rank first.
func (v *View[T]) Under(tx *Tx, prefix string) ([]*T, error) {
	return v.query(tx, `scope >= ?2 AND scope < ?2 || x'ff' ORDER BY rank DESC`, prefix)
}

// Named returns the states with this name in any scope, highest rank first.
func (v *View[T]) Named(tx *Tx, name string) ([]*T, error) {
	return v.query(tx, `name = ? ORDER BY rank DESC, subject`, name)
}

// All asks a query for every row.
const All = -1

// In returns up to limit states of one scope, highest rank first.
func (v *View[T]) In(tx *Tx, scope string, limit int) ([]*T, error) {
	return v.query(tx, `scope = ? ORDER BY rank DESC LIMIT ?`, scope, limit)
}

// Above is [View.In] for the states that rank above rank.
func (v *View[T]) Above(tx *Tx, scope string, rank int64, limit int) ([]*T, error) {
	return v.query(tx, `scope = ? AND rank > ? ORDER BY rank DESC LIMIT ?`, scope, rank, limit)
}

// Count says how many states a scope has.
func (v *View[T]) Count(tx *Tx, scope string) (n int, err error) {
	err = tx.row(`SELECT count(*) FROM states WHERE view = ? AND scope = ?`, v.Name, scope).Scan(&n)
	return n, err
}

// Size is how many bytes the states of a scope take, without decoding one.
func (v *View[T]) Size(tx *Tx, scope string) (n int, err error) {
	err = tx.row(`SELECT coalesce(sum(octet_length(state)), 0) FROM states WHERE view = ? AND scope = ?`, v.Name, scope).Scan(&n)
	return n, err
}

func (v *View[T]) query(tx *Tx, clause string, args ...any) ([]*T, error) {
	var states []*T
	err := tx.each(func(rows *sql.Rows) error {
		var data sql.RawBytes
		if err := rows.Scan(&data); err != nil {
			return err
		}
		state := new(T)
		states = append(states, state)
		return v.decode(data, state)
	}, `SELECT state FROM states WHERE view = ? AND `+clause, append([]any{v.Name}, args...)...)
	for i := 0; v.Complete != nil && err == nil && i < len(states); i++ {
		err = v.Complete(tx, states[i])
	}
	return states, err
}

func first[T any](states []*T, err error) (*T, error) {
	if err != nil || len(states) == 0 {
		return nil, err
	}
	return states[0], nil
}
