package memory

import (
	"strings"
	"unicode"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
)

// markReach is how many bytes on each side of a sentence are read to judge it.
const markReach = 400

// Mark puts marker wherever s says the withdrawn sentence, in any case but that of its flags and paths. The same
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
		if at = start + len(needle); prose.GistOf(s[start:at]).Repeats(prose.GistOf(w.Text)) && isStatement(s[:start], s[start:at], s[at:]) {
			b.WriteString(s[done:start] + marker)
			done = at
		}
	}
	return b.String() + s[done:]
}

// isStatement reports whether some words say all that their clause says, but for a "please" or an "and".
func isStatement(before, words, after string) bool {
	before, after = prose.Tail(before, markReach), prose.Head(after, markReach)
	lead := before[len(strings.TrimRightFunc(before, inClause)):]
	rest := after[:len(after)-len(strings.TrimLeftFunc(after, inClause))]
	// "v1.2" and "web/app" go on after their punctuation.
	if len(after) > 1 && strings.ContainsAny(after[:1], "./-_") && after[1] > ' ' && inClause(rune(after[1])) {
		return false
	}
	// A prohibition needs no comma before it.
	if (strings.HasSuffix(lead, " and ") || strings.HasSuffix(lead, " but ")) && (capture.Block{Text: words}).Forbids() {
		lead = ""
	}
	alone := strings.Trim(lead+rest, " '’") == ""
	return alone || prose.GistOf(lead+words+rest).Repeats(prose.GistOf(words))
}

func inClause(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune(" '’", c)
}
