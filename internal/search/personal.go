package search

import (
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// WithPersonal is [Find] in a project and among the personal rules. The scores of two indexes do not
// compare, so a personal rule comes first if it has every word that was asked for, and otherwise last.
func WithPersonal(p *store.Project, request Request) ([]Hit, error) {
	hits, err := Find(p, request)
	if err != nil || !p.HasPersonal() {
		return hits, err
	}
	rules, _ := Find(p.Personal(), request) // a fault there must not cost the project's hits
	asked := prose.ContentTerms(request.Query)
	var first, last []Hit
	var gaveWay map[string]bool
	if len(rules) > 0 {
		err = p.Record.Read(func(tx *record.Tx) (err error) {
			gaveWay, err = memory.GivingWay(tx, nil)
			return err
		})
	}
	for _, rule := range slices.DeleteFunc(rules, func(h Hit) bool { return h.Kind != "entry" }) {
		if gaveWay[rule.ID] {
			rule.Disputed = "gives way to a rule of this project"
		}
		has := prose.ContentTerms(rule.Ref + " " + rule.Text)
		if rule.Status != store.Current || slices.ContainsFunc(asked, func(term string) bool { return !slices.Contains(has, term) }) {
			last = append(last, rule)
		} else {
			first = append(first, rule)
		}
	}
	all := append([]Hit{}, slices.Concat(first, hits, last)...)
	return all[:min(len(all), max(request.Limit, len(hits)))], err
}
