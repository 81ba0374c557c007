package search

import (
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// IndexFeature declares the index, which has no events and is made anew after a purge.
var IndexFeature = &store.Feature{
	Scrub: func(p *store.Project, _ *store.Tombstones, _ func(string) bool) error { return Reset(p) },
}

// PackFeature declares context packs.
var PackFeature = &store.Feature{
	Noun: "pack", Revised: true, Derived: true,
	Views: []record.Projection{PackView},
	Kinds: []store.Kind{{Name: KindPack, Texts: []string{"task"}, MadeFrom: []string{"items", "events"}, KnownAs: "id"}},
	Called: func(tx *record.Tx, name string) (subjects []string, err error) {
		packs, err := PackView.Places(tx, record.In(""))
		for _, p := range packs {
			if p.Name == name {
				subjects = append(subjects, p.Subject)
			}
		}
		return subjects, err
	},
}

// OutputFeature declares outputs.
var OutputFeature = &store.Feature{
	Noun: "output", Revised: true,
	Views: []record.Projection{OutputView},
	Kinds: []store.Kind{{Name: KindOutput, MadeFrom: []string{"pack", "sources"}}},
	Digest: func(_ *record.Tx, e record.Event) (string, error) {
		var o Output
		_ = e.Decode(&o) // a damaged one must still be erased
		return o.Digest, nil
	},
}
