package candidate

import (
	"cmp"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Feature declares candidates.
var Feature = &store.Feature{
	Noun: "candidate", Revised: true, Statement: true, Derived: true,
	Views: []record.Projection{View},
	Kinds: []store.Kind{
		{Name: KindPropose, Texts: []string{"text"}, MadeFrom: []string{"event", "subject", "source"}, Previewed: previewed, Search: searchText, Stands: stands},
		{Name: KindEdit, Texts: []string{"text"}, Previewed: previewed, Search: searchText, Stands: stands},
		{Name: KindReview, Repair: decideAgain, Search: searchReason},
		{Name: KindPromote, Confirms: true},
		{Name: KindAssess},
		{Name: KindWithdraw},
	},
	Describe: describe,
	Locate:   locate,
	Starting: store.StartingIn(View, func(c *Candidate) string { return c.ID }),
	Cites:    cites,
}

// previewed gives the candidate, any version of which may have been promoted.
func previewed(_ *record.Tx, e record.Event) ([]string, error) { return []string{e.Subject}, nil }

// decideAgain keeps a rejected candidate from waiting for review once more.
func decideAgain(tx *record.Tx, e record.Event) (func() error, error) {
	before, err := View.Get(tx, e.Subject)
	if before == nil {
		return nil, err
	}
	return func() error {
		c, err := View.Get(tx, e.Subject)
		if err != nil || c.State == before.State || c.State == Erased {
			return err
		}
		decision := Review{Version: c.Version, Decision: before.Review.Decision, Acknowledged: before.Review.Acknowledged}
		return c.Append(tx, KindReview, record.User, decision)
	}, nil
}

func describe(tx *record.Tx, e record.Event) (store.Thing, error) {
	c, err := View.Get(tx, e.Subject)
	if c == nil {
		return store.Thing{}, err
	}
	return store.Thing{Noun: "candidate", Name: cmp.Or(c.Title, c.Text), Event: c.Event}, nil
}

func locate(tx *record.Tx, e record.Event) (*store.Location, error) {
	c, err := View.Get(tx, e.Subject)
	if c == nil || c.State == Erased || c.Event != e.ID() {
		return nil, err
	}
	return &store.Location{Review: c.Ref()}, nil
}

// cites lists the evidence of the candidates that are not turned down, and the sources of facts and pages.
func cites(tx *record.Tx) (ids []string, err error) {
	candidates, err := In(tx, Pending, Deferred, Accepted, Promoted)
	if err != nil {
		return nil, err
	}
	exact := map[string]bool{}
	for _, c := range candidates {
		for _, evidence := range c.Evidence {
			ids, exact[evidence.Subject] = append(ids, evidence.Event), true
		}
	}
	items, err := facts.Of(tx, facts.Fact, facts.Canon, facts.Page)
	for _, it := range items {
		for _, source := range it.Sources {
			ids = append(ids, source.Label) // a person may cite an event by its id
			// A whole session is spared only where no evidence says which part of it counts.
			if !exact[source.ID] {
				ids = append(ids, source.ID)
			}
		}
	}
	return ids, err
}
