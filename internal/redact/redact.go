// Package redact masks secrets in text before it is stored.
package redact

import "strings"

// A Finding is one stretch of text that Text masks.
type Finding struct {
	Start, End int    // byte offsets
	Kind       string // a few words for a person, such as "GitHub token"
}

// Text returns s with secrets replaced by "[redacted]".
func Text(s string) string {
	found := Find(s)
	for i := len(found) - 1; i >= 0; i-- {
		s = s[:found[i].Start] + "[redacted]" + s[found[i].End:]
	}
	return s
}

// Find returns what Text masks, in order and not overlapping.
func Find(s string) []Finding {
	var found []Finding
	for i := 0; i < len(s); i++ {
		n := strings.IndexAny(s[i:], " \t\r\n=\"'")
		if n < 0 {
			n = len(s) - i
		}
		if w := s[i : i+n]; n > 20 && (strings.HasPrefix(w, "sk-") || strings.HasPrefix(w, "ghp_")) {
			found = append(found, Finding{i, i + n, "API key"})
		}
		i += n
	}
	return found
}
