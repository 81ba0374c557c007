package record

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"slices"
)

// advanceViews folds an event that is later than all others into the stored states.
func (tx *Tx) advanceViews(e Event) error {
	for _, view := range tx.store.Views {
		if !view.follows(e.Kind) {
			continue
		}
		old, err := tx.loadState(view, e.Subject)
		if err != nil {
			return err
		}
		next, err := view.fold(old, []Event{e})
		if err != nil {
			return err
		}
		if err := tx.saveState(view, e.Subject, old, next); err != nil {
			return err
		}
	}
	return nil
}

// refold derives a subject's states from its first event on, and calls differs
// for each that is not what the store has.
func (tx *Tx) refold(subject string, differs func(view Projection, subject string, stored, derived stateRow) error) error {
	derived, err := tx.derive(subject)
	if err != nil {
		return err
	}
	stored := map[string]stateRow{}
	err = tx.each(func(rows *sql.Rows) error {
		var view string
		var row stateRow
		err := rows.Scan(&view, &row.Scope, &row.Name, &row.Rank, &row.state)
		stored[view] = row
		return damaged(err)
	}, `SELECT view, scope, name, rank, state FROM states WHERE subject = ?`, subject)
	if err != nil {
		return err
	}
	for i, view := range tx.store.Views {
		if derived[i] == stored[view.name()] {
			continue
		}
		if err := differs(view, subject, stored[view.name()], derived[i]); err != nil {
			return err
		}
	}
	return nil
}

// foldPage is how many of a subject's events are in memory at once.
const foldPage = 256

// derive gives a subject's state in each of the store's views.
func (tx *Tx) derive(subject string) ([]stateRow, error) {
	page := Filter{Subject: subject}
	var times []Time
	err := tx.each(func(rows *sql.Rows) error {
		var kind Kind
		var at Time
		err := rows.Scan(&kind, &at)
		if slices.ContainsFunc(tx.store.Views, func(v Projection) bool { return v.follows(kind) }) {
			if times = append(times, at); !slices.Contains(page.Kinds, kind) {
				page.Kinds = append(page.Kinds, kind)
			}
		}
		return damaged(err)
	}, `SELECT kind, time FROM events WHERE subject = ?`, subject)
	if err != nil {
		return nil, err
	}
	slices.Sort(times)
	states := make([]stateRow, len(tx.store.Views))
	for chunk := range slices.Chunk(times, foldPage) {
		page.After, page.Until = page.Until, chunk[len(chunk)-1]
		events, err := tx.Events(page)
		if err != nil {
			return nil, err
		}
		events = slices.CompactFunc(events, twins)
		for i, view := range tx.store.Views {
			if states[i], err = view.fold(states[i], events); err != nil {
				return nil, err
			}
		}
	}
	return states, nil
}

// twins are an event that a salvage wrote again and its original, which an import or a sync has brought back.
func twins(a, b Event) bool {
	return a.Time == b.Time && a.Kind == b.Kind && a.Author == b.Author && a.Chain == b.Chain && bytes.Equal(a.Body, b.Body)
}

// eachSubject visits every subject that has an event or a state.
func (tx *Tx) eachSubject(visit func(string) error) error {
	// One seek a subject, so that visit may write and nothing is held in memory.
	const next = `SELECT min(subject) FROM (SELECT min(subject) AS subject FROM events WHERE subject > ?1
		UNION ALL SELECT min(subject) FROM states WHERE subject > ?1)`
	for subject := (sql.NullString{}); ; {
		last := subject.String
		if err := tx.row(next, last).Scan(&subject); err != nil || !subject.Valid {
			return err
		}
		if subject.String <= last { // a blob sorts after all text, and would come up for ever
			return fmt.Errorf("%w: a subject is not stored as text", ErrDamaged)
		}
		if err := visit(subject.String); err != nil {
			return err
		}
	}
}

// RebuildViews derives every view anew from the events.
func (tx *Tx) RebuildViews() error {
	if err := tx.exec(`DELETE FROM states WHERE ` + malformedState); err != nil {
		return err
	}
	return tx.eachSubject(func(subject string) error { return tx.refold(subject, tx.saveState) })
}

func (tx *Tx) loadState(view Projection, subject string) (row stateRow, err error) {
	err = tx.row(`SELECT scope, name, rank, state FROM states WHERE subject = ? AND view = ?`, subject, view.name()).
		Scan(&row.Scope, &row.Name, &row.Rank, &row.state)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return row, err
}

func (tx *Tx) saveState(view Projection, subject string, old, next stateRow) (err error) {
	switch {
	case next == old:
	case next.state == "":
		_, err = tx.repeat(`DELETE FROM states WHERE subject = ? AND view = ?`, subject, view.name())
	case old.state != "" && next.Place == old.Place: // spares the indexes' pages
		_, err = tx.repeat(`UPDATE states SET state = ? WHERE subject = ? AND view = ?`, next.state, subject, view.name())
	case old.state != "" && next.Scope == old.Scope && next.Name == old.Name:
		_, err = tx.repeat(`UPDATE states SET rank = ?, state = ? WHERE subject = ? AND view = ?`, next.Rank, next.state, subject, view.name())
	default:
		_, err = tx.repeat(`REPLACE INTO states VALUES (?, ?, ?, ?, ?, ?)`,
			subject, view.name(), next.Scope, next.Name, next.Rank, next.state)
	}
	return err
}
