package facts

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/contradict"
)

// Statement is a fact as a sentence.
func (c Content) Statement() string {
	if c.Key != "" {
		return c.Key + ": " + c.Text
	}
	return c.Text
}

// Same reports whether two facts say the same thing.
func Same(a, b Content) bool {
	return a.Key == b.Key && a.Target == b.Target && (a.Text == b.Text || prose.GistOf(a.Text).Repeats(prose.GistOf(b.Text)))
}

// Contradicts reports whether one fact plainly goes against another: it reverses it, or gives one of its values differently.
func Contradicts(later, earlier Content) bool {
	if later.Key != "" && later.Key == earlier.Key {
		return later.Text != earlier.Text
	}
	known := contradict.Record{Facts: []contradict.Fact{{Key: earlier.Key, Value: earlier.Text}}}
	return prose.GistOf(later.Text).Reverses(prose.GistOf(earlier.Text)) || len(contradict.Find(later.Statement(), known)) > 0
}

// Conflicts names the current facts among items that new content goes against.
func Conflicts(content Content, items []*Item) (conflicts []string) {
	for _, it := range items {
		if it.Current() && Contradicts(content, it.Content) {
			conflicts = append(conflicts, fmt.Sprintf("%s %s says %q", it.Form, it.ID, it.Statement()))
		}
	}
	return conflicts
}

// LineLimit is the longest fact, in characters.
const LineLimit = 500

// FitsLine allows a sentence that its document had wrapped, but not paragraphs or code.
func FitsLine(s string) bool {
	return utf8.RuneCountInString(s) <= LineLimit && !strings.Contains(s, "\n\n") && !strings.Contains(s, "```")
}

// Unwrapped is a text as a fact has it.
func Unwrapped(s string) string {
	return strings.Join(prose.Names(strings.Split(s, "\n"), strings.TrimSpace), " ")
}
