package contradict

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

type (
	word  = prose.Word
	words = prose.Words
)

// split also gives the words within code and quotations.
func split(text string) words {
	ws := slices.DeleteFunc(prose.Split(text).Open(prose.Ticked, prose.Quoted), func(w word) bool { return prose.OneOf(w.Raw, "* `") })
	for i := range ws {
		ws[i].Text = spelling(ws[i].Raw)
	}
	return ws
}

// spelling is the same for words and marks that mean the same.
func spelling(raw string) string {
	switch s := strings.ToLower(raw); {
	case strings.HasSuffix(s, "n't"), strings.HasSuffix(s, "n’t"):
		return "not"
	case strings.HasSuffix(s, "'ll"), strings.HasSuffix(s, "’ll"):
		return "will"
	case s == "“", s == "”":
		return `"`
	case s == "-", s == "–":
		return "—"
	case s == "->":
		return "→"
	case s == "|": // between the cells of a table
		return ":"
	default:
		return s
	}
}

// terms gives the distinct stems, sorted, of the words that are not in a list. Each part of an identifier has one.
func terms(ws words, except string) (stems []string) {
	for _, w := range ws {
		if !prose.OneOf(w.Text, except) {
			stems = append(stems, prose.ContentTerms(strings.ReplaceAll(strings.ReplaceAll(prose.Unhump(w.Raw), "_", " "), "-", " "))...)
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

func subset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}
