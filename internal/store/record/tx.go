package record

import (
	"context"
	"database/sql"
)

// Tx is one snapshot of the record, or one write to it.
type Tx struct {
	store      *Store
	conn       *connection
	chains     []*chainRow // nil until first needed
	witness    *witness    // nil until the first new event
	writer     string      // the origin that appends; empty until the first append
	erased     int64       // bodies
	pins       map[string]Pin
	behind     []lag
	changes    Changes
	unfollowed []Event
	steps      map[step][2]string // the states before and after each of those, until a subject is folded again
	rehearsal  bool               // what it writes stays in memory
	alone      bool
}

func (tx *Tx) exec(query string, args ...any) error { return tx.conn.exec(query, args...) }

func (tx *Tx) row(query string, args ...any) *sql.Row {
	if statement, err := tx.conn.prepared(query); err == nil {
		return statement.QueryRowContext(context.Background(), args...)
	}
	return tx.conn.conn.QueryRowContext(context.Background(), query, args...) // only this can put the error in a Row
}

// repeat is exec for a statement that a bulk write runs many times.
func (tx *Tx) repeat(query string, args ...any) (sql.Result, error) {
	statement, err := tx.conn.prepared(query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(context.Background(), args...)
}

// each calls scan for every row of a query.
func (tx *Tx) each(scan func(*sql.Rows) error, query string, args ...any) error {
	statement, err := tx.conn.prepared(query)
	if err != nil {
		return err
	}
	// While its rows are read, the same query needs a statement of its own.
	delete(tx.conn.statements, query)
	defer func() {
		if nested := tx.conn.statements[query]; nested != nil {
			_ = nested.Close() // its own run has reported any error
		}
		tx.conn.statements[query] = statement
	}()
	rows, err := statement.QueryContext(context.Background(), args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // rows.Err has the same error
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// FirstReplay reports whether the spooled write with this id has yet to be
// applied, and notes that it now is, so that a crash cannot apply it twice.
func (tx *Tx) FirstReplay(id string) (first bool, err error) {
	if tx.rehearsal {
		err = tx.row(`SELECT NOT EXISTS (SELECT 1 FROM replays WHERE id = ?)`, id).Scan(&first)
		return first, err
	}
	result, err := tx.repeat(`INSERT OR IGNORE INTO replays VALUES (?)`, id)
	if err != nil {
		return false, err
	}
	inserted, err := result.RowsAffected()
	return inserted == 1, err
}
