package upkeep

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

// pairs finds the facts that a later one repeats or goes against.
func (s survey) pairs(tx *record.Tx) (actions []action, err error) {
	items, err := facts.Of(tx, facts.Fact, facts.Canon)
	items = slices.DeleteFunc(items, func(it *facts.Item) bool { return it.StatusAt(s.now) != facts.Current })
	slices.SortFunc(items, func(a, b *facts.Item) int { return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(a.ID, b.ID)) })
	var later shelf
	shelved := map[string]*facts.Item{}
	for _, it := range items {
		words := wordsOf(it)
		var alike []*facts.Item
		for _, id := range later.alike(it.ID, words) {
			alike = append(alike, shelved[id])
		}
		repeats := func(other *facts.Item) bool {
			return other.Expires == it.Expires && facts.Same(other.Content, it.Content)
		}
		if i := slices.IndexFunc(alike, repeats); i >= 0 {
			actions = append(actions, s.removal(Duplicate, it, alike[i].ID, "is repeated by "+alike[i].ID))
			continue // it is not put on the shelf, so that nothing is removed in favour of it
		}
		denies := func(other *facts.Item) bool {
			apart := other.Target != "" && it.Target != "" && other.Target != it.Target
			return !apart && facts.Contradicts(other.Content, it.Content)
		}
		if i := slices.IndexFunc(alike, denies); i >= 0 {
			a := s.removal(Contradiction, it, alike[i].ID, "is contradicted by the later "+alike[i].ID+" "+describe(alike[i]))
			a.judged = true
			actions = append(actions, a)
		}
		later.add(it.ID, words)
		shelved[it.ID] = it
	}
	return actions, err
}

// wordsOf also has the whole text and the key, so that equal ones always meet.
func wordsOf(it *facts.Item) []string {
	words := append(prose.ContentTerms(it.Statement()), "="+it.Text)
	if it.Key != "" {
		words = append(words, "["+it.Target+" "+it.Key)
	}
	return words
}
