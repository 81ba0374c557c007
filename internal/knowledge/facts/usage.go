package facts

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/store/record"
)

// HotLimit is how many facts a prompt is matched against. The others stay in search and in packs.
const HotLimit = 200

// KindUse records that items were delivered. It stays on the private chain.
const KindUse record.Kind = "kept.use"

const usageSubject = "usage"

// use is the body of [KindUse]: the facts and pages that were delivered.
type use struct {
	Items []string `json:"items"`
}

// usage has the latest use of the items that were used last. Earlier ones
// cannot be in the hot set, so they are let go.
type usage struct {
	Items []string      `json:"items"`
	Times []record.Time `json:"times"`
}

// UsageView has one state, for the whole project.
var UsageView = &record.View[usage]{
	Name: "usage", Kinds: []record.Kind{KindUse},
	Fold: func(u *usage, e record.Event) error {
		var body use
		err := e.Decode(&body)
		for _, id := range body.Items {
			if i := slices.Index(u.Items, id); i >= 0 {
				u.Items, u.Times = slices.Delete(u.Items, i, i+1), slices.Delete(u.Times, i, i+1)
			}
			u.Items, u.Times = append(u.Items, id), append(u.Times, e.Time)
		}
		old := max(len(u.Items)-HotLimit, 0)
		u.Items, u.Times = u.Items[old:], u.Times[old:]
		return err
	},
	Place: func(*usage) record.Place { return record.Place{} },
}

// Touch notes the use of the facts among items.
func Touch(tx *record.Tx, items []*Item) error {
	var body use
	for _, it := range items {
		if it.Form == Fact {
			body.Items = append(body.Items, it.ID)
		}
	}
	if len(body.Items) == 0 {
		return nil
	}
	_, err := tx.Append(record.Draft{Kind: KindUse, Author: record.Observed, Subject: usageSubject, Body: body})
	return err
}

// ByUse splits the facts into the hot set and the rest. Each is ranked by when it was last used or written.
func ByUse(tx *record.Tx) (hot, cold []record.Placed, err error) {
	facts, err := View.Places(tx, record.In(string(Fact)))
	if err != nil || len(facts) <= HotLimit {
		return facts, nil, err
	}
	u, err := UsageView.Get(tx, usageSubject)
	if u != nil {
		used := make(map[string]int64, len(u.Items))
		for i, id := range u.Items {
			used[id] = int64(u.Times[i])
		}
		for i := range facts {
			facts[i].Rank = max(facts[i].Rank, used[facts[i].Subject])
		}
		slices.SortStableFunc(facts, func(a, b record.Placed) int { return cmp.Compare(b.Rank, a.Rank) })
	}
	return facts[:HotLimit], facts[HotLimit:], err
}

// UsedAfter names the facts that were delivered after a time, in the hot set or not.
func UsedAfter(tx *record.Tx, after record.Time) (map[string]bool, error) {
	events, err := tx.Events(record.Filter{Subject: usageSubject, Kinds: []record.Kind{KindUse}, After: after})
	used := map[string]bool{}
	for _, e := range events {
		var body use
		if err := e.Decode(&body); err != nil {
			return nil, err
		}
		for _, id := range body.Items {
			used[id] = true
		}
	}
	return used, err
}
