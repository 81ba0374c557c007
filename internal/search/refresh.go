package search

import (
	"database/sql"
	"errors"
	"io/fs"
	"time"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Refresh brings the index up to date, and makes it anew if it is of no use. It takes no lock on the record.
func Refresh(p *store.Project) error {
	if !p.Record.Exists() {
		return nil
	}
	err := refresh(p, nil)
	if useless(err) {
		if err = Reset(p); err == nil {
			err = refresh(p, nil)
		}
	}
	return err
}

// Follow indexes on another core what a long write commits, until stop is called. [Refresh] then has little left to do.
func Follow(p *store.Project) (stop func()) {
	ending, ended := make(chan struct{}), make(chan struct{})
	goesOn := func() bool {
		select {
		case <-ending:
			return false
		case <-time.After(50 * time.Millisecond):
			return true
		}
	}
	go func() {
		defer close(ended)
		own := *p // a connection serves one goroutine
		own.Record = record.Open(p.Record.Options)
		for goesOn() {
			if own.Record.Exists() {
				_, _ = refresh(&own, goesOn), own.Record.Close() // Refresh meets any failure again
				return
			}
		}
	}()
	return func() { close(ending); <-ended }
}

// Reset removes the index's files. The next search or [Refresh] makes them again.
func Reset(p *store.Project) error { return p.Record.RemoveSidecar(fileName) }

// Behind counts the events that the index has yet to read. It writes nothing.
func Behind(p *store.Project) (events int64, err error) {
	x, err := openIndex(p.Record, false)
	if err == nil {
		defer x.close()
		err = p.Record.Read(func(tx *record.Tx) (err error) { events, err = x.behind(tx); return err })
	}
	if err != nil {
		err = p.Record.Read(func(tx *record.Tx) (err error) { events, err = tx.End(); return err })
	}
	return events, err
}

// outOfReach holds for the failures that a new index would meet as well.
func outOfReach(err error) bool {
	return errors.Is(err, record.ErrReadOnly) || errors.Is(err, record.ErrBusy) || errors.Is(err, record.ErrFull)
}

func useless(err error) bool {
	return errors.Is(err, errStale) || errors.Is(err, errIndex) && !outOfReach(err)
}

// openIndex begins a transaction, so that the progress and the pieces are of one moment.
func openIndex(store *record.Store, write bool) (*index, error) {
	db, err := store.OpenSidecar(fileName, write)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errStale
	} else if err != nil {
		return nil, errors.Join(errIndex, err)
	}
	x := &index{db: db, statements: map[string]*sql.Stmt{}}
	if err := x.begin(write); err != nil {
		x.close()
		return nil, err
	}
	return x, nil
}

func (x *index) begin(write bool) error {
	begin := `PRAGMA cache_size = 16; BEGIN` // a search reads each page once, and fresh memory is slow
	if write {
		begin = `BEGIN IMMEDIATE`
	}
	if err := x.exec(begin); err != nil {
		return err
	}
	switch err := x.load(); {
	case err != nil || x.Version != 0:
		return err
	case write:
		return x.exec(schema)
	}
	return errStale
}

func (x *index) close() {
	for _, statement := range x.statements {
		_ = statement.Close() // it would only repeat the error of its last run
	}
	_ = x.db.Close() // what was not committed is read again next time
}

// mergeAfter is how many new pieces make it worth merging the index into one run, which is quicker to search.
const mergeAfter = 5000

// refresh ends when it has caught up, unless await, which may be nil, reports that more may come.
func refresh(p *store.Project, await func() bool) error {
	x, err := openIndex(p.Record, true)
	if err != nil {
		return err
	}
	defer x.close()
	for before := x.Pieces; ; {
		// The record is read after the file is opened, so no text from before a purge can enter a file from after it.
		var next batch
		err := p.Record.Read(func(tx *record.Tx) (err error) {
			if _, err = x.behind(tx); err == nil {
				next, err = x.next(tx)
			}
			return err
		})
		caughtUp := len(next.events) == 0
		if err == nil && (!caughtUp || x.Version == 0) {
			err = x.extend(p.Features, next)
		}
		// Merging only when the index has doubled keeps the whole cost linear.
		if added := x.Pieces - before; err == nil && caughtUp && await == nil && added >= max(mergeAfter, before) {
			err = x.exec(`INSERT INTO words(words) VALUES ('optimize')`)
		}
		if err == nil {
			err = x.exec(`COMMIT`)
		}
		if err != nil || caughtUp && await == nil {
			return err
		}
		if caughtUp && !await() {
			await = nil
		}
		if err := x.begin(true); err != nil {
			return err
		}
	}
}

// inMemory indexes the events that come after some progress, for a search that cannot write.
func inMemory(tx *record.Tx, features store.Features, after progress) (*index, error) {
	db, err := record.MemorySidecar()
	if err != nil {
		return nil, err
	}
	x := &index{db: db, statements: map[string]*sql.Stmt{}, progress: after}
	if err = x.exec(schema + `; BEGIN`); err == nil {
		_, err = x.behind(tx)
	}
	for err == nil {
		var next batch
		if next, err = x.next(tx); err == nil && len(next.events) == 0 {
			return x, nil
		} else if err == nil {
			err = x.extend(features, next)
		}
	}
	x.close()
	return nil, err
}
