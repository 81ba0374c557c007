package prose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Restatements groups the items that say the same, in the order of their first. One decision covers a
// group, so [Gist.Same] must hold for all that they say: no word, number or sign may be left over.
func Restatements[T any](items []T, text func(T) string) (groups [][]T) {
	var firsts []Gist
	alike := map[string][]int{} // so that a long list is not compared pair by pair
	for _, item := range items {
		g := GistOf(text(item))
		outline := g.outline()
		at := slices.IndexFunc(alike[outline], func(i int) bool { return g.Repeats(firsts[i]) || g.Same(firsts[i]) })
		if at < 0 {
			alike[outline] = append(alike[outline], len(groups))
			groups, firsts = append(groups, []T{item}), append(firsts, g)
		} else {
			i := alike[outline][at]
			groups[i] = append(groups[i], item)
		}
	}
	return groups
}

// outline spells each claim's side and concepts. It keeps their order, since "tabs over spaces" is not "spaces over tabs".
func (g Gist) outline() string {
	var b strings.Builder
	for _, c := range g.claims() {
		fmt.Fprint(&b, c.forbids)
		for _, con := range slices.SortedStableFunc(slices.Values(c.concepts), func(a, b concept) int { return cmp.Compare(a.phase, b.phase) }) {
			b.WriteString(" " + con.name)
		}
		b.WriteByte('\n')
	}
	for _, r := range g.wording {
		if strings.ContainsRune("0123456789<>≤≥+#%$€?", r) {
			b.WriteRune(r)
		}
	}
	return b.String()
}
