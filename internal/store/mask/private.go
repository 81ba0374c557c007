package mask

import "strings"

// The kinds of a private block.
const (
	KindPrivate  = "private text"
	KindUnclosed = "<private> tag that is never closed, which hides all after it"
)

// privateBlocks finds the outermost <private> blocks, tags included.
func privateBlocks(s string) []Finding {
	const opening, closing = "<private>", "</private>"
	var found []Finding
	start, depth := 0, 0
	for i := 0; ; i++ {
		n := strings.IndexByte(s[i:], '<')
		if n < 0 {
			break
		}
		i += n
		switch {
		case depth == 0 && hasPrefixFold(s[i:], opening) && isMention(s, i, len(opening)):
		case hasPrefixFold(s[i:], opening):
			if depth++; depth == 1 {
				start = i
			}
		case depth > 0 && hasPrefixFold(s[i:], closing):
			if depth--; depth == 0 {
				found = append(found, Finding{start, i + len(closing), KindPrivate})
			}
		}
	}
	if depth > 0 {
		found = append(found, Finding{start, len(s), KindUnclosed})
	}
	return found
}

// Private masks only the private blocks, which is quick. It lets a caller cut a
// huge text before [Text] without parting a block from its opening tag.
func Private(s string) string { return apply(s, privateBlocks(s)) }

// isMention tells talk of the tag at i from a use of it: it is quoted, or the next word calls it a tag and nothing closes it.
func isMention(s string, i, length int) bool {
	if isQuote(at(s, i-1)) && at(s, i+length) == s[i-1] {
		return true
	}
	next := skip(s, i+length, isBlank)
	if next == i+length || !oneOf(s[next:skip(s, next, isLetter)], "tag", "tags", "element", "elements", "block", "blocks", "marker", "section") {
		return false
	}
	for ; next < len(s); next++ {
		if s[next] == '>' && hasSuffixFold(s[:next], "private") {
			return !hasSuffixFold(s[:next], "</private")
		}
	}
	return true
}

// Unclosed reports whether a text opens a private block and never closes it.
func Unclosed(s string) bool {
	found := privateBlocks(s)
	return len(found) > 0 && found[len(found)-1].Kind == KindUnclosed
}
