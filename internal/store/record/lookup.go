package record

import (
	"database/sql"
	"fmt"
	"strings"
)

// prefixLimit is the shortest start of an id that is taken for the whole.
const prefixLimit = 4

// ByPrefix is [View.Get] for an id that a person typed: its start is enough if only one fits.
func (v *View[T]) ByPrefix(tx *Tx, prefix string) (*T, error) {
	if len(prefix) < prefixLimit {
		return nil, nil
	}
	found, err := v.query(tx, `rowid IN (SELECT rowid FROM states WHERE subject BETWEEN ?2 AND ?2 || '~') LIMIT 2`, prefix)
	if len(found) > 1 {
		return nil, fmt.Errorf("several ids start with %q; give more of it", prefix)
	}
	return first(found, err)
}

// Placed is where one subject's state is.
type Placed struct {
	Subject string
	Place
}

// Places lists a scope, highest rank first, without decoding its states.
func (v *View[T]) Places(tx *Tx, scope string) (places []Placed, err error) {
	p := Placed{Place: Place{Scope: scope}}
	err = tx.each(func(rows *sql.Rows) error {
		err := rows.Scan(&p.Subject, &p.Name, &p.Rank)
		places = append(places, p)
		return err
	}, `SELECT subject, name, rank FROM states WHERE view = ? AND scope = ? ORDER BY rank DESC`, v.Name, scope)
	return places, err
}

// Names lists every state that has a name, without its rank, from one index
// alone. The view's scopes must be single words, and its names single lines.
func (v *View[T]) Names(tx *Tx) (places []Placed, err error) {
	var all string // one value, since each row of a result costs more than its bytes
	err = tx.row(`SELECT coalesce(group_concat(subject || ' ' || scope || ' ' || name, char(10)), '')
		FROM states WHERE view = ? AND name > ''`, v.Name).Scan(&all)
	places = make([]Placed, 0, strings.Count(all, "\n")+1)
	for line := range strings.Lines(all) {
		subject, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		scope, name, _ := strings.Cut(rest, " ")
		places = append(places, Placed{subject, Place{Scope: scope, Name: name}})
	}
	return places, err
}

// SubjectOf is [View.Named] for a caller that needs only the first subject, or "".
func (v *View[T]) SubjectOf(tx *Tx, name string) (subject string, err error) {
	if name == "" {
		return "", nil
	}
	err = tx.each(func(rows *sql.Rows) error { return rows.Scan(&subject) },
		`SELECT subject FROM states WHERE view = ? AND name = ? ORDER BY rank DESC, subject LIMIT 1`, v.Name, name)
	return subject, err
}

// Having returns the states of two scopes that have a JSON field, and decodes no others.
func (v *View[T]) Having(tx *Tx, field, scope, other string) ([]*T, error) {
	return v.query(tx, `scope IN (?, ?) AND instr(state, ?)`, scope, other, `"`+field+`":`)
}

// AboveWithout is [View.Above] for two scopes, without the states in which a JSON field has a given value.
func (v *View[T]) AboveWithout(tx *Tx, scope, other string, rank int64, field, value string) ([]*T, error) {
	return v.query(tx, `scope IN (?, ?) AND rank > ? AND NOT instr(state, ?)`, scope, other, rank, `"`+field+`":"`+value+`"`)
}

// Contested lists the subjects of a scope that share their name with another, or whose state has a JSON field.
func (v *View[T]) Contested(tx *Tx, scope, field string) (subjects []string, err error) {
	err = tx.each(func(rows *sql.Rows) error {
		subjects = append(subjects, "")
		return rows.Scan(&subjects[len(subjects)-1])
	}, `SELECT min(subject) FROM states WHERE view = ? AND scope = ? GROUP BY name HAVING count(*) > 1 OR max(instr(state, ?))`,
		v.Name, scope, `"`+field+`":`)
	return subjects, err
}

// Every returns the states of all scopes, by scope and then highest rank first.
func (v *View[T]) Every(tx *Tx) ([]*T, error) {
	return v.query(tx, `scope != '' ORDER BY scope, rank DESC`)
}

// Scopes says how many scopes have a state, apart from the one with no name.
func (v *View[T]) Scopes(tx *Tx) (n int, err error) {
	err = tx.row(`SELECT count(DISTINCT scope) FROM states WHERE view = ? AND scope != ''`, v.Name).Scan(&n)
	return n, err
}
