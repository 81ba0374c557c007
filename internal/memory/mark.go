package memory

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/capture"
	"github.com/holdfast/holdfast/internal/text"
)

// markReach is how many bytes on each side of a sentence are read to judge it.
const markReach = 400

// Mark puts marker wherever s says the withdrawn sentence, in any case. The same
// words stay where they are part of something else, as in "list the files that use tabs".
func (w Withdrawal) Mark(s, marker string) string {
	haystack, needle := strings.ToLower(s), strings.ToLower(w.Text)
	if len(haystack) != len(s) || len(needle) != len(w.Text) {
		haystack, needle = s, w.Text
	}
	var b strings.Builder
	done := 0
	for at := 0; needle != ""; {
		i := strings.Index(haystack[at:], needle)
		if i < 0 {
			break
		}
		start := at + i
		if at = start + len(needle); isStatement(s[:start], s[start:at], s[at:]) {
			b.WriteString(s[done:start] + marker)
			done = at
		}
	}
	return b.String() + s[done:]
}

// isStatement reports whether some words say all that their sentence or clause says.
func isStatement(before, words, after string) bool {
	before, after = text.Tail(before, markReach), text.Head(after, markReach)
	around := before + words + after
	for _, s := range capture.Sentences(around) {
		if s.Start <= len(before) && len(before) < s.End && capture.Parse(around[s.Start:s.End]).Repeats(capture.Parse(words)) {
			return true
		}
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, " \t"))
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " \t"))
	// "v1.2" and "web/app" go on after their punctuation.
	_, size := utf8.DecodeRuneInString(after)
	second, _ := utf8.DecodeRuneInString(after[size:])
	goesOn := strings.ContainsAny(after[:size], "./-_") && isWordRune(second)
	return !isWordRune(last) && !isWordRune(next) && !goesOn
}

func isWordRune(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }
