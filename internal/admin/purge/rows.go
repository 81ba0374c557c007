package purge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The dispositions.
const (
	eraseAction = "erase"
	keepAction  = "keep"
)

const inHistory = ", in its history, and only that goes"

// row is one thing in a preview, which may be several events.
type row struct {
	store.Change
	why     string
	where   string
	excerpt string
	holds   bool
}

// rows groups the hits by the id that a person knows them by, those that were named first.
func (t *trace) rows(hits []*hit) (rows []*row, err error) {
	byID := map[[2]string]*row{}
	for _, h := range hits {
		id, kind := h.identify()
		action := eraseAction
		if h.kept {
			action = keepAction
		}
		r := byID[[2]string{action, id}]
		if r == nil {
			r = &row{Change: store.Change{Action: action, ID: id, Kind: kind}, why: h.why}
			byID[[2]string{action, id}], rows = r, append(rows, r)
			if err := t.describe(r, h); err != nil {
				return nil, err
			}
		}
		r.excerpt = cmp.Or(r.excerpt, field(h.Body, "title", "value", "path", "text", "objective", "summary", "command", "task", "reason", "branch", "to", "id"))
		r.holds = r.holds || h.kept && (h.why == holds || h.why == store.CapturedFrom || t.holds(h.Event))
		r.Text = strings.TrimSuffix(r.why+r.where+": "+prose.Line(r.excerpt, 70), ": ")
		if t.plain {
			t.quote(r, h)
		}
	}
	slices.SortStableFunc(rows, func(a, b *row) int {
		switch {
		case (a.why == named) == (b.why == named):
			return 0
		case a.why == named:
			return -1
		}
		return 1
	})
	return rows, nil
}

// describe says what a row is part of, and whether the thing itself stays.
func (t *trace) describe(r *row, h *hit) error {
	it, err := t.thingOf(h)
	switch {
	case r.ID != h.Subject && it.Name != "":
		r.where = ", in " + prose.Line(it.Name, 60)
	case it.Event != "" && !h.kept && !t.goes(it.Event):
		r.Kind, r.where = it.Noun, inHistory
	case it.Event != "":
		r.Kind, r.excerpt = it.Noun, it.Name
	}
	return err
}

// identify gives the id of a thing that goes whole or has revisions, and otherwise that of the event.
func (h *hit) identify() (id, noun string) {
	if h.whole || h.feature.Revised {
		return h.Subject, h.feature.Noun
	}
	return h.ID(), cmp.Or(h.kind.Noun, string(h.Kind)+" event") // as `log` has it
}

func (t *trace) thingOf(h *hit) (store.Thing, error) {
	if h.feature.Describe == nil {
		return store.Thing{}, nil
	}
	return h.feature.Describe(t.tx, h.Event)
}

func (t *trace) goes(event string) bool {
	ref, _ := record.ParseID(event)
	return t.hits[ref] != nil && !t.hits[ref].kept
}

// effects says what changes beside the loss of the text. The notes go on the receipt, so they name things by id; the advice is for the preview.
func (t *trace) effects(hits []*hit) (notes, advice []string, err error) {
	for _, h := range hits {
		if h.kept && h.kind.Founds && h.why == older {
			notes = append(notes, "The kept "+h.feature.Noun+" "+h.Subject+" is current again, and back in search, unless its file has a later version.")
		}
		if h.kept || !h.feature.Revised {
			continue
		}
		it, err := t.thingOf(h)
		if err != nil {
			return nil, nil, err
		}
		if !it.InUse || it.Event != h.ID() {
			continue
		}
		revisions, err := t.tx.Events(record.Filter{Subject: h.Subject, Kinds: []record.Kind{h.Kind}})
		if err != nil {
			return nil, nil, err
		}
		revisions = slices.DeleteFunc(revisions, func(e record.Event) bool { return e.Body == nil || t.goes(e.ID()) })
		switch {
		case t.plain && it.Loss != "":
			notes = append(notes, fmt.Sprintf("A %s %s.", it.Noun, it.Loss))
			continue
		case t.plain && len(revisions) > 0:
			notes = append(notes, "Where the present wording of something goes, no earlier one takes its place.")
			continue
		case it.Loss != "":
			notes = append(notes, fmt.Sprintf("The %s %s %s.", it.Noun, h.Subject, it.Loss))
		case len(revisions) > 0:
			notes = append(notes, fmt.Sprintf("The %s %s goes out of use with its present revision, and no earlier one takes its place. "+
				"`holdfast log %s --json` has the last that stays.", it.Noun, h.Subject, revisions[len(revisions)-1].ID()))
		default:
			continue
		}
		if !h.whole && it.Rewrite != "" {
			advice = append(advice, fmt.Sprintf("To keep the %s %s, first take the text out of it with `holdfast %s`; then only its history goes.", it.Noun, h.Subject, it.Rewrite))
		}
	}
	return slices.Compact(notes), advice, nil
}
