package maintain

import (
	"fmt"
	"time"

	"github.com/holdfast/holdfast/internal/govern"
	"github.com/holdfast/holdfast/internal/kept"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
)

func find(tx *record.Tx, id string) (*kept.Item, error) {
	it, err := kept.View.ByPrefix(tx, id)
	switch {
	case err != nil:
		return nil, err
	case it == nil:
		near := kept.View.Suggest(tx, id, func(it *kept.Item) string { return it.ID })
		return nil, fmt.Errorf("there is no fact or page %q%s; `holdfast facts --all`, `canon list --all` and `wiki list` show the ids", id, near)
	case it.Removal.Status == kept.Erased:
		return nil, fmt.Errorf("%s was purged, which cannot be undone", it.ID)
	}
	return it, nil
}

// onItem is an operation on one fact or page.
func onItem(verb, id string, plan func(*record.Tx, *kept.Item) (*govern.Plan, error)) govern.Operation {
	return govern.Operation{Name: "maintain", Request: []string{verb, id}, Author: record.User, Plan: func(tx *record.Tx) (*govern.Plan, error) {
		it, err := find(tx, id)
		if err != nil {
			return nil, err
		}
		p, err := plan(tx, it)
		if err == nil && p.Apply != nil {
			p.State, p.Changes = it.Time, []govern.Change{{Action: verb, ID: it.ID, Kind: string(it.Form), Text: describe(it)}}
		}
		return p, err
	}}
}

func summary(format string, args ...any) *govern.Plan {
	return &govern.Plan{Preview: govern.Preview{Summary: fmt.Sprintf(format, args...)}}
}

// Remove takes a fact or page out of use, and leaves a tombstone.
func Remove(p *project.Project, id string) govern.Operation {
	return onItem("remove", id, func(_ *record.Tx, it *kept.Item) (*govern.Plan, error) {
		if it.Removal.Status != "" {
			return summary("Nothing to do: %s is %s already.", it.ID, it.Removal.Status), nil
		}
		plan := summary("Take %s out of use. It stays in the history.", it.ID)
		plan.Apply = func(tx *record.Tx, receipt *govern.Receipt) error {
			receipt.Shared, receipt.Items = true, []string{it.ID}
			receipt.Summary = fmt.Sprintf("Removed %s. `holdfast maintain --restore %[1]s` undoes that.", it.ID)
			return kept.Remove(tx, it.ID, kept.Removal{Status: kept.Removed, Reviewer: p.Person("")})
		}
		return plan, nil
	})
}

// Restore lifts the tombstone of a fact or page.
func Restore(id string) govern.Operation {
	return onItem("restore", id, func(tx *record.Tx, it *kept.Item) (*govern.Plan, error) {
		if it.Removal.Status == "" {
			return summary("Nothing to do: %s is %s, and was not removed.", it.ID, it.StatusAt(time.Now())), nil
		}
		others, err := kept.Of(tx, kept.Fact, kept.Canon, kept.Page)
		if err != nil {
			return nil, err
		}
		var facts []*kept.Item
		for _, other := range others {
			sameKey := it.Form == kept.Canon && other.Target == it.Target && other.Key == it.Key
			if sameKey || it.Form == kept.Page && other.Form == kept.Page && kept.Slug(other.Title) == kept.Slug(it.Title) {
				return nil, fmt.Errorf("%q would have two values, since %s has taken its place; first run `holdfast maintain --remove %[2]s`", it.Name(), other.ID)
			}
			if it.Form != kept.Page && other.Form != kept.Page {
				facts = append(facts, other)
			}
		}
		plan := summary("Bring back %s, which was %s.", it.ID, it.Removal.Status)
		plan.Conflicts = kept.Conflicts(it.Content, facts)
		if it.Expires != 0 && time.Now().After(it.Expires.Wall()) {
			plan.Notes = []string{"It has expired, so it will not be delivered until `holdfast canon set` renews it."}
		}
		plan.Apply = func(tx *record.Tx, receipt *govern.Receipt) error {
			receipt.Shared, receipt.Items, receipt.Summary = true, []string{it.ID}, "Restored "+it.ID+"."
			return kept.Restore(tx, it.ID)
		}
		return plan, nil
	})
}
