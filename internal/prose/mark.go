package prose

import (
	"cmp"
	"slices"
	"strings"
)

// Stretch is a piece of a text. Put end to end, the stretches are the whole of it.
type Stretch struct {
	Text   string
	Marked bool
}

// Mark cuts s at the first place of each part. Parts that overlap are joined.
func Mark(s string, parts []string) (stretches []Stretch) {
	var ranges [][2]int
	for _, part := range parts {
		if start := strings.Index(s, part); start >= 0 && part != "" {
			ranges = append(ranges, [2]int{start, start + len(part)})
		}
	}
	slices.SortFunc(ranges, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
	at := 0
	take := func(end int, marked bool) {
		if end > at {
			stretches, at = append(stretches, Stretch{s[at:end], marked}), end
		}
	}
	for _, r := range ranges {
		take(r[0], false)
		take(r[1], true)
	}
	take(len(s), false)
	return stretches
}
