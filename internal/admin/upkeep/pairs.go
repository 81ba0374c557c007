package upkeep

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

// compared is how many of the most alike a fact is compared with. Comparing all pairs would take minutes.
const compared = 4

// pairs finds the facts that a later one repeats or goes against.
func (s survey) pairs(tx *record.Tx) (actions []action, err error) {
	items, err := facts.Of(tx, facts.Fact, facts.Canon)
	items = slices.DeleteFunc(items, func(it *facts.Item) bool { return it.StatusAt(s.now) != facts.Current })
	slices.SortFunc(items, func(a, b *facts.Item) int { return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(a.ID, b.ID)) })
	later := shelf{having: map[string][]int{}}
	for _, it := range items {
		words := wordsOf(it)
		alike := later.alike(words)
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
		later.add(it, words)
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

// shelf indexes facts by their words.
type shelf struct {
	items  []*facts.Item
	having map[string][]int
}

func (sh *shelf) add(it *facts.Item, words []string) {
	for _, word := range words {
		sh.having[word] = append(sh.having[word], len(sh.items))
	}
	sh.items = append(sh.items, it)
}

// alike returns the facts that share the most words, a rare word counting for more.
func (sh *shelf) alike(words []string) (best []*facts.Item) {
	scores := make([]float64, len(sh.items))
	for _, word := range words {
		weight := prose.Rarity(float64(len(sh.having[word])), float64(len(sh.items)))
		for _, i := range sh.having[word] {
			scores[i] += weight
		}
	}
	for range min(compared, len(scores)) {
		i := slices.Index(scores, slices.Max(scores))
		if scores[i] == 0 {
			break
		}
		best, scores[i] = append(best, sh.items[i]), 0
	}
	return best
}
