package purge

import (
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Erase takes the bodies of events off the record. [Finish] must follow the commit.
func Erase(tx *record.Tx, place store.Place, events []record.Event) error {
	if err := begin(place); err != nil {
		return err
	}
	receipts, err := receiptsOf(tx, events)
	if err != nil {
		return err
	}
	events = slices.Concat(events, receipts)
	refs := make([]record.Ref, len(events))
	var repairs []func() error
	for i, e := range events {
		refs[i] = e.Ref
		repair, err := repairFor(tx, e)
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

// repairFor returns what puts back the effect that an event had beside its text, if it had one.
func repairFor(tx *record.Tx, e record.Event) (func() error, error) {
	switch e.Kind {
	case session.KindDeliver:
		before, err := session.View.Get(tx, e.Subject)
		if before == nil || before.Standing != e.ID() {
			return nil, err
		}
		return func() error { // or the host's next request would go without a brief, or with an older one
			s, err := session.View.Get(tx, e.Subject)
			if err != nil || s.ID == "" {
				return err
			}
			return s.Observe(tx, session.KindOwe, session.Owed{Source: session.Recovery})
		}, nil
	case candidate.KindReview:
		before, err := candidate.View.Get(tx, e.Subject)
		if before == nil {
			return nil, err
		}
		return func() error { // or a rejected candidate would wait for review again
			c, err := candidate.View.Get(tx, e.Subject)
			if err != nil || c.State == before.State || c.State == candidate.Erased {
				return err
			}
			decision := candidate.Review{Version: c.Version, Decision: before.Review.Decision, Acknowledged: before.Review.Acknowledged}
			return c.Append(tx, candidate.KindReview, record.User, decision)
		}, nil
	}
	return nil, nil
}
