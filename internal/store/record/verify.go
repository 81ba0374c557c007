package record

import (
	"database/sql"
	"errors"
)

// Verify checks the storage, every chain, every view, and the head that is
// kept outside. A head that is given must be one that the record has had.
// Damage is a finding, not an error.
func (s *Store) Verify(head string) (Report, error) {
	c := newChecker(head)
	// Before the snapshot: a writer may raise the witness past it at any time.
	w, dir, err := s.readWitness()
	if errors.Is(err, errWitnessUnreadable) {
		c.fail(Unreadable, "", "%v", err)
	} else if err != nil {
		return Report{}, err
	}
	err = s.Read(func(tx *Tx) error { return tx.verify(c, w) })
	if errors.Is(err, ErrDamaged) {
		c.fail(Unreadable, "", "%v", err)
	} else if err != nil {
		return Report{}, err
	}
	if (dir != s.StateDir || len(w.Tips) == 0) && c.report.Events > 0 {
		c.report.Notes = append(c.report.Notes,
			"No head is kept outside the store for this path yet, so a cut tail or an old copy would pass.")
	}
	c.report.Notes = append(c.report.Notes, "It cannot detect the loss of hook events after the last prompt, "+
		"or a rewrite by someone who can also change the head kept outside; against that, note a head and pass it to --head.")
	return c.finish(), nil
}

func (tx *Tx) verify(c *checker, w *witness) error {
	if err := tx.verifyChains(c, w); err != nil {
		return err
	}
	if err := tx.verifyStorage(c); err != nil {
		return err
	}
	return tx.verifyViews(c)
}

// verifyViews compares the stored states with those that the events give.
func (tx *Tx) verifyViews(c *checker) error {
	views, compared := tx.store.Views, map[string]bool{}
	compare := func(subject string, derived []stateRow) error {
		stored := map[string]stateRow{}
		err := tx.each(func(rows *sql.Rows) error {
			var view string
			var row stateRow
			err := rows.Scan(append(row.columns(), &row.state, &row.version, &view)...)
			stored[view] = row
			return damaged(err)
		}, `SELECT `+placeColumns+`, state, version, view FROM states WHERE subject = ?`, subject)
		for i, view := range views {
			if err == nil && derived[i] != stored[view.name()] {
				c.fail(StaleView, "", "the %s view of %s is not what its events give; `holdfast doctor --rebuild` derives it anew",
					view.name(), subject)
			}
		}
		compared[subject] = true
		return err
	}
	where, args := followed(views)
	if err := tx.derive(views, compare, where, args...); err != nil {
		return err
	}
	subjects, err := tx.subjectsWithStates()
	for _, subject := range subjects {
		if err == nil && !compared[subject] {
			err = compare(subject, make([]stateRow, len(views)))
		}
	}
	return err
}

func (tx *Tx) verifyChains(c *checker, w *witness) error {
	if err := tx.Walk(func(s Sealed) error { c.add(s); return nil }); err != nil {
		return err
	}
	tips, err := tx.Tips()
	if err != nil {
		return err
	}
	c.expectTips(tips)
	for _, chain := range tx.chains {
		if chain.Seq < 1 || chain != tx.chain(chain.ChainID) {
			c.fail(Edited, chain.ID(), "its chain is stored twice, or with no events")
		} else if chain.Tip == c.tips[chain.ChainID] && chain.time != c.times[chain.ChainID] {
			c.fail(Edited, chain.ID(), "the clock that is stored for its chain was edited")
		}
	}
	if c.awaited, err = tx.awaited(w); err != nil {
		return err
	} else if len(c.awaited) > 0 {
		c.report.Notes = append(c.report.Notes, "The record is not complete: "+ErrUnfinished.Error()+".")
	}
	lost, err := tx.lost(w, func(Tip) bool { return true })
	if err != nil {
		return err
	}
	for _, tip := range lost {
		c.fail(Cut, tip.ID(), "it reached the disk, but the store no longer has it: the tail was cut, or the store was "+
			"deleted or replaced by an older copy. After a deliberate restore, run `holdfast verify --accept-head`")
	}
	return nil
}

// A blob reads like the text of the same bytes, but no lookup finds it. Each blob sorts at or after the empty one.
const (
	malformedEvent = `max(kind, subject) >= x''`
	malformedState = `max(subject, view, scope, name, via) >= x'' OR subject = '' OR typeof(rank) != 'integer' OR typeof(flags) != 'integer'`
)

// verifyStorage finds what the chains cannot show, such as an index that hides a row.
func (tx *Tx) verifyStorage(c *checker) error {
	var events, states bool
	err := tx.row(`SELECT EXISTS (SELECT 1 FROM events WHERE `+malformedEvent+`),
		EXISTS (SELECT 1 FROM states WHERE `+malformedState+`)`).Scan(&events, &states)
	if err != nil {
		return err
	}
	if events {
		c.fail(Edited, "", "an event's kind or subject is not stored as text")
	}
	if states {
		c.fail(StaleView, "", "a view has a malformed row; `holdfast doctor --rebuild` derives it anew")
	}
	return tx.each(func(rows *sql.Rows) error {
		var finding string
		err := rows.Scan(&finding)
		if err == nil && finding != "ok" {
			c.fail(Unreadable, "", "SQLite reports: %s", finding)
		}
		return err
	}, `PRAGMA integrity_check(10)`)
}
