package upkeep

import (
	"fmt"
	"time"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

func find(tx *record.Tx, id string) (*facts.Item, error) {
	it, err := facts.View.ByPrefix(tx, id)
	switch {
	case err != nil:
		return nil, err
	case it == nil:
		near := facts.View.Suggest(tx, id, func(it *facts.Item) string { return it.ID })
		return nil, fmt.Errorf("there is no fact or page %q%s; `holdfast facts --all`, `canon list --all` and `wiki list` show the ids", id, near)
	case it.Removal.Status == facts.Erased:
		return nil, fmt.Errorf("%s was purged, which cannot be undone", it.ID)
	}
	return it, nil
}

// onItem is an operation on one fact or page.
func onItem(verb, id string, plan func(*record.Tx, *facts.Item) (*store.Plan, error)) store.Operation {
	return store.Operation{Name: "maintain", Request: []string{verb, id}, Author: record.User, Plan: func(tx *record.Tx) (*store.Plan, error) {
		it, err := find(tx, id)
		if err != nil {
			return nil, err
		}
		p, err := plan(tx, it)
		if err == nil && p.Apply != nil {
			p.State, p.Changes = it.Time, []store.Change{{Action: verb, ID: it.ID, Kind: string(it.Form), Text: describe(it)}}
		}
		return p, err
	}}
}

func summary(format string, args ...any) *store.Plan {
	return &store.Plan{Preview: store.Preview{Summary: fmt.Sprintf(format, args...)}}
}

// Remove takes a fact or page out of use, and leaves a tombstone.
func Remove(p *store.Project, id string) store.Operation {
	return onItem("remove", id, func(_ *record.Tx, it *facts.Item) (*store.Plan, error) {
		if it.Removal.Status != "" {
			return summary("Nothing to do: %s is %s already.", it.ID, it.Removal.Status), nil
		}
		plan := summary("Take %s out of use. It stays in the history.", it.ID)
		plan.Apply = func(tx *record.Tx, receipt *store.Receipt) error {
			receipt.Shared, receipt.Items = true, []string{it.ID}
			receipt.Summary = fmt.Sprintf("Removed %s. `holdfast maintain --restore %[1]s` undoes that.", it.ID)
			return facts.Remove(tx, it.ID, facts.Removal{Status: facts.Removed, Reviewer: p.Person("")})
		}
		return plan, nil
	})
}

// Restore lifts the tombstone of a fact or page.
func Restore(id string) store.Operation {
	return onItem("restore", id, func(tx *record.Tx, it *facts.Item) (*store.Plan, error) {
		if it.Removal.Status == "" {
			return summary("Nothing to do: %s is %s, and was not removed.", it.ID, it.StatusAt(time.Now())), nil
		}
		others, err := facts.Of(tx, facts.Fact, facts.Canon, facts.Page)
		if err != nil {
			return nil, err
		}
		var kept []*facts.Item
		for _, other := range others {
			sameKey := it.Form == facts.Canon && other.Target == it.Target && other.Key == it.Key
			if sameKey || it.Form == facts.Page && other.Form == facts.Page && facts.Slug(other.Title) == facts.Slug(it.Title) {
				return nil, fmt.Errorf("%q would have two values, since %s has taken its place; first run `holdfast maintain --remove %[2]s`", it.Name(), other.ID)
			}
			if it.Form != facts.Page && other.Form != facts.Page {
				kept = append(kept, other)
			}
		}
		plan := summary("Bring back %s, which was %s.", it.ID, it.Removal.Status)
		plan.Conflicts = facts.Conflicts(it.Content, kept)
		if it.Expires != 0 && time.Now().After(it.Expires.Wall()) {
			plan.Notes = []string{"It has expired, so it will not be delivered until `holdfast canon set` renews it."}
		}
		plan.Apply = func(tx *record.Tx, receipt *store.Receipt) error {
			receipt.Shared, receipt.Items, receipt.Summary = true, []string{it.ID}, "Restored "+it.ID+"."
			return facts.Restore(tx, it.ID)
		}
		return plan, nil
	})
}
