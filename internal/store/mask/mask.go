// Package mask takes secrets out of text before it is written anywhere.
//
// Start at [Text]. It joins three readers: the scanner knows syntaxes and providers' prefixes (scan.go),
// a random word near a word for a secret needs no syntax (near.go), and what was masked once is known again (known.go).
package mask

import (
	"cmp"
	"slices"
	"strings"
)

const (
	secretMask  = "[redacted]"
	privateMask = "[private]"

	// maxPasses keeps the time linear. Ordinary text settles in two.
	maxPasses = 8
)

// A Finding is one stretch of text that Text masks.
type Finding struct {
	Start, End int    // byte offsets
	Kind       string // a few words for a person, such as "GitHub token"
}

// Text returns s with secrets replaced by "[redacted]" and <private> blocks by
// "[private]". It is idempotent: Text(Text(s)) == Text(s).
func Text(s string) string {
	masked, _ := redact(s)
	return masked
}

// Find returns what Text masks, in order and not overlapping.
func Find(s string) []Finding {
	_, found := redact(s)
	return found
}

// redact scans its own output until nothing more turns up. A mask changes the
// context of its neighbours, so one pass would not be idempotent.
func redact(s string) (string, []Finding) {
	found := privateBlocks(s)
	learn(s, found)
	for range maxPasses {
		masked := apply(s, found)
		more := merge(slices.Concat(scan(masked), nearCues(masked), seenBefore(masked)))
		if len(more) == 0 {
			return masked, found
		}
		toOriginal(more, found)
		learn(s, more)
		found = merge(append(found, more...))
	}
	return secretMask, []Finding{{0, len(s), "secret"}}
}

func (f Finding) mask() string {
	if f.Kind == KindPrivate || f.Kind == KindUnclosed {
		return privateMask
	}
	return secretMask
}

func apply(s string, found []Finding) string {
	if len(found) == 0 {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	at := 0
	for _, f := range found {
		b.WriteString(s[at:f.Start])
		b.WriteString(f.mask())
		at = f.End
	}
	b.WriteString(s[at:])
	return b.String()
}

// merge sorts findings and joins those that overlap.
func merge(found []Finding) []Finding {
	slices.SortFunc(found, func(a, b Finding) int {
		return cmp.Or(a.Start-b.Start, b.End-a.End)
	})
	out := found[:0]
	for _, f := range found {
		if n := len(out) - 1; n >= 0 && f.Start < out[n].End {
			out[n].End = max(out[n].End, f.End)
		} else {
			out = append(out, f)
		}
	}
	return out
}

// toOriginal turns offsets into the text masked by applied into offsets into
// the original. An offset inside a mask moves outward to cover it.
func toOriginal(more, applied []Finding) {
	shift := 0
	locate := func(at int) (from, to int) {
		for ; len(applied) > 0 && applied[0].Start < at+shift; applied = applied[1:] {
			f := applied[0]
			if at+shift < f.Start+len(f.mask()) {
				return f.Start, f.End
			}
			shift += f.End - f.Start - len(f.mask())
		}
		return at + shift, at + shift
	}
	for i := range more {
		more[i].Start, _ = locate(more[i].Start)
		_, more[i].End = locate(more[i].End)
	}
}
