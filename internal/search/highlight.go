package search

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Highlight marks the words of a text by which a query finds it.
func Highlight(s, typed string) (stretches []prose.Stretch) {
	q := parse(typed)
	for _, part := range prose.Parts(s) {
		before, after, _ := strings.Cut(s, part)
		stretches, s = append(stretches, prose.Stretch{Text: before}, prose.Stretch{Text: part, Marked: q.count(part) > 0}), after
	}
	return append(stretches, prose.Stretch{Text: s})
}
