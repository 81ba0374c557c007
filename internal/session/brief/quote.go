package brief

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// continuation starts each further line of a quotation. No line of stored text
// can then pass for an item or a heading.
const continuation = "  | "

// hostTags wrap injected text, or mark the host's own. Stored text must not open or close one.
var hostTags = []string{"system-reminder", "hook_context", "task-notification", "session_context", "untrusted_context", "system>"}

// Quote gives stored text so that it stays text in what a model reads.
func Quote(s string) string { return `"` + Escape(s) + `"` }

// Escape is how a text reads within a quotation. Some terminals paste a line break as a lone CR.
func Escape(s string) string {
	s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
	return strings.ReplaceAll(defuse(prose.Printable(s)), "\n", "\n"+continuation)
}

// inline is for a stored name that stands outside quotation marks.
func inline(s string) string {
	return strings.ReplaceAll(defuse(prose.Printable(s)), "\n", " ")
}

func defuse(s string) string {
	pieces := strings.Split(s, "<")
	for i := 1; i < len(pieces); i++ {
		name := strings.ToLower(prose.Head(strings.TrimLeft(pieces[i], "/ "), 20))
		for _, tag := range hostTags {
			if strings.HasPrefix(name, tag) {
				pieces[i] = `\` + pieces[i]
			}
		}
	}
	return strings.Join(pieces, "<")
}
