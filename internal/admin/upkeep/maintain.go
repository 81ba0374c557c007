// Package upkeep finds what is stale, doubled or past its age, for `holdfast maintain`.
//
// Start at [Operation].
package upkeep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/admin/purge"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Kind is a sort of action.
type Kind string

// The kinds.
const (
	Prune         Kind = "prune"
	Expired       Kind = "expired"
	Duplicate     Kind = "duplicate"
	Contradiction Kind = "contradiction"
	Orphan        Kind = "orphan"
	BrokenLink    Kind = "broken-link"
	StaleSource   Kind = "stale-source"
	Index         Kind = "index"
	Retention     Kind = "retention"
	Unfinished    Kind = "unfinished-purge"
)

// Kinds lists them as --only takes them.
func Kinds() (names []string) {
	for _, kind := range []Kind{Prune, Expired, Duplicate, Contradiction, Orphan, BrokenLink, StaleSource, Index, Retention, Unfinished} {
		names = append(names, string(kind))
	}
	return names
}

// action is one finding, and what would be done about it.
type action struct {
	kind Kind
	item string // the fact or page, if it is about one
	verb string
	text string

	judged bool // done only when it is chosen
	state  any
	apply  func(*record.Tx) error // nil if it can only be reported
}

// id is the same for as long as the finding stands.
func (a action) id() string { return strings.TrimSuffix(string(a.kind)+":"+a.item, ":") }

// Request chooses among the actions.
type Request struct {
	Only []string // ids or kinds; none means all that need no judgement
}

func (r Request) chooses(a action) bool {
	if len(r.Only) == 0 {
		return !a.judged
	}
	return slices.Contains(r.Only, a.id()) || slices.Contains(r.Only, string(a.kind))
}

// survey is one look at a project.
type survey struct {
	p        *store.Project
	now      time.Time
	reviewer string
	behind   bool // the search index
}

// daysAgo is a midnight, so that a preview holds for the rest of its day.
func (s survey) daysAgo(days int) time.Time {
	return prose.Midnight(s.now, -days)
}

// Operation is the upkeep as of now.
func Operation(p *store.Project, r Request, now time.Time) (store.Operation, error) {
	behind, err := search.Behind(p)
	s := survey{p, now, p.Person(""), behind > 0}
	return store.Operation{
		Name: "maintain", Request: r, Author: record.User,
		Plan: func(tx *record.Tx) (*store.Plan, error) {
			actions, err := s.actions(tx)
			if err != nil {
				return nil, err
			}
			return r.plan(actions)
		},
		After: func(receipt *store.Receipt) (err error) {
			if len(purge.Unfinished(p.Place)) > 0 {
				err = purge.Finish(p)
			}
			if err == nil && slices.Contains(receipt.Items, string(Index)) {
				err = search.Refresh(p)
			}
			return err
		},
	}, err
}

func (s survey) actions(tx *record.Tx) (all []action, err error) {
	for _, find := range []func(*record.Tx) ([]action, error){s.files, s.disused, s.pairs, s.pages, s.retention} {
		some, err := find(tx)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

// files finds the work that lies outside the record, and so is done after the commit.
func (s survey) files(*record.Tx) (actions []action, err error) {
	later := func(*record.Tx) error { return nil }
	if marks := purge.Unfinished(s.p.Place); len(marks) > 0 {
		actions = append(actions, action{kind: Unfinished, verb: "finish", text: "a purge was cut short, and its text may still be in a file", state: marks, apply: later})
	}
	if s.behind {
		actions = append(actions, action{kind: Index, verb: "refresh", text: "the search index is behind the record", apply: later})
	}
	return actions, nil
}

func (r Request) plan(actions []action) (*store.Plan, error) {
	for _, only := range r.Only {
		if !slices.Contains(Kinds(), only) && !slices.ContainsFunc(actions, func(a action) bool { return a.id() == only }) {
			near := prose.Suggest(only, append(prose.Names(actions, action.id), Kinds()...))
			return nil, fmt.Errorf("there is no action %q now%s; give an id that `holdfast maintain` lists, or one of %s", only, near, strings.Join(Kinds(), ", "))
		}
	}
	plan := &store.Plan{}
	var chosen []action
	var reports []store.Change
	var states []any
	for _, a := range actions {
		change := store.Change{Action: a.verb, ID: a.id(), Text: a.text}
		switch {
		case r.chooses(a) && a.apply != nil:
			chosen, states, plan.Changes = append(chosen, a), append(states, a.state), append(plan.Changes, change)
		case r.chooses(a) || len(r.Only) == 0:
			change.Action = "report"
			reports = append(reports, change)
		}
	}
	plan.Changes, plan.State = append(plan.Changes, reports...), states
	plan.Summary = "Nothing to do."
	if len(chosen) > 0 {
		plan.Summary = "Apply " + prose.Count(len(chosen), "action") + "."
		plan.Apply = func(tx *record.Tx, receipt *store.Receipt) error { return apply(tx, chosen, receipt) }
	}
	if len(reports) > 0 {
		plan.Summary += " " + prose.Count(len(reports), "finding") + " for you to judge."
		plan.Notes = []string{"A report changes nothing. --only ID removes the fact or page that it names; a broken link is mended with `holdfast wiki edit`."}
	}
	return plan, nil
}

func apply(tx *record.Tx, chosen []action, receipt *store.Receipt) error {
	done := map[string]bool{}
	for _, a := range chosen {
		item := cmp.Or(a.item, a.id())
		if done[item] { // one removal answers all the findings on an item
			continue
		}
		if err := a.apply(tx); err != nil {
			return err
		}
		done[item], receipt.Items, receipt.Shared = true, append(receipt.Items, item), receipt.Shared || a.item != ""
	}
	receipt.Summary = "Applied " + prose.Count(len(chosen), "action") + "."
	if receipt.Shared {
		receipt.Notes = []string{"`holdfast maintain --restore ID` brings back what was removed."}
	}
	return nil
}
