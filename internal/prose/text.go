package prose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Units counts the UTF-16 code units of s, the measure of JavaScript hosts.
func Units(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// Count gives "1 rule" or "3 rules". It knows the endings of our own nouns.
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ry"):
		noun = noun[:len(noun)-1] + "ies"
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Printable spells out the characters that steer a terminal or reorder what it
// shows. Line feeds and tabs stay, and CRLF becomes a line feed.
func Printable(s string) string {
	if !strings.ContainsFunc(s, steers) {
		return s
	}
	var b strings.Builder
	for _, r := range strings.ReplaceAll(s, "\r\n", "\n") {
		if steers(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func steers(r rune) bool {
	if r == '\n' || r == '\t' {
		return false
	}
	separator := r == 0x2028 || r == 0x2029
	reorders := 0x202a <= r && r <= 0x202e || 0x2066 <= r && r <= 0x2069
	return unicode.IsControl(r) || separator || reorders
}

// Line puts s on one line of at most limit characters, for a preview.
func Line(s string, limit int) string {
	s = strings.Join(strings.Fields(s), " ")
	if utf8.RuneCountInString(s) <= limit {
		return s
	}
	return string([]rune(s)[:max(limit-1, 0)]) + "…"
}

// Head returns the longest start of s that has at most n bytes and ends between characters.
func Head(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:n]
}

// Tail returns the longest end of s that has at most n bytes and starts at a character.
func Tail(s string, n int) string {
	start := max(len(s)-n, 0)
	for start < len(s) && !utf8.RuneStart(s[start]) {
		start++
	}
	return s[start:]
}

// List joins the first few names with commas and counts the rest.
func List(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// HasAnyPrefix reports whether text starts with one of the prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// HasAnySuffix reports whether text ends with one of the suffixes.
func HasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// HasAny reports whether text contains one of the parts.
func HasAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// Stretch is a piece of a text. Put end to end, the stretches are the whole of it.
type Stretch struct {
	Text   string
	Marked bool
}

// Mark cuts s at the first place of each part. Parts that overlap are joined.
func Mark(s string, parts []string) []Stretch {
	var spans []Span
	for _, part := range parts {
		if start := strings.Index(s, part); start >= 0 && part != "" {
			spans = append(spans, Span{start, start + len(part)})
		}
	}
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	return MarkSpans(s, spans)
}

// MarkSpans is [Mark] for places that are known, and in order.
func MarkSpans(s string, spans []Span) (stretches []Stretch) {
	at := 0
	take := func(end int, marked bool) {
		if end > at {
			stretches, at = append(stretches, Stretch{s[at:end], marked}), end
		}
	}
	for _, span := range spans {
		take(min(span.Start, len(s)), false)
		take(min(span.End, len(s)), true)
	}
	take(len(s), false)
	return stretches
}
