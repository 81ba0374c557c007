package evidence

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// DropErased removes each copy whose text is no longer whole on the record.
func DropErased(p *store.Project) error {
	copies, _ := os.ReadDir(BlobDir(p.Place)) // with no folder there are none
	return p.Record.Read(func(tx *record.Tx) (failure error) {
		for _, entry := range copies {
			whole, err := intact(tx, entry.Name())
			if err == nil && !whole {
				err = os.Remove(filepath.Join(BlobDir(p.Place), entry.Name()))
			}
			failure = errors.Join(failure, err)
		}
		return failure
	})
}

func intact(tx *record.Tx, digest string) (bool, error) {
	owners, err := View.Select(tx, record.Named(digest))
	for _, s := range owners {
		events, err := tx.Events(record.Filter{Subject: s.ID, Kinds: []record.Kind{KindPassage}})
		if err != nil || slices.ContainsFunc(events, func(e record.Event) bool { return e.Body == nil }) {
			return false, err
		}
	}
	return len(owners) > 0, err
}
