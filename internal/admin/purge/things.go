package purge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// thing is a subject with revisions, as a person knows it. It is zero for any other.
type thing struct {
	kind, name string
	event      string // of its present revision
	inUse      bool
	rewrite    string // the command that makes a new revision
}

func (t *trace) thingOf(e record.Event) (thing, error) {
	switch family(e) {
	case "kept":
		it, err := facts.View.Get(t.tx, e.Subject)
		if it == nil {
			return thing{}, err
		}
		found := thing{kind: string(cmp.Or(it.Form, facts.Form(field(e.Body, "form")), facts.Fact)), name: it.Text, event: it.Event, inUse: it.Current()}
		switch it.Form {
		case facts.Page:
			found.name, found.rewrite = it.Title, "wiki edit"
		case facts.Canon:
			found.name, found.rewrite = it.Name()+" = "+it.Text, "canon set"
		default:
		}
		return found, err
	case "entry":
		entry, err := memory.View.Get(t.tx, e.Subject)
		if entry == nil {
			return thing{}, err
		}
		found := thing{kind: "entry", name: entry.Value, event: entry.Event, inUse: entry.InForce(), rewrite: "remember"}
		if !entry.Captured && entry.Key != "" {
			found.name = "[" + entry.Key + "] " + entry.Value
		}
		return found, err
	case "candidate":
		c, err := candidate.View.Get(t.tx, e.Subject)
		if c == nil {
			return thing{}, err
		}
		return thing{kind: "candidate", name: cmp.Or(c.Title, c.Text), event: c.Event}, err
	case "guard":
		g, err := guard.View.Get(t.tx, e.Subject)
		if g == nil {
			return thing{}, err
		}
		name := strings.Trim(g.Command+g.Path+": "+g.Reason, ": ")
		return thing{kind: "guard", name: name, event: g.Event, inUse: !g.Removed, rewrite: "guard add"}, err
	case "source":
		s, err := evidence.View.Get(t.tx, e.Subject)
		if s == nil {
			return thing{}, err
		}
		return thing{kind: "source", name: s.Path, event: s.Event}, err
	}
	return thing{}, nil
}

func (t *trace) goes(event string) bool {
	ref, _ := record.ParseID(event)
	return t.hits[ref] != nil && !t.hits[ref].kept
}

// effects says what changes beside the loss of the text. The notes go on the receipt, so they name things by id; the advice is for the preview.
func (t *trace) effects(hits []*hit) (notes, advice []string, err error) {
	for _, h := range hits {
		if h.kept && h.Kind == evidence.KindAdd && h.why == older {
			notes = append(notes, "The kept source "+h.Subject+" is current again, and back in search, unless its file has a later version.")
		}
		if h.kept || !slices.Contains([]record.Kind{facts.KindWrite, memory.KindWrite, guard.KindAdd}, h.Kind) {
			continue
		}
		it, err := t.thingOf(h.Event)
		if err != nil {
			return nil, nil, err
		}
		if !it.inUse || it.event != h.ID() {
			continue
		}
		revisions, err := t.tx.Events(record.Filter{Subject: h.Subject, Kinds: []record.Kind{h.Kind}})
		if err != nil {
			return nil, nil, err
		}
		revisions = slices.DeleteFunc(revisions, func(e record.Event) bool { return e.Body == nil || t.goes(e.ID()) })
		switch {
		case h.Kind == guard.KindAdd:
			notes = append(notes, "The guard "+h.Subject+" stops guarding: the calls that it stopped go through.")
		case len(revisions) > 0:
			notes = append(notes, fmt.Sprintf("The %s %s goes out of use with its present revision, and no earlier one takes its place. "+
				"`holdfast log %s --json` has the last that stays.", it.kind, h.Subject, revisions[len(revisions)-1].ID()))
		default:
			continue
		}
		if !h.whole && it.rewrite != "" {
			advice = append(advice, fmt.Sprintf("To keep the %s %s, first take the text out of it with `holdfast %s`; then only its history goes.", it.kind, h.Subject, it.rewrite))
		}
	}
	return notes, advice, nil
}
