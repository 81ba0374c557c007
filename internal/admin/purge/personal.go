package purge

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// WithPersonal is [Operation] for a project and the personal store. A personal rule
// that goes takes its words out of every project, where it was said or quoted.
func WithPersonal(p *store.Project, r Request) store.Operation {
	if !p.HasPersonal() {
		return Operation(p, r)
	}
	mine := p.Personal()
	r.partOf = r.String()
	theirs, err := r.within(mine)
	known, _ := r.within(p) // the project's own plan meets the same failure
	// What only the personal store knows is no mistake in the project.
	here := r
	here.IDs, here.Keep = without(r.IDs, theirs.IDs, known.IDs), without(r.Keep, theirs.Keep, known.Keep)
	theirs.copies = here.wordings(p)
	var out store.Outcome
	if err == nil && !theirs.empty() {
		out, err = Operation(mine, theirs).Preview(mine)
	}
	if err != nil {
		return noting(Operation(p, r), "Also out of reach: your personal rules, which could not be read; `holdfast verify --user` says why.")
	}
	if !out.Needed && !out.Repeated && !here.empty() {
		return Operation(p, here)
	}
	op := Operation(mine, theirs)
	own := op.Plan
	op.On, op.Plan = mine, func(tx *record.Tx) (*store.Plan, error) {
		plan, err := own(tx)
		if err != nil {
			return nil, err
		}
		if here.copies, err = goingRules(tx, plan); err != nil {
			return nil, err
		}
		return join(plan, theirs, p, here, r.Keep)
	}
	return op
}

func (r Request) empty() bool { return len(r.IDs)+len(r.Matching)+len(r.copies) == 0 }

// without drops the ids that are only elsewhere.
func without(ids, elsewhere, here []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(elsewhere, id) && !slices.Contains(here, id) })
}

// wordings gives those of the entries that a project would lose by name.
func (r Request) wordings(p *store.Project) (all []string) {
	if len(r.IDs) == 0 {
		return nil
	}
	_ = p.Record.Read(func(tx *record.Tx) error { // the project's own plan meets the same failure
		plan, err := r.plan(tx, p)
		if err == nil {
			all, err = goingRules(tx, plan)
		}
		return err
	})
	return all
}

// within leaves out the ids that mean nothing in a store, and that it has not purged before.
func (r Request) within(p *store.Project) (Request, error) {
	err := p.Record.Read(func(tx *record.Tx) error {
		t := newTrace(tx, p.Features, nil)
		unknown := func(name string) bool {
			_, err := t.resolve(name)
			return errors.Is(err, errUnknown)
		}
		purged, err := store.LoadTombstones(tx)
		if err == nil && len(purged.Operations(r.String())) == 0 {
			r.IDs = slices.DeleteFunc(slices.Clone(r.IDs), unknown)
		}
		r.Keep = slices.DeleteFunc(slices.Clone(r.Keep), unknown)
		return err
	})
	return r, err
}

func noting(op store.Operation, note string) store.Operation {
	own := op.Plan
	op.Plan = func(tx *record.Tx) (*store.Plan, error) {
		plan, err := own(tx)
		if err == nil {
			plan.Notes = append(plan.Notes, note)
		}
		return plan, err
	}
	return op
}

// goingRules gives the wordings that a plan erases, where they are long enough to tell a copy by.
func goingRules(tx *record.Tx, plan *store.Plan) (wordings []string, err error) {
	for _, ref := range plan.Erases {
		e, _, err := tx.Event(ref)
		if err != nil {
			return nil, err
		}
		if value := field(e.Body, "value"); e.Kind == memory.KindWrite && store.Distinctive(value) && !slices.Contains(wordings, value) {
			wordings = append(wordings, value)
		}
	}
	return wordings, nil
}

// share is one project's part in a purge.
type share struct {
	project *store.Project
	op      store.Operation
	store.Outcome
}

// shares previews the purge in this project, and that of the copies in all others. It names those that cannot be read.
func shares(p *store.Project, here Request, keep []string) (all []share, unread []string, err error) {
	if !here.empty() && (p.Record.Exists() || len(here.IDs) > 0) {
		s := share{project: p, op: Operation(p, here)}
		if s.Outcome, err = s.op.Preview(p); err != nil {
			return nil, nil, err
		}
		all = append(all, s)
	}
	if len(here.copies) == 0 {
		return all, nil, nil
	}
	for _, place := range p.OtherProjects() {
		settings, _ := place.LoadSettings() // a command in that project tells of its faults
		s := share{project: store.Open(place, settings, p.Features, time.Time{})}
		there, err := Request{Keep: keep, Plain: here.Plain, partOf: here.partOf}.within(s.project)
		if there.copies = here.copies; err == nil {
			s.op = Operation(s.project, there)
			s.Outcome, err = s.op.Preview(s.project)
		}
		if _ = s.project.Record.Close(); err != nil { // it connects again if it is needed
			unread = append(unread, place.Root)
		} else {
			all = append(all, s)
		}
	}
	return all, unread, nil
}

// join adds the projects' shares to the personal store's plan. They are applied first,
// so that after a failure the rule is still there to be purged again.
func join(own *store.Plan, theirs Request, p *store.Project, here Request, keep []string) (*store.Plan, error) {
	all, unread, err := shares(p, here, keep)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(s share) bool { return !s.Needed })
	plan := *own
	plan.Changes = labelled(own.Changes, "your personal rules")
	state := []any{own.State}
	for _, s := range all {
		plan.Changes, state = append(plan.Changes, labelled(s.Changes, s.project.Root)...), append(state, s.OperationID)
		plan.Notes = append(plan.Notes, slices.DeleteFunc(s.Notes, func(note string) bool { return slices.Contains(plan.Notes, note) })...)
	}
	if len(unread) > 0 {
		plan.Notes = append(plan.Notes, "Also out of reach, since their stores cannot be read: "+prose.List(unread, 5)+".")
	}
	if own.Apply == nil && len(all) == 0 {
		return &plan, nil
	}
	where := "your personal rules and " + prose.Count(len(all), "project")
	if len(all) == 0 {
		where = "your personal rules"
	} else if own.Apply == nil {
		where = "this project"
	}
	erased := 0
	for _, c := range plan.Changes {
		if c.Action == eraseAction {
			erased++
		}
	}
	what := prose.Count(erased, "item") + " from " + where
	plan.Summary, plan.State, plan.Earlier = "Erase "+what+". This cannot be undone.", state, ""
	plan.Apply = func(tx *record.Tx, receipt *store.Receipt) error {
		for _, s := range all {
			out, err := s.op.Confirm(s.project, s.OperationID)
			if err != nil {
				return fmt.Errorf("in %s: %w", s.project.Root, err)
			}
			receipt.Items = append(receipt.Items, out.Receipt.Items...)
		}
		defer func() { receipt.Summary = "Erased " + what + "." }()
		if own.Apply == nil {
			receipt.Notes = []string{outOfReach}
			return store.AddTombstones(tx, store.Purged{Operation: receipt.OperationID, Request: theirs.String()})
		}
		return own.Apply(tx, receipt)
	}
	return &plan, nil
}

func labelled(changes []store.Change, where string) []store.Change {
	changes = slices.Clone(changes)
	for i := range changes {
		changes[i].Text += " (in " + where + ")"
	}
	return changes
}
