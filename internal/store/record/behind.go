package record

import (
	"database/sql"
	"slices"
	"time"
)

// A view whose version has changed is behind. Its old states stay, as an index: each is folded again when a
// query chooses it, so that a hook answers at once on a store of any size. The rest follow a slice at a time.

// lag is a view that is behind.
type lag struct {
	Projection
	upto    string // the last subject that a slice has reached
	unnoted bool   // the store still has it under its old version
}

// sliceEvents is about how many events are folded again under one lock.
const sliceEvents = 1000

// lastSubject sorts after every subject.
const lastSubject = "\U0010FFFF"

// compareViews sets tx.behind. It lists the views that the store lacks, and those in it that this program does not know.
func (tx *Tx) compareViews() (missing []Projection, unknown []string, err error) {
	missing, tx.behind = slices.Clone(tx.store.Views), nil
	err = tx.each(func(rows *sql.Rows) error {
		var name string
		var version int
		var upto sql.NullString
		err := rows.Scan(&name, &version, &upto)
		i := slices.IndexFunc(missing, func(v Projection) bool { return v.name() == name })
		switch {
		case i < 0:
			unknown = append(unknown, name)
			return damaged(err)
		case missing[i].version() != version:
			tx.behind = append(tx.behind, lag{Projection: missing[i], unnoted: true})
		case upto.Valid:
			tx.behind = append(tx.behind, lag{Projection: missing[i], upto: upto.String})
		}
		missing = slices.Delete(missing, i, i+1)
		return damaged(err)
	}, `SELECT name, version, upto FROM views`)
	tx.store.behind = len(tx.behind) > 0
	return missing, unknown, err
}

// renewViews comes before each write. An unknown view goes, since this write would leave it behind.
func (tx *Tx) renewViews() error {
	missing, unknown, err := tx.compareViews()
	for i := 0; i < len(unknown) && err == nil; i++ {
		err = tx.dropView(unknown[i])
	}
	if err == nil && len(missing) > 0 { // there is nothing to find their subjects by
		err = tx.rebuild(missing)
	}
	if err != nil || !slices.ContainsFunc(tx.behind, func(l lag) bool { return l.unnoted }) {
		return err
	}
	tx.changes.All = true
	if end, err := tx.End(); err != nil {
		return err
	} else if end <= sliceEvents {
		return tx.catchUp()
	}
	return tx.noteLag()
}

func (tx *Tx) noteLag() error {
	for _, l := range tx.behind {
		if _, err := tx.repeat(`REPLACE INTO views VALUES (?, ?, nullif(?, ?))`, l.name(), l.version(), l.upto, lastSubject); err != nil {
			return err
		}
	}
	return nil
}

// catchUp folds the next slice of subjects again, in each view that is behind.
func (tx *Tx) catchUp() error {
	from, to := lastSubject, ""
	var views []Projection
	for _, l := range tx.behind {
		from, views = min(from, l.upto), append(views, l.Projection)
	}
	err := tx.row(`SELECT coalesce((SELECT subject FROM main.events WHERE subject > ? ORDER BY subject LIMIT 1 OFFSET ?), ?)`,
		from, sliceEvents, lastSubject).Scan(&to)
	if err == nil {
		err = tx.refoldIn(views, `subject > ? AND subject <= ?`, from, to)
	}
	if err != nil {
		return err
	}
	for i := range tx.behind {
		tx.behind[i].upto = to
	}
	if err = tx.noteLag(); to == lastSubject {
		tx.behind, tx.store.behind = nil, false
	}
	return err
}

// CatchUp spends about so long on the views that this process has found to be behind. It waits for no lock.
// Only a hook needs it: without a deadline, they catch up wholly before the first read or write.
func (s *Store) CatchUp(span time.Duration) {
	for end := time.Now().Add(span); s.behind && time.Now().Before(end); {
		if s.TryWrite(func(tx *Tx) error {
			if len(tx.behind) == 0 {
				return nil
			}
			return tx.catchUp()
		}) != nil {
			return // the next hook goes on
		}
	}
}

// freshen folds again those old states of a view that a query could choose.
func (tx *Tx) freshen(name string, q Query) error {
	i := slices.IndexFunc(tx.behind, func(l lag) bool { return l.name() == name })
	if i < 0 {
		return nil
	}
	view := tx.behind[i].Projection
	query, args := q.widened().sql(name, `subject, version, rank`)
	for { // a state that moves away makes room for another within the limit
		var old []string
		err := tx.each(func(rows *sql.Rows) error {
			var subject string
			var version int
			err := rows.Scan(&subject, &version, new(int64))
			if version != view.version() {
				old = append(old, subject)
			}
			return damaged(err)
		}, query, args...)
		if err != nil || len(old) == 0 {
			return err
		}
		for some := range slices.Chunk(old, foldPage) {
			list, subjects := oneOf(some)
			if err := tx.refoldIn([]Projection{view}, `subject IN `+list, subjects...); err != nil {
				return err
			}
		}
	}
}
