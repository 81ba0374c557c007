package prose

import (
	"strings"
	"unicode"
)

// Plain undoes what copying from a page or a terminal adds: no-break spaces and colour codes.
func Plain(s string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(s, "\x1b[")
		b.WriteString(before)
		if !found {
			break
		}
		if rest, colour := strings.CutPrefix(strings.TrimLeft(after, "0123456789;"), "m"); colour {
			s = rest
		} else {
			b.WriteString("\x1b[")
			s = after
		}
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Zs, r) {
			return ' '
		}
		return r
	}, b.String())
}
