package purge

import (
	"slices"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Erase takes the bodies of events off the record. [Finish] must follow the commit.
func Erase(tx *record.Tx, p *store.Project, events []record.Event) error {
	if err := begin(p.Place); err != nil {
		return err
	}
	receipts, err := receiptsOf(tx, p.Features, events)
	if err != nil {
		return err
	}
	events = slices.Concat(events, receipts)
	refs := make([]record.Ref, len(events))
	var repairs []func() error
	for i, e := range events {
		refs[i] = e.Ref
		_, kind := p.Features.Of(e.Kind)
		if kind.Repair == nil {
			continue
		}
		repair, err := kind.Repair(tx, e)
		if err != nil {
			return err
		}
		if repair != nil {
			repairs = append(repairs, repair)
		}
	}
	if err := tx.Purge(refs); err != nil {
		return err
	}
	for _, repair := range repairs {
		if err := repair(); err != nil {
			return err
		}
	}
	return nil
}

// receiptsOf lists the receipts and other confirmations of what is going. They hold none of its
// text, but an operation id is a digest of a preview, against which a guess could be tested.
func receiptsOf(tx *record.Tx, features store.Features, going []record.Event) ([]record.Event, error) {
	gone := map[string]bool{}
	for _, e := range going {
		if _, kind := features.Of(e.Kind); kind.Previewed != nil {
			subjects, err := kind.Previewed(tx, e)
			if err != nil {
				return nil, err
			}
			for _, subject := range subjects {
				gone[subject] = true
			}
		}
	}
	if len(gone) == 0 {
		return nil, nil
	}
	confirming := features.Kinds(func(k *store.Kind) bool { return k.Confirms })
	events, err := tx.Events(record.Filter{Kinds: append(confirming, store.KindReceipt)})
	return slices.DeleteFunc(events, func(e record.Event) bool {
		if e.Kind != store.KindReceipt {
			return !gone[e.Subject]
		}
		var receipt store.Receipt // that of a purge has no request, and an id that tells nothing
		return e.Decode(&receipt) != nil || receipt.Request == "" || !slices.ContainsFunc(receipt.Items, func(id string) bool { return gone[id] })
	}), err
}
