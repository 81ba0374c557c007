package record

import (
	"database/sql"
	"errors"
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
	events, err := tx.Events(Filter{Subject: subject})
	if err != nil {
		return err
	}
	stored := map[string]stateRow{}
	err = tx.each(func(rows *sql.Rows) error {
		var view string
		var row stateRow
		err := rows.Scan(&view, &row.Scope, &row.Name, &row.Rank, &row.state)
		stored[view] = row
		return err
	}, `SELECT view, scope, name, rank, state FROM states WHERE subject = ?`, subject)
	if err != nil {
		return err
	}
	for _, view := range tx.store.Views {
		derived, err := view.fold(stateRow{}, events)
		if err == nil && derived != stored[view.name()] {
			err = differs(view, subject, stored[view.name()], derived)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachSubject visits every subject that has an event or a state.
func (tx *Tx) eachSubject(visit func(string) error) error {
	// One seek a subject, so that visit may write and nothing is held in memory.
	const next = `SELECT min(subject) FROM (SELECT min(subject) AS subject FROM events WHERE subject > ?1
		UNION ALL SELECT min(subject) FROM states WHERE subject > ?1)`
	for subject := (sql.NullString{}); ; {
		if err := tx.row(next, subject.String).Scan(&subject); err != nil || !subject.Valid {
			return err
		}
		if err := visit(subject.String); err != nil {
			return err
		}
	}
}

// RebuildViews derives every view anew from the events.
func (tx *Tx) RebuildViews() error {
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
	default:
		_, err = tx.repeat(`REPLACE INTO states VALUES (?, ?, ?, ?, ?, ?)`,
			subject, view.name(), next.Scope, next.Name, next.Rank, next.state)
	}
	return err
}
