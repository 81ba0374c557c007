package purge

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// receiptsOf lists the receipts and promotions of what is going. They hold none of its
// text, but an operation id is a digest of a preview, against which a guess could be tested.
func receiptsOf(tx *record.Tx, going []record.Event) ([]record.Event, error) {
	gone := map[string]bool{}
	for _, e := range going {
		switch e.Kind {
		case facts.KindWrite:
			proposed, _, _ := strings.Cut(field(e.Body, "candidate"), "@")
			gone[e.Subject], gone[proposed] = true, true
		case candidate.KindPropose, candidate.KindEdit:
			c, err := candidate.View.Get(tx, e.Subject)
			if err != nil {
				return nil, err
			}
			gone[e.Subject] = gone[e.Subject] || c != nil && c.Event == e.ID()
		}
	}
	if len(gone) == 0 {
		return nil, nil
	}
	events, err := tx.Events(record.Filter{Kinds: []record.Kind{store.KindReceipt, candidate.KindPromote}})
	return slices.DeleteFunc(events, func(e record.Event) bool {
		if e.Kind == candidate.KindPromote {
			return !gone[e.Subject]
		}
		var receipt store.Receipt // that of a purge has no request, and an id that tells nothing
		return e.Decode(&receipt) != nil || receipt.Request == "" || !slices.ContainsFunc(receipt.Items, func(id string) bool { return gone[id] })
	}), err
}
