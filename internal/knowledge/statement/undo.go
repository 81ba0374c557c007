package statement

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The kinds of event whose subject is a decision. They are private, and hold no words.
const (
	KindDecide record.Kind = "decision.make"
	KindUndo   record.Kind = "decision.undo"
)

// Decision is the body of [KindDecide]: all that one step of a person's changed, between two times.
type Decision struct {
	ID       string      `json:"id,omitempty"`
	After    record.Time `json:"after"`
	Until    record.Time `json:"until"`
	Subjects []string    `json:"subjects"`
	Undone   bool        `json:"undone,omitempty"`
}

const standingScope = "standing"

// View keeps the decisions that stand, the latest first.
var View = &record.View[Decision]{
	Name: "decision", Kinds: []record.Kind{KindDecide, KindUndo},
	Fold: func(d *Decision, e record.Event) error {
		d.ID, d.Undone = e.Subject, e.Kind == KindUndo
		return e.Decode(d)
	},
	Place: func(d *Decision) record.Place {
		if d.Undone {
			return record.Place{}
		}
		return record.Place{Scope: standingScope, Rank: int64(d.Until)}
	},
}

// decides tells a person's step from what capture, an agent or a purge writes.
func decides(e record.Event) bool {
	var body struct {
		Captured bool
		Reason   string
		Reviewer string
		Session  string
		store.Truce
	}
	if e.Author != record.User || e.Decode(&body) != nil {
		return false
	}
	switch e.Kind {
	case memory.KindWrite:
		return !body.Captured || body.Session == ""
	case memory.KindRetire:
		return body.Reason == string(memory.Forgotten) || body.Reason == string(memory.Widened)
	case candidate.KindReview:
		return body.Reviewer != ""
	case memory.KindChoose, facts.KindChoose:
		return !body.Empty()
	}
	return e.Kind != candidate.KindPropose
}

func recordDecision(tx *record.Tx, events []record.Event) error {
	// A turn that was taken out cannot be put back.
	if !slices.ContainsFunc(events, decides) || slices.ContainsFunc(events, func(e record.Event) bool { return e.Kind == session.KindRemove }) {
		return nil
	}
	all := tx.Unfollowed()
	d := Decision{After: all[0].Time - 1, Until: all[len(all)-1].Time}
	for _, e := range all {
		if !slices.Contains(d.Subjects, e.Subject) {
			d.Subjects = append(d.Subjects, e.Subject)
		}
	}
	_, err := tx.Append(record.Draft{Kind: KindDecide, Author: record.User, Subject: record.NewSubject('d'), Body: d})
	return err
}

// Reversal is how the latest decision is taken back.
type Reversal struct {
	*Decision
	Changes []store.Change
	Files   []Replacement // the candidates whose lines in the instruction files it changed
	Blocked string        // what has changed since, so that it cannot be taken back
	Words   string        // of the entry that it wrote or moved, if it changed only one

	entries int
	widened bool
	moved   bool
	steps   []func() error
}

// Replacement is a candidate as it is, and as it is to be again.
type Replacement struct{ Now, Was *candidate.Candidate }

// Latest works out the reversal of the latest decision that stands. It is nil if there is none.
func Latest(tx *record.Tx) (*Reversal, error) {
	standing, err := View.In(tx, standingScope, 1)
	if len(standing) == 0 {
		return nil, err
	}
	r := &Reversal{Decision: standing[0]}
	for _, id := range r.Subjects {
		if err := cmp.Or(r.entry(tx, id), r.fact(tx, id), r.candidate(tx, id)); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// MovedOut reports whether the decision made an entry a personal rule.
func (r *Reversal) MovedOut() bool { return r.widened && r.Blocked == "" }

// Apply takes the decision back, or if it is blocked only passes over it. The caller writes the files.
func (r *Reversal) Apply(tx *record.Tx) error {
	defer tx.Followed()
	for i := 0; i < len(r.steps) && r.Blocked == ""; i++ {
		if err := r.steps[i](); err != nil {
			return err
		}
	}
	_, err := tx.Append(record.Draft{Kind: KindUndo, Author: record.User, Subject: r.ID, Body: struct{}{}})
	return err
}

// states gives a subject before the decision, after it, and now. The last two are nil for another view's.
func states[T any](tx *record.Tx, view *record.View[T], d *Decision, id string) (was, left, now *T, err error) {
	if now, err = view.Get(tx, id); now == nil {
		return nil, nil, nil, err
	}
	if was, err = view.At(tx, id, d.After); err == nil {
		left, err = view.At(tx, id, d.Until)
	}
	return was, cmp.Or(left, new(T)), now, err
}

func (r *Reversal) add(action, kind, id, words string, step func() error) {
	change := store.Change{Action: action, Kind: kind, ID: id, Text: prose.Line(words, 100)}
	// Several sessions can hold one rule.
	if !slices.ContainsFunc(r.Changes, func(c store.Change) bool { return c.Action == action && c.ID == id && c.Text == change.Text }) {
		r.Changes = append(r.Changes, change)
	}
	r.steps = append(r.steps, step)
}

func (r *Reversal) entry(tx *record.Tx, id string) error {
	was, left, now, err := states(tx, memory.View, r.Decision, id)
	if now == nil || err != nil {
		return err
	}
	if r.entries, r.Words = r.entries+1, ""; r.entries == 1 {
		r.Words = left.Value
	}
	name, back := "["+now.Key+"]", was != nil && was.InForce()
	switch {
	case now.Value == "" || was != nil && was.Value == "":
		r.Blocked = "some of it was purged"
	case left.InForce() != now.InForce() || now.InForce() && left.Value != now.Value:
		r.Blocked = name + " has changed since"
	case back && !now.InForce():
		if taken, err := now.KeyTaken(tx); err != nil {
			return err
		} else if taken != nil && !slices.Contains(r.Subjects, taken.ID) {
			r.Blocked = name + " has a new value"
		}
	}
	// What a keep has moved to the project goes back without being forgotten.
	reason := memory.Forgotten
	r.widened = r.widened || left.Retired.Reason == memory.Widened
	if r.moved = r.moved || left.Retired.Reason == memory.Moved; r.moved || back {
		reason = memory.Moved
	}
	step := func() error { return now.Revert(tx, was, reason) }
	switch {
	case back && !left.Without(was.Truce).Empty():
		r.add("reopen", "", name, was.Value, func() error { return now.LetStand(tx, left.Without(was.Truce), true) })
	case back:
		r.add("restore", "", name, was.Value, step)
	case now.InForce():
		r.add("drop", "", name, now.Value, step)
	}
	return nil
}

func (r *Reversal) fact(tx *record.Tx, id string) error {
	was, left, now, err := states(tx, facts.View, r.Decision, id)
	if now == nil || err != nil {
		return err
	}
	stood, stands := was != nil && was.Removal.Status == "", now.Removal.Status == ""
	switch {
	case now.Text == "" || was != nil && was.Text == "":
		r.Blocked = "some of it was purged"
	case stands != (left.Removal.Status == "") || stands && left.Text != now.Text:
		r.Blocked = fmt.Sprintf("the %s %s has changed since", now.Form, id)
	case stood && !left.Without(was.Truce).Empty():
		r.add("reopen", string(was.Form), id, was.Text, func() error { return now.LetStand(tx, left.Without(was.Truce), true) })
	case stood:
		r.add("restore", string(was.Form), id, was.Text, func() error {
			_, err := facts.Write(tx, now, was.Content)
			return err
		})
	case stands:
		r.add("drop", string(now.Form), id, now.Text, func() error {
			return facts.Remove(tx, id, facts.Removal{Status: facts.Removed, Reason: Along})
		})
	}
	return nil
}

func (r *Reversal) candidate(tx *record.Tx, id string) error {
	was, left, now, err := states(tx, candidate.View, r.Decision, id)
	switch {
	case now == nil || err != nil:
		return err
	case now.Text == "" || was != nil && was.Text == "":
		r.Blocked = "some of it was purged"
	case left.Text != now.Text || left.Ended() != now.Ended():
		r.Blocked = now.Ref() + " has changed since"
	case was == nil:
		r.steps = append(r.steps, func() error { return now.Withdraw(tx) })
	default:
		if was.Written() != now.Written() {
			r.Files = append(r.Files, Replacement{now, was})
		}
		r.add("back to", was.State.Plain(), id, was.Text, func() error { return revert(tx, now, was) })
	}
	return nil
}

// revert makes a new version if the words differ: a review is of an exact version, and its number never comes back.
func revert(tx *record.Tx, c, was *candidate.Candidate) (err error) {
	write := func(kind record.Kind, body any) {
		if err == nil {
			err = c.Append(tx, kind, record.User, body)
		}
	}
	if c.Text != was.Text {
		write(candidate.KindEdit, candidate.Edit{Text: was.Text})
	}
	for _, done := range slices.Clone(c.Promotions) {
		if !slices.ContainsFunc(was.Promotions, func(p candidate.Promotion) bool { return p.To == done.To }) {
			write(candidate.KindPromote, candidate.Promotion{Version: c.Version, To: done.To, Undone: true})
		}
	}
	for _, done := range was.Promotions {
		if !slices.ContainsFunc(c.Promotions, func(p candidate.Promotion) bool { return p.Operation == done.Operation }) {
			write(candidate.KindPromote, done)
		}
	}
	if review := was.Review; c.State != was.State {
		review.Version, review.Decision = c.Version, was.State
		write(candidate.KindReview, review)
	}
	return err
}
