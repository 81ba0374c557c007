package record

import (
	"bytes"
	"database/sql"
	"errors"
	"slices"
)

// advanceViews folds an event that is later than all others into the stored states.
func (tx *Tx) advanceViews(e Event) error {
	for _, view := range tx.store.Views {
		if !slices.Contains(view.follows(), e.Kind) {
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
		if tx.follows(e.Kind) {
			tx.noteStep(step{view.name(), e.Ref}, old.state, next.state)
		}
		tx.Note(Change{view.name(), e.Subject, old.Place, next.Place})
	}
	return nil
}

// followed spells the condition for the events that some views follow.
func followed(views []Projection) (where string, args []any) {
	var kinds []Kind
	for _, view := range views {
		kinds = append(kinds, view.follows()...)
	}
	list, args := oneOf(kinds)
	return `+kind IN ` + list, args // with the plus, SQLite does not seek each kind
}

// foldPage is about how many of a subject's events are in memory at once.
const foldPage = 256

// derive folds the stored events that a condition chooses, and gives each of their subjects its state in each of the views.
func (tx *Tx) derive(views []Projection, visit func(subject string, states []stateRow) error, where string, args ...any) error {
	var page []Event
	states := make([]stateRow, len(views))
	foldUpTo := func(next Event) (err error) {
		Sort(page)
		subject, events := page[0].Subject, slices.CompactFunc(page, twins)
		for i := 0; i < len(views) && err == nil; i++ {
			states[i], err = views[i].fold(states[i], events)
		}
		if page = nil; err == nil && next.Subject != subject {
			err = visit(subject, states)
			clear(states)
		}
		return err
	}
	// The index is put in order first, so that no body waits in a sorter.
	err := tx.eachEvent(func(_ int64, e Event) (err error) {
		if n := len(page); n > 0 && (e.Subject != page[0].Subject || n >= foldPage && e.Time != page[n-1].Time) {
			err = foldUpTo(e)
		}
		page = append(page, e)
		return err
	}, `FROM (SELECT pos FROM main.events WHERE `+where+` ORDER BY subject, time LIMIT -1) CROSS JOIN main.events USING (pos)`, args...)
	if err != nil || len(page) == 0 {
		return err
	}
	return foldUpTo(Event{})
}

// twins are an event that a salvage wrote again and its original, which an import or a sync has brought back.
func twins(a, b Event) bool {
	return a.Time == b.Time && a.Kind == b.Kind && a.Author == b.Author && a.Chain == b.Chain && bytes.Equal(a.Body, b.Body)
}

// refold derives a subject's states again from its first event on.
func (tx *Tx) refold(subject string) error {
	tx.changes.All, tx.steps = true, nil
	if _, err := tx.repeat(`DELETE FROM states WHERE subject = ?`, subject); err != nil {
		return err
	}
	where, args := followed(tx.store.Views)
	return tx.fill(tx.store.Views, where+` AND subject = ?`, append(args, subject)...)
}

// refoldIn is refold in some views, for the subjects that a condition chooses.
func (tx *Tx) refoldIn(views []Projection, subjects string, args ...any) error {
	for _, view := range views {
		if err := tx.exec(`DELETE FROM states WHERE `+subjects+` AND +view = ?`, append(slices.Clone(args), view.name())...); err != nil {
			return err
		}
	}
	where, kinds := followed(views)
	return tx.fill(views, where+` AND `+subjects, append(kinds, args...)...)
}

// fill stores states where there are none.
func (tx *Tx) fill(views []Projection, where string, args ...any) error {
	return tx.derive(views, func(subject string, states []stateRow) (err error) {
		for i := 0; i < len(views) && err == nil; i++ {
			err = tx.saveState(views[i], subject, stateRow{}, states[i])
		}
		return err
	}, where, args...)
}

// RebuildViews derives every view anew from the events.
func (tx *Tx) RebuildViews() error {
	if err := tx.exec(`DELETE FROM states`); err != nil {
		return err
	}
	tx.behind = nil
	return tx.rebuild(tx.store.Views)
}

// rebuild derives some views anew. It reads only the events that they follow.
func (tx *Tx) rebuild(views []Projection) error {
	tx.changes.All, tx.steps = true, nil
	for _, view := range views {
		if err := tx.dropView(view.name()); err != nil {
			return err
		}
		if _, err := tx.repeat(`INSERT INTO views VALUES (?, ?, NULL)`, view.name(), view.version()); err != nil {
			return err
		}
	}
	where, args := followed(views)
	return tx.fill(views, where, args...)
}

func (tx *Tx) dropView(name string) error {
	return tx.exec(`DELETE FROM states WHERE view = ?1; DELETE FROM views WHERE name = ?1`, name)
}

func (tx *Tx) subjectsWithStates() (subjects []string, err error) {
	err = tx.each(func(rows *sql.Rows) error {
		subjects = append(subjects, "")
		return damaged(rows.Scan(&subjects[len(subjects)-1]))
	}, `SELECT DISTINCT subject FROM states ORDER BY subject`)
	return subjects, err
}

func (tx *Tx) loadState(view Projection, subject string) (row stateRow, err error) {
	err = tx.row(`SELECT `+placeColumns+`, state, version FROM states WHERE subject = ? AND view = ?`, subject, view.name()).
		Scan(append(row.columns(), &row.state, &row.version)...)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return row, err
}

func (tx *Tx) saveState(view Projection, subject string, old, next stateRow) (err error) {
	switch {
	case next == old:
	case old.state != "" && next.Place == old.Place: // spares the indexes' pages
		_, err = tx.repeat(`UPDATE states SET state = ? WHERE subject = ? AND view = ?`, next.state, subject, view.name())
	default:
		_, err = tx.repeat(`REPLACE INTO states(subject, view, `+placeColumns+`, state, version) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			subject, view.name(), next.Scope, next.Name, next.Rank, next.Via, int64(next.Flags), next.state, next.version)
	}
	return err
}
