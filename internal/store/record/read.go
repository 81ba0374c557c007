package record

import (
	"database/sql"
	"errors"
	"strings"
)

// errStop ends a scan early.
var errStop = errors.New("stop")

func stopped(err error) error {
	if errors.Is(err, errStop) {
		return nil
	}
	return err
}

// Filter chooses events. Its zero value chooses all.
type Filter struct {
	Subject string
	Kinds   []Kind
	After   Time
	Until   Time // inclusive
	Newest  int  // keep only so many, from the end
	Oldest  int  // or so many from the start, of a subject
}

func (f Filter) clause() (string, []any) {
	where, args := []string{"time > ?"}, []any{f.After}
	if f.Subject != "" {
		where, args = append(where, "subject = ?"), append(args, f.Subject)
	}
	if f.Until != 0 {
		where, args = append(where, "time <= ?"), append(args, f.Until)
	}
	if len(f.Kinds) > 0 {
		list, kinds := oneOf(f.Kinds)
		where, args = append(where, "kind IN "+list), append(args, kinds...)
	}
	clause := "WHERE " + strings.Join(where, " AND ")
	switch { // a bare ? as the limit would have SQLite compile the query again for each value
	case f.Oldest > 0:
		return clause + " ORDER BY time LIMIT 0+?", append(args, f.Oldest)
	case f.Newest == 0:
		return clause, args
	case f.Subject == "": // no index has time alone, and arrival order is close to it
		return clause + " ORDER BY pos DESC LIMIT 0+?", append(args, f.Newest)
	}
	return clause + " ORDER BY time DESC LIMIT 0+?", append(args, f.Newest)
}

// Events returns the chosen events, oldest first. With a subject it reads an
// index; without one it may read the whole record.
func (tx *Tx) Events(f Filter) ([]Event, error) {
	clause, args := f.clause()
	events, err := tx.events(clause, args...)
	Sort(events)
	return events, err
}

func (tx *Tx) events(clause string, args ...any) (events []Event, err error) {
	err = tx.eachEvent(func(_ int64, e Event) error {
		events = append(events, e)
		return nil
	}, `FROM events `+clause, args...)
	return events, err
}

// eachEvent is scan without the seals, which only verification needs.
func (tx *Tx) eachEvent(visit func(position int64, e Event) error, from string, args ...any) error {
	if err := tx.loadChains(); err != nil {
		return err
	}
	var e Event
	var position, chain int64
	columns := []any{&position, &chain, &e.Seq, (*int64)(&e.Time), (*string)(&e.Kind), (*string)(&e.Author), &e.Subject, &e.Body}
	return tx.each(func(rows *sql.Rows) error {
		if err := rows.Scan(columns...); err != nil {
			return damaged(err)
		}
		e.ChainID = tx.chainOf(chain)
		return visit(position, e)
	}, `SELECT pos, chain, seq, time, kind, author, subject, body `+from, args...)
}

// Event returns the event at ref, if the record has it.
func (tx *Tx) Event(ref Ref) (e Event, found bool, err error) {
	if err := tx.loadChains(); err != nil {
		return e, false, err
	}
	events, err := tx.events(`WHERE chain = ? AND seq = ?`, tx.chain(ref.ChainID).id, ref.Seq)
	if len(events) == 0 {
		return e, false, err
	}
	return events[0], true, err
}

// Walk visits every event in the order of arrival, which keeps each chain in order.
func (tx *Tx) Walk(visit func(Sealed) error) error {
	last := map[ChainID]Hash{}
	return tx.scan(func(s Sealed) error {
		s.Prev, last[s.ChainID] = last[s.ChainID], s.Hash
		return visit(s)
	}, `ORDER BY pos`)
}

// Stretch visits the events of one chain after a sequence number, up to and with last. It leaves Prev empty.
func (tx *Tx) Stretch(after int64, last Ref, visit func(Sealed) error) error {
	if err := tx.loadChains(); err != nil {
		return err
	}
	return tx.scan(visit, `WHERE chain = ? AND seq > ? AND seq <= ? ORDER BY seq`, tx.chain(last.ChainID).id, after, last.Seq)
}

// scan leaves Prev empty: it is the hash of the row before, and not stored twice.
func (tx *Tx) scan(visit func(Sealed) error, clause string, args ...any) error {
	if err := tx.loadChains(); err != nil {
		return err
	}
	return tx.each(func(rows *sql.Rows) error {
		var s Sealed
		var chain int64
		var digest, hash sql.RawBytes
		if err := rows.Scan(&chain, &s.Seq, &s.Time, &s.Kind, &s.Author, &s.Subject, &digest, &hash, &s.Salt, &s.Body); err != nil {
			return damaged(err)
		}
		s.ChainID, s.Digest, s.Hash = tx.chainOf(chain), HashOf(digest), HashOf(hash)
		return visit(s)
	}, `SELECT chain, seq, time, kind, author, subject, digest, hash, salt, body FROM events `+clause, args...)
}

// Count says how many events a filter chooses. With a subject it reads only an index.
func (tx *Tx) Count(f Filter) (n int, err error) {
	clause, args := f.clause()
	err = tx.row(`SELECT count(*) FROM (SELECT 1 FROM events `+clause+`)`, args...).Scan(&n)
	return n, err
}
