package mask

import "strings"

const kindPrivate = "private text"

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
		case hasPrefixFold(s[i:], opening):
			if depth++; depth == 1 {
				start = i
			}
		case depth > 0 && hasPrefixFold(s[i:], closing):
			if depth--; depth == 0 {
				found = append(found, Finding{start, i + len(closing), kindPrivate})
			}
		}
	}
	if depth > 0 {
		found = append(found, Finding{start, len(s), kindPrivate})
	}
	return found
}

// Private masks only the private blocks, which is quick. It lets a caller cut a
// huge text before [Text] without parting a block from its opening tag.
func Private(s string) string { return apply(s, privateBlocks(s)) }
