package record

import (
	"database/sql"
	"errors"
)

// Cursor says how much of the record something outside it has read.
// Positions count events in the order of their arrival in this store.
type Cursor struct {
	Position int64
	Hash     string // of the event there
	Purge    int64  // the position of the latest purge at that time
}

// End is the position of the last event.
func (tx *Tx) End() (position int64, err error) {
	err = tx.row(`SELECT coalesce((SELECT pos FROM events ORDER BY pos DESC LIMIT 1), 0)`).Scan(&position)
	return position, err
}

// CursorAt marks a position. It gives the same cursor for as long as what was
// read up to there still stands: a purge or a rollback changes it.
func (tx *Tx) CursorAt(position int64) (Cursor, error) {
	c := Cursor{Position: position}
	err := tx.row(`SELECT hex(hash), (SELECT coalesce(max(+pos), 0) FROM events WHERE subject = ? AND kind = ?)
		FROM events WHERE pos = ?`, RecordSubject, KindPurge, position).Scan(&c.Hash, &c.Purge)
	if errors.Is(err, sql.ErrNoRows) {
		return Cursor{}, nil
	}
	return c, err
}

// After visits the events after a position, in order, for as long as visit asks for more.
func (tx *Tx) After(position int64, visit func(position int64, e Event) (more bool, err error)) error {
	return stopped(tx.eachEvent(func(at int64, e Event) error {
		if more, err := visit(at, e); more || err != nil {
			return err
		}
		return errStop
	}, `FROM events WHERE pos > ? ORDER BY pos`, position))
}

// At returns the event at a position, or one with no kind if there is none.
func (tx *Tx) At(position int64) (Event, error) {
	events, err := tx.events(`WHERE pos = ?`, position)
	if len(events) == 0 {
		return Event{}, err
	}
	return events[0], err
}
