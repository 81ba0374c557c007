package search

import (
	"strings"
	"unicode"

	"github.com/holdfast/holdfast/internal/prose"
)

// Highlight marks the words of a text by which a query finds it.
func Highlight(s, typed string) (stretches []prose.Stretch) {
	q := parse(typed)
	wordy := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	for inWord := false; s != ""; inWord = !inWord {
		end := strings.IndexFunc(s, func(r rune) bool { return wordy(r) != inWord })
		if end < 0 {
			end = len(s)
		}
		stretches, s = append(stretches, prose.Stretch{Text: s[:end], Marked: inWord && q.count(s[:end]) > 0}), s[end:]
	}
	return stretches
}
