package review

import (
	"cmp"
	"errors"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Undo takes back a person's latest decision as a whole. Its preview has a diff only if an instruction file would change.
// That may have been on a personal rule.
func Undo(p *store.Project) store.Operation {
	here, personal := latest(p), &statement.Reversal{Decision: &statement.Decision{}}
	if p.HasPersonal() {
		personal = latest(p.Personal())
	}
	if personal.Until > here.Until {
		return undo(p.Personal())
	}
	op := undo(p)
	if here.MovedOut() && personal.Words == here.Words {
		op.After = func(*store.Receipt) error {
			other := undo(p.Personal())
			out, err := other.Preview(p.Personal())
			if err == nil {
				_, err = other.Confirm(p.Personal(), out.OperationID)
			}
			return err
		}
	}
	return op
}

// LastDecided is the time of the latest decision that stands, here or on a personal rule.
func LastDecided(p *store.Project) record.Time {
	if p.HasPersonal() {
		return max(latest(p).Until, latest(p.Personal()).Until)
	}
	return latest(p).Until
}

func latest(p *store.Project) (r *statement.Reversal) {
	_ = p.Record.Read(func(tx *record.Tx) (err error) { // the operation meets the same failure
		r, err = statement.Latest(tx)
		return err
	})
	return cmp.Or(r, &statement.Reversal{Decision: &statement.Decision{}})
}

func undo(p *store.Project) store.Operation {
	return store.Operation{Name: "undo", On: p, Author: record.User, Plan: func(tx *record.Tx) (*store.Plan, error) {
		r, err := statement.Latest(tx)
		if err != nil {
			return nil, err
		} else if r == nil {
			return nil, errors.New("there is no decision to take back")
		}
		edits := fileEdits{Preview: store.Preview{Summary: "Take back your latest decision.", Changes: r.Changes}}
		done := "Took back your latest decision."
		if r.Blocked != "" {
			done = "Your latest decision cannot be taken back: " + r.Blocked + ". The next undo takes back the one before it."
			edits.Preview, r.Files = store.Preview{Summary: done}, nil
		}
		for _, file := range r.Files {
			if err := edits.putBack(tx, p.Place, file); err != nil {
				return nil, err
			}
		}
		apply := func(tx *record.Tx, receipt *store.Receipt) error {
			receipt.Items = r.Subjects
			if receipt.Summary = done; r.Blocked != "" { // a receipt is for ever, and a key may be purged
				receipt.Summary = "Passed over a decision that can no longer be taken back."
			}
			if err := r.Apply(tx); err != nil {
				return err
			}
			return edits.commit()
		}
		return &store.Plan{Preview: edits.Preview, State: append(edits.state, r.ID), Apply: apply}, nil
	}}
}

// putBack adds the edits that give the files the line that they had.
func (f *fileEdits) putBack(tx *record.Tx, place store.Place, c statement.Replacement) error {
	was, placed := c.Was.Placed()
	if !placed {
		return f.takeOut(tx, place, c.Now)
	}
	now, _ := c.Now.Placed()
	line, _ := dream.RuleLine(c.Was.Written()) // both were checked when they were written
	old, _ := dream.RuleLine(c.Now.Written())
	for _, file := range was.Files {
		change, err := f.changes.AddRule(place.Absolute(file.Path), line, old)
		if err != nil {
			return err
		}
		f.add(place, "restore", line, change)
	}
	for _, file := range now.Files {
		if slices.ContainsFunc(was.Files, func(had candidate.File) bool { return had.Path == file.Path }) {
			continue
		}
		change, err := f.changes.RemoveRule(place.Absolute(file.Path), file.Created, old)
		if err != nil {
			return err
		}
		f.add(place, "remove", old, change)
	}
	return nil
}
