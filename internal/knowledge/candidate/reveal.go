package candidate

import (
	"fmt"
	"strings"
)

// Reveal spells out each hidden character that [Warnings] warns of, so that a person can read all that they accept.
func Reveal(s string) string {
	var b strings.Builder
	runes := []rune(s)
	for i, r := range runes {
		if hidden(runes, i) {
			fmt.Fprintf(&b, "<U+%04X>", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
