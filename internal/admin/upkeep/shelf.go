package upkeep

import (
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
)

// compared is how many of the most alike a fact is compared with. Comparing all pairs would take minutes.
const compared = 4

// shelf indexes facts by their words. The zero value is empty.
type shelf struct {
	ids    []string
	having map[string][]int
}

// add puts a fact on the shelf.
func (sh *shelf) add(id string, words []string) {
	if sh.having == nil {
		sh.having = map[string][]int{}
	}
	for _, word := range words {
		sh.having[word] = append(sh.having[word], len(sh.ids))
	}
	sh.ids = append(sh.ids, id)
}

// alike names the facts but self that share the most words, a rare word counting for more.
func (sh *shelf) alike(self string, words []string) (best []string) {
	scores := make([]float64, len(sh.ids))
	for _, word := range words {
		weight := prose.Rarity(float64(len(sh.having[word])), float64(len(sh.ids)))
		for _, i := range sh.having[word] {
			scores[i] += weight
		}
	}
	for len(best) < compared && len(scores) > 0 {
		i := slices.Index(scores, slices.Max(scores))
		if scores[i] == 0 {
			break
		}
		if scores[i] = 0; sh.ids[i] != self {
			best = append(best, sh.ids[i])
		}
	}
	return best
}
