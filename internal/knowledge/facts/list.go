package facts

import (
	"slices"

	"github.com/holdfast/holdfast/internal/store/record"
)

// WithHistory lists every item of some forms, whatever its status, each followed by its earlier revisions.
func WithHistory(tx *record.Tx, forms ...Form) (all []*Item, err error) {
	items, err := Of(tx, forms...)
	if err != nil {
		return nil, err
	}
	gone, err := Gone(tx)
	for _, it := range append(items, gone...) {
		if !slices.Contains(forms, it.Form) {
			continue
		}
		all = append(all, it)
		if it.Revision > 1 {
			earlier, err := it.Earlier(tx)
			if err != nil {
				return nil, err
			}
			all = append(all, earlier...)
		}
	}
	return all, err
}

// List gives the current items of one form, and with history the others after them, labelled.
func List(store *record.Store, form Form, history bool) ([]Listed, error) {
	current, past := []Listed{}, []Listed{}
	err := store.Read(func(tx *record.Tx) error {
		items, err := WithHistory(tx, form)
		for _, it := range items {
			if it.Current() {
				current = append(current, it.Listed())
			} else if history {
				past = append(past, it.Listed())
			}
		}
		return err
	})
	return append(current, past...), err
}
