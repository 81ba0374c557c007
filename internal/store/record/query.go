package record

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Query chooses states by their [Place], so that no others are decoded. Start one with
// [In], [Under], [Every] or [Named]. It gives the highest rank first.
type Query struct {
	where string
	args  []any
	order string
	limit int
	wider *Query // without its conditions on flags and via, if it has any
}

// In chooses the states of some scopes.
func In(scopes ...string) Query { return Query{}.In(scopes...) }

// Under chooses the states of all scopes that start with prefix.
func Under(prefix string) Query {
	return Query{}.and(`scope >= ? AND scope < ? || x'ff'`, prefix, prefix)
}

// Every chooses the states of all scopes but the one with no name, a scope at a time.
func Every() Query { return Query{order: `scope, rank DESC`}.and(`scope != ''`) }

// Named chooses the states with one name, in an order that is the same on every machine.
func Named(name string) Query {
	// The plus keeps SQLite from walking a whole scope for the sake of its order.
	return Query{order: `+rank DESC, subject`}.and(`name = ?`, name)
}

// In keeps the states of some scopes.
func (q Query) In(scopes ...string) Query {
	list, args := oneOf(scopes)
	return q.and(`scope IN `+list, args...)
}

// Above keeps the states of a higher rank.
func (q Query) Above(rank int64) Query { return q.and(`rank > ?`, rank) }

// With keeps the states that have a flag.
func (q Query) With(flag Flags) Query { return q.narrow(`flags & ?`, int64(flag)) }

// NotVia drops the states whose [Place.Via] is via.
func (q Query) NotVia(via string) Query { return q.narrow(`via != ?`, via) }

// Mentioning keeps the states that have a string as some value. It is a sieve, which spares decoding the others.
func (q Query) Mentioning(value string) Query {
	if value == "" {
		return q
	}
	return q.and(`instr(state, json_quote(?))`, value)
}

// All is the limit that keeps every state.
const All = -1

// Limit keeps the first n states.
func (q Query) Limit(n int) Query {
	q.limit = n + 1
	return q
}

func (q Query) and(condition string, args ...any) Query {
	q.where, q.args = q.where+` AND `+condition, slices.Concat(q.args, args)
	return q
}

// narrow is and for a condition that an old state may fail although its new one would pass.
func (q Query) narrow(condition string, args ...any) Query {
	q.wider = new(q.widened().Limit(All))
	return q.and(condition, args...)
}

func (q Query) widened() Query { return *cmp.Or(q.wider, &q) }

func about(subject string) Query { return Query{order: `subject`}.and(`subject = ?`, subject) }

// sql reads columns from the chosen states of a view.
func (q Query) sql(view, columns string) (query string, args []any) {
	return `SELECT ` + columns + ` FROM states WHERE view = ?` + q.where + ` ORDER BY ` + cmp.Or(q.order, `rank DESC`) + ` LIMIT 0+?`,
		slices.Concat([]any{view}, q.args, []any{q.limit - 1})
}

// oneOf spells the list of an IN.
func oneOf[T ~string](values []T) (list string, args []any) {
	for _, value := range values {
		args = append(args, string(value))
	}
	return `(` + strings.TrimSuffix(strings.Repeat(`?,`, len(values)), `,`) + `)`, args
}

// Select returns the chosen states.
func (v *View[T]) Select(tx *Tx, q Query) (states []*T, err error) {
	if err := tx.freshen(v.Name, q); err != nil {
		return nil, err
	}
	query, args := q.sql(v.Name, `state, rank`) // with what it is ordered by, a rehearsal needs no sorter
	var rank int64
	err = tx.each(func(rows *sql.Rows) error {
		var data sql.RawBytes
		if err := rows.Scan(&data, &rank); err != nil {
			return err
		}
		state := new(T)
		states = append(states, state)
		return v.decode(data, state)
	}, query, args...)
	for i := 0; v.Complete != nil && err == nil && i < len(states); i++ {
		err = v.Complete(tx, states[i])
	}
	return states, err
}

// Placed is where one subject's state is.
type Placed struct {
	Subject string
	Place
}

// Places lists the chosen states without decoding one.
func (v *View[T]) Places(tx *Tx, q Query) (places []Placed, err error) {
	if err := tx.freshen(v.Name, q); err != nil {
		return nil, err
	}
	query, args := q.sql(v.Name, `subject, `+placeColumns)
	var p Placed
	columns := append([]any{&p.Subject}, p.columns()...)
	err = tx.each(func(rows *sql.Rows) error {
		err := rows.Scan(columns...)
		places = append(places, p)
		return damaged(err)
	}, query, args...)
	return places, err
}

// Label is the name of one subject's state.
type Label struct{ Subject, Name string }

// Labels lists the states of some scopes by name. It reads only an index, where [View.Places] reads each state's row.
func (v *View[T]) Labels(tx *Tx, scopes ...string) (labels []Label, err error) {
	q := Query{order: `name`}.In(scopes...)
	if err := tx.freshen(v.Name, q); err != nil {
		return nil, err
	}
	query, args := q.sql(v.Name, `subject, name`)
	var l Label
	err = tx.each(func(rows *sql.Rows) error {
		err := rows.Scan(&l.Subject, &l.Name)
		labels = append(labels, l)
		return damaged(err)
	}, query, args...)
	return labels, err
}

// Count says how many states a scope has.
func (v *View[T]) Count(tx *Tx, scope string) (n int, err error) {
	if err := tx.freshen(v.Name, In(scope)); err != nil {
		return 0, err
	}
	err = tx.row(`SELECT count(*) FROM states WHERE view = ? AND scope = ?`, v.Name, scope).Scan(&n)
	return n, err
}

// Size is how many bytes the states of a scope take.
func (v *View[T]) Size(tx *Tx, scope string) (n int, err error) {
	if err := tx.freshen(v.Name, In(scope)); err != nil {
		return 0, err
	}
	err = tx.row(`SELECT coalesce(sum(octet_length(state)), 0) FROM states WHERE view = ? AND scope = ?`, v.Name, scope).Scan(&n)
	return n, err
}

// Get returns a subject's state, or nil.
func (v *View[T]) Get(tx *Tx, subject string) (*T, error) {
	return first(v.Select(tx, about(subject)))
}

// prefixLimit is the shortest start of an id that is taken for the whole.
const prefixLimit = 4

// ByPrefix is [View.Get] for an id that a person typed: its start is enough if only one fits.
func (v *View[T]) ByPrefix(tx *Tx, prefix string) (*T, error) {
	if len(prefix) < prefixLimit {
		return nil, nil
	}
	found, err := v.Select(tx, Query{order: `subject`}.and(`subject IN (SELECT subject FROM states WHERE subject BETWEEN ? AND ? || '~')`, prefix, prefix).Limit(2))
	if len(found) > 1 {
		return nil, fmt.Errorf("several ids start with %q; give more of it", prefix)
	}
	return first(found, err)
}

// Find returns the highest-ranked state with this scope and name, or nil.
func (v *View[T]) Find(tx *Tx, scope, name string) (*T, error) {
	return first(v.Select(tx, Named(name).In(scope).Limit(1)))
}

// In returns up to limit states of one scope.
func (v *View[T]) In(tx *Tx, scope string, limit int) ([]*T, error) {
	return v.Select(tx, In(scope).Limit(limit))
}

func first[T any](states []*T, err error) (*T, error) {
	if err != nil || len(states) == 0 {
		return nil, err
	}
	return states[0], nil
}

// Suggest is [prose.Suggest] over what a view's states are called. One that is called "" is left out.
func (v *View[T]) Suggest(tx *Tx, typed string, called func(*T) string) string {
	states, err := v.Select(tx, Every())
	if err != nil { // the mistake is still reported, without the help
		return ""
	}
	return prose.Suggest(typed, prose.Names(states, called))
}

// SuggestSubject is [prose.Suggest] over the subjects of all views.
func (tx *Tx) SuggestSubject(typed string) string {
	subjects, err := tx.subjectsWithStates()
	if err != nil {
		return ""
	}
	return prose.Suggest(typed, subjects)
}
