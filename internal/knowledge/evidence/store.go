package evidence

import (
	"errors"
	"time"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

const (
	// small is the most text that goes in with one write.
	small = 128 << 10

	// A hook that has waited for one turn at the lock asks again within the pause.
	turn  = 100 * time.Millisecond
	pause = 30 * time.Millisecond
)

// Writer puts one document on the record, in as many writes as it takes.
type Writer struct {
	*Document
	Project *store.Project
	By      record.Author

	ID    string  // of the source, once a step has run
	State Outcome // empty until it is a source

	cutter   cutter
	complete bool // all passages are in
	copied   bool
}

// Finish runs steps until the document is a source, and lets other writers in between them.
func (w *Writer) Finish(durability record.Durability) error {
	for w.State == "" {
		if w.complete {
			if err := w.copy(); err != nil {
				return err
			}
		}
		if err := w.Project.Record.Write(durability, w.Step); err != nil {
			return err
		}
		if w.State == "" {
			time.Sleep(pause)
		}
	}
	// A repeat puts back a copy that is damaged, or that an import did not bring.
	return w.copy()
}

func (w *Writer) copy() (err error) {
	if !w.copied {
		err = w.keepCopy(w.Project.Place)
		w.copied = err == nil
	}
	return err
}

// Step does one turn's work. It reads from the record where it stands, so two processes can share a file.
func (w *Writer) Step(tx *record.Tx) error {
	if err := w.reuse(tx); err != nil || w.State != "" {
		return err
	}
	stored, err := w.resume(tx)
	if err != nil {
		return err
	}
	author := record.Observed // the words are the file's, whoever asked
	if w.Output {
		author = record.Agent
	}
	large, start := w.length > small, time.Now()
	for !w.cutter.done(w.Document) {
		if large && time.Since(start) > turn {
			return nil
		}
		if len(w.cutter.ready) == 0 {
			if err := w.cutter.fill(w.Document); err != nil {
				return err
			}
		}
		p := w.cutter.ready[0]
		if w.cutter.ready = w.cutter.ready[1:]; p.End <= stored {
			continue
		}
		p.Text = p.Text[max(len(p.Text)-(p.End-stored), 0):] // another version may have begun it, and cut elsewhere
		if _, err := tx.Append(record.Draft{Kind: KindPassage, Author: author, Subject: w.ID, Body: p}); err != nil {
			return err
		}
	}
	w.complete = true
	if large && !w.copied {
		return nil // its copy is written without the lock
	}
	if err := w.copy(); err != nil {
		return err
	}
	return w.add(tx)
}

func (w *Writer) add(tx *record.Tx) error {
	earlier, err := View.Count(tx, w.Path)
	if err != nil {
		return err
	}
	w.State = Added
	if earlier > 0 {
		w.State = Updated
	}
	_, err = tx.Append(record.Draft{Kind: KindAdd, Author: w.By, Subject: w.ID, Body: w.File})
	return err
}

// reuse finds a source that has these bytes already: this file as it is or once was, or under another name.
func (w *Writer) reuse(tx *record.Tx) error {
	twins, err := View.Select(tx, record.Named(w.Digest))
	if err != nil || len(twins) == 0 {
		return err
	}
	for _, s := range twins {
		if s.Path != w.Path {
			continue
		}
		w.ID = s.ID
		if latest, err := isLatest(tx, s); err != nil || latest && (s.Output || !w.Output) {
			w.File, w.State = s.File, Unchanged
			return err
		}
		w.Output = w.Output || s.Output
		return w.add(tx)
	}
	if versions, err := View.Count(tx, w.Path); err != nil || versions > 0 || w.Output || w.ID != "" {
		return err
	}
	for _, s := range twins {
		latest, err := isLatest(tx, s)
		switch {
		case err != nil:
			return err
		case latest && s.Stale(w.Project.Place) == Gone: // it was moved
			w.ID, w.Output = s.ID, s.Output
			return w.add(tx)
		case latest:
			w.ID, w.File, w.State = s.ID, s.File, Duplicate
			return nil
		}
	}
	return nil
}

func isLatest(tx *record.Tx, s *Source) (bool, error) {
	latest, err := View.In(tx, s.Path, 1)
	return len(latest) > 0 && latest[0].ID == s.ID, err
}

// resume gives the source its id, and returns how many bytes of its text the record has.
func (w *Writer) resume(tx *record.Tx) (int, error) {
	begun, err := Unfinished.Find(tx, w.Path, w.Digest)
	switch {
	case err != nil:
		return 0, err
	case begun == nil && w.ID != "":
		return 0, errors.New("it was purged while it was read")
	case begun == nil:
		w.ID = record.NewSubject('d')
		if w.length > small {
			_, err = tx.Append(record.Draft{Kind: KindBegin, Author: w.By, Subject: w.ID, Body: w.File})
		}
		return 0, err
	}
	w.ID, w.Output = begun.ID, w.Output || begun.Output
	events, err := tx.Events(record.Filter{Subject: w.ID, Kinds: []record.Kind{KindPassage}, Newest: 1})
	var last Passage
	if len(events) > 0 {
		err = events[0].Decode(&last)
	}
	return last.End, err
}
