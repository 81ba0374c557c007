package upkeep

import (
	"fmt"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

// unusedDays is how long a fact outside the hot set may lie unused before pruning is proposed.
const unusedDays = 90

func describe(it *facts.Item) string {
	if it.Form == facts.Page {
		return fmt.Sprintf("page %q", it.Title) + record.FromTeammate(it.Teammate)
	}
	return fmt.Sprintf("%q", prose.Line(it.Statement(), 70)) + record.FromTeammate(it.Teammate)
}

// removal takes an item out of use, in favour of another if by is set.
func (s survey) removal(kind Kind, it *facts.Item, by, why string) action {
	removal := facts.Removal{Status: facts.Removed, By: by, Reviewer: s.reviewer, Reason: "maintain: " + string(kind)}
	if by != "" {
		removal.Status = facts.Superseded
	}
	return action{
		kind: kind, item: it.ID, verb: "remove", text: describe(it) + " " + why, state: it.Time,
		apply: func(tx *record.Tx) error { return facts.Remove(tx, it.ID, removal) },
	}
}

// disused finds what has expired, and the facts that nothing has needed for long.
func (s survey) disused(tx *record.Tx) (actions []action, err error) {
	items, err := facts.Of(tx, facts.Canon)
	if err != nil {
		return nil, err
	}
	for _, it := range items {
		if it.StatusAt(s.now) == facts.Expired {
			actions = append(actions, s.removal(Expired, it, "", "expired on "+it.Expires.Wall().Format(time.DateOnly)))
		}
	}
	_, cold, err := facts.ByUse(tx)
	if err != nil || len(cold) == 0 {
		return actions, err
	}
	since := s.daysAgo(unusedDays).UnixMicro()
	used, err := facts.UsedAfter(tx, record.Time(since))
	for _, place := range cold {
		if place.Rank > since || used[place.Subject] {
			continue
		}
		it, err := facts.View.Get(tx, place.Subject)
		if err != nil {
			return nil, err
		}
		actions = append(actions, s.removal(Prune, it, "", fmt.Sprintf("is out of the hot set, and unused for %d days", unusedDays)))
	}
	return actions, err
}

// pages turns the wiki's lint into actions, one for each page and kind.
func (s survey) pages(tx *record.Tx) (actions []action, err error) {
	findings, err := wiki.Lint(tx, s.p.Place)
	kinds := map[wiki.Problem]Kind{wiki.Orphan: Orphan, wiki.BrokenLink: BrokenLink, wiki.StaleSource: StaleSource}
	for _, f := range findings {
		kind, known := kinds[f.Problem]
		if !known {
			continue
		}
		if i := slices.IndexFunc(actions, func(a action) bool { return a.kind == kind && a.item == f.ID }); i >= 0 {
			actions[i].text += "; " + f.Detail
			continue
		}
		it, err := facts.View.Get(tx, f.ID)
		if err != nil {
			return nil, err
		}
		a := s.removal(kind, it, "", "- "+f.Detail)
		a.judged = true
		if kind == BrokenLink {
			a.apply = nil
		}
		actions = append(actions, a)
	}
	return actions, err
}
