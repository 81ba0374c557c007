package cli

import (
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

func (w *walk) noteStep() { w.steps = append(w.steps, step{w.at, w.done}) }

// decideRest takes the candidate on show and the pending ones after it, as one decision.
func (w *walk) decideRest(ref string, decision candidate.State, count *int) (settled bool, err error) {
	var refs []string
	for _, c := range w.queue[w.at:] {
		if d, err := review.Get(w.p, c.Ref()); err == nil && (d.State == candidate.Pending || c.Ref() == ref && d.State != decision) {
			refs = append(refs, c.Ref())
			w.out.line("  %s", prose.Line(c.Text, 100))
		}
	}
	if yes, err := w.keys.agrees(fmt.Sprintf("Mark %s as %s?", prose.Count(len(refs), "rule"), decision)); !yes || len(refs) == 0 {
		return false, err
	}
	decided, err := review.Decide(w.p, refs, decision, review.Verdict{})
	if err != nil {
		return false, err
	}
	*count, w.at = *count+len(refs), len(w.queue)
	w.printElsewhere(decided.Elsewhere)
	if decision == candidate.Accepted {
		err = w.promote(review.PlacesFor(decided.Candidates...), refs...)
	}
	w.nameUndo()
	return true, err
}

// undo takes back the latest step of this walk, and returns to its candidate.
func (w *walk) undo() (settled bool, err error) {
	if len(w.steps) == 0 {
		w.out.line("Nothing was decided here yet. `holdfast undo` takes back an earlier decision.")
		return false, nil
	}
	if applied, err := w.apply(review.Undo(w.p)); !applied {
		return false, err
	}
	last := w.steps[len(w.steps)-1]
	w.steps, w.at, w.done = w.steps[:len(w.steps)-1], last.at-1, last.done
	now, err := review.List(w.p, 0, review.Open...)
	for i, c := range w.queue { // words that come back have a new version
		if at := slices.IndexFunc(now.Candidates, func(other candidate.Listed) bool { return other.ID == c.ID }); at >= 0 {
			w.queue[i] = now.Candidates[at]
		}
	}
	return true, err
}

// takeOut offers to remove a statement that has ended from the instruction files.
func (w *walk) takeOut(c candidate.Listed) error {
	if !slices.ContainsFunc(c.Promotions, func(done candidate.Promotion) bool { return done.To == review.ToInstructions }) {
		return nil
	}
	applied, err := w.apply(review.Demote(w.p, c.Ref()))
	if applied {
		w.noteStep()
	}
	return err
}

// apply asks first only if a file would change.
func (w *walk) apply(op store.Operation) (applied bool, err error) {
	out, err := op.Preview(w.p)
	if err != nil {
		return false, err
	}
	if w.printPreview(out); out.Diff != "" {
		if yes, err := w.keys.agrees("Apply this?"); !yes {
			return false, err
		}
	}
	_, err = op.Confirm(w.p, out.OperationID)
	return err == nil, err
}
