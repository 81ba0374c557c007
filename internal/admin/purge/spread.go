package purge

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Spread follows a purge from another machine, given the events that it erased
// here. It erases what holdfast made of them: its quotations, candidates and packs.
// It never touches this user's own prompts and private entries, which are not a teammate's to erase.
// Nor does it edit their files: it returns what the person should know. [Finish] must follow the commit.
func Spread(tx *record.Tx, p *store.Project, erased []record.Event) (warnings []string, err error) {
	if len(erased) == 0 {
		return nil, nil
	}
	t := newTrace(tx, p.Features, nil)
	for _, e := range erased {
		t.learn(e, store.Distinctive)
		t.gone = append(t.gone, e.ID())
		if _, kind := p.Features.Of(e.Kind); kind.Missed != nil {
			warnings = append(warnings, kind.Missed(e))
		}
	}
	going, err := t.carriedOn(erased)
	if err != nil {
		return nil, err
	}
	for _, e := range going {
		t.gone = append(t.gone, e.ID())
	}
	err = t.search()
	for _, h := range t.found() {
		if made := h.kind.Quotes || h.feature.Derived; made && h.Chain == record.Private {
			going = append(going, h.Event)
		}
	}
	if err = cmp.Or(err, store.AddTombstones(tx, store.Purged{Names: t.texts.names, Parts: t.texts.wordless, Wholes: t.wholes})); err != nil {
		return nil, err
	}
	rules, err := t.placedRules(p.Place, going)
	if err != nil {
		return nil, err
	}
	for _, line := range rules.lines {
		warnings = append(warnings, "a teammate purged a rule that you promoted; its line stays in "+line.ID+" until you delete it")
	}
	return warnings, Erase(tx, p, going)
}

// carriedOn lists what this machine wrote to the same things before it heard of the purge, and
// would bring the text back: a write that holds it, and a page that was revised from an erased one.
func (t *trace) carriedOn(erased []record.Event) (going []record.Event, err error) {
	unseen, err := t.tx.Unseen(erased)
	gone := slices.Clone(t.gone)
	for _, e := range unseen {
		_, kind := t.features.Of(e.Kind)
		revised := kind.RevisedFrom != nil && slices.ContainsFunc(kind.RevisedFrom(e), func(id string) bool { return slices.Contains(gone, id) })
		if revised || t.holds(e) {
			going, gone = append(going, e), append(gone, e.ID())
		}
	}
	return going, err
}
