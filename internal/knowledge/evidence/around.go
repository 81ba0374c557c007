package evidence

import (
	"slices"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// aroundLimit is how many passages an excerpt has on either side.
const aroundLimit = 60

// Excerpt is a stretch of a source that is short enough to read.
type Excerpt struct {
	*Source
	Stale          string
	Passages       []Placed
	Earlier, Later record.Time // around which the stretches next to it lie; zero at an end
}

// Placed is a passage with its event's time.
type Placed struct {
	Passage
	Time   record.Time
	Erased bool
}

// Around gives the passages near the one that was recorded at a time, or with zero the first.
func Around(p *store.Project, id string, at record.Time) (x Excerpt, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		if x.Source, err = Find(tx, id); err != nil {
			return err
		}
		x.Stale = x.Source.Stale(p.Place)
		kinds := []record.Kind{KindPassage}
		before, err := tx.Events(record.Filter{Subject: x.ID, Kinds: kinds, Until: max(at, 1), Newest: aroundLimit + 1})
		if err != nil {
			return err
		}
		after, err := tx.Events(record.Filter{Subject: x.ID, Kinds: kinds, After: at, Oldest: aroundLimit + 1})
		if len(before) > aroundLimit {
			x.Earlier, before = before[0].Time, before[1:]
		}
		if len(after) > aroundLimit {
			x.Later, after = after[aroundLimit].Time, after[:aroundLimit]
		}
		for _, e := range slices.Concat(before, after) {
			passage := Placed{Time: e.Time, Erased: e.Body == nil}
			if err := e.Decode(&passage.Passage); err != nil {
				return err
			}
			x.Passages = append(x.Passages, passage)
		}
		return err
	})
	return x, err
}
