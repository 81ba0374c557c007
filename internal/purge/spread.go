package purge

import (
	"cmp"

	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/tombstone"
)

// Spread follows a purge from another machine, given the events that it erased
// here. It erases what holdfast made of them: its quotations, candidates and packs.
// It never touches this user's own prompts and entries, which are not a teammate's to erase.
// [Finish] must follow the commit.
func Spread(tx *record.Tx, place project.Place, erased []record.Event) error {
	if len(erased) == 0 {
		return nil
	}
	t := newTrace(tx, nil)
	for _, e := range erased {
		t.learn(e, distinctive)
		t.gone = append(t.gone, e.ID())
	}
	err := t.search()
	var going []record.Event
	for _, h := range t.found() {
		if made := quotes(h.Event) || family(h.Event) == "candidate" || family(h.Event) == "pack"; made && h.Chain == record.Private {
			going = append(going, h.Event)
		}
	}
	if err = cmp.Or(err, tombstone.Add(tx, tombstone.Purged{Parts: t.texts.all, Wholes: t.wholes})); err != nil {
		return err
	}
	return Erase(tx, place, going)
}
