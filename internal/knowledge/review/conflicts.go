package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// ConflictsOver finds the conflicts that some subjects are in. The kind of any of its events tells what a subject is.
func ConflictsOver(tx *record.Tx, subjects map[string]record.Kind) ([]store.Conflict, error) {
	conflicts, listed := []store.Conflict{}, map[string]bool{}
	for id, kind := range subjects {
		find := facts.ConflictOf
		if strings.HasPrefix(string(kind), "entry.") {
			find = memory.ConflictOf
		}
		c, err := find(tx, id)
		if err != nil {
			return nil, err
		}
		if c != nil && !listed[c.Values[0].Event] {
			conflicts, listed[c.Values[0].Event] = append(conflicts, *c), true
		}
	}
	slices.SortFunc(conflicts, func(a, b store.Conflict) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Key, b.Key)) })
	return conflicts, nil
}

// Conflicts lists every key that has several values, and then the rules and facts that disagree.
func Conflicts(tx *record.Tx) ([]store.Conflict, error) {
	entries, err := memory.Contested(tx)
	if err != nil {
		return nil, err
	}
	items, err := facts.Contested(tx)
	if err != nil {
		return nil, err
	}
	subjects := map[string]record.Kind{}
	for _, id := range entries {
		subjects[id] = memory.KindWrite
	}
	for _, id := range items {
		subjects[id] = facts.KindWrite
	}
	conflicts, err := ConflictsOver(tx, subjects)
	if err != nil {
		return nil, err
	}
	disagreements, err := statement.Disagreements(tx)
	return append(conflicts, disagreements...), err
}

// Choose is a person's act: it settles a conflict for the value that an event wrote, and returns it with that value first.
// With more events, it lets those stand that only seemed to disagree.
func Choose(p *store.Project, event string, also ...string) (settled store.Conflict, err error) {
	named := func(name string) func(store.Offer) bool {
		return func(v store.Offer) bool { return v.Event == name }
	}
	find := func(tx *record.Tx) error {
		conflicts, err := Conflicts(tx)
		for _, c := range conflicts {
			if len(also) > 0 && (c.Kind != facts.Disagreement || also[0] == event || !slices.ContainsFunc(c.Values, named(also[0]))) {
				continue
			}
			if i := slices.IndexFunc(c.Values, named(event)); i >= 0 {
				c.Values[0], c.Values[i] = c.Values[i], c.Values[0]
				settled = c
				return nil
			}
		}
		return cmp.Or(err, fmt.Errorf("no conflict has a value with the id %q; `holdfast review` lists those that are open", event))
	}
	if err := p.Record.Read(find); err != nil { // so that a mistyped id creates no store
		return settled, err
	}
	if settled.Personal && !p.IsPersonal() { // so that it creates no store here
		return Choose(p.Personal(), event, also...)
	}
	reviewer := p.Person("")
	err = p.Record.Write(record.Durable, func(tx *record.Tx) error {
		if err := find(tx); err != nil {
			return err
		}
		switch settled.Kind {
		case "entry":
			return memory.Choose(tx, settled.Key, settled.Values[0])
		case facts.Disagreement:
			var err error
			settled, err = statement.Settle(tx, append([]string{event}, also...), reviewer)
			return err
		}
		return facts.Choose(tx, settled.Values[0])
	})
	if errors.Is(err, statement.ErrAllPersonal) {
		return Choose(p.Personal(), event, also...)
	}
	return settled, err
}

// Settled is the receipt of [Choose].
func Settled(c store.Conflict, all bool) string {
	quoted := func(v store.Offer) string { return "“" + prose.Line(v.Text, 200) + "”" }
	if all {
		return "They stay, and are no longer marked as disagreeing."
	} else if c.Kind != facts.Disagreement {
		return quoted(c.Values[0]) + " stays. The next sync tells the others."
	}
	done := quoted(c.Values[0]) + " stays."
	for _, lost := range c.Values[1:] {
		if lost.Personal && !c.Values[0].Personal {
			done += " Your personal rule " + quoted(lost) + " now holds only in your other projects."
		} else {
			done += " " + quoted(lost) + " is out of use."
		}
	}
	return done
}
