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

// isStatement reports whether some words say all that their clause says.
func isStatement(before, words, after string) bool {
	before = text.Tail(before, markReach)
	before = before[strings.LastIndexByte(before, '\n')+1:]
	after, _, _ = strings.Cut(text.Head(after, markReach), "\n")
	line, start, end := before+words+after, len(before), len(before)+len(words)
	for _, held := range capture.Read(line).Held {
		if held.Start < end && start < held.End {
			within := start <= held.Start && held.End <= end
			return within || capture.Parse(line[held.Start:held.End]).Repeats(capture.Parse(words))
		}
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(before))
	next, _ := utf8.DecodeRuneInString(strings.TrimSpace(after))
	return !unicode.In(last, unicode.Letter, unicode.Digit) && !unicode.In(next, unicode.Letter, unicode.Digit)
}
