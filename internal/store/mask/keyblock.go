package mask

import "strings"

// keyBlock masks a PEM, OpenSSH or PGP private key whose first line is at start.
func (sc *scanner) keyBlock(start int) int {
	const dashes, begin, kind = "-----", "-----BEGIN ", "private key"
	s := sc.s
	if !strings.HasPrefix(s[start:], begin) {
		return 0
	}
	label, _, ok := strings.Cut(head(s[start+len(begin):], 64), dashes)
	if !ok || !strings.Contains(label, "PRIVATE KEY") {
		return 0
	}
	body := start + len(begin) + len(label) + len(dashes)
	n := strings.Index(s[body:], dashes)
	if n >= 0 && strings.HasPrefix(s[body+n:], dashes+"END ") {
		end := skip(s, body+n+len(dashes), func(c byte) bool { return isUpper(c) || c == ' ' })
		end = skipBack(s, end, isBlank)
		if strings.HasPrefix(s[end:], dashes) {
			end += len(dashes)
		}
		return sc.add(start, end, kind)
	}
	if n >= 0 {
		s = s[:body+n]
	}
	// A first line with no key after it is only a mention.
	if end := keyDataEnd(s, body); end > body {
		return sc.add(start, end, kind)
	}
	return 0
}

// keyDataEnd returns where a key cut off before its last line stops, so that
// the words after it survive.
func keyDataEnd(s string, i int) int {
	end, newLine := i, false
	for i < len(s) {
		switch c := s[i]; {
		case c == '\n':
			i, newLine = i+1, true
		case c == '\\' && isEscape(at(s, i+1)):
			i, newLine = i+2, true
		case c <= ' ' || isQuote(c) || among(c, `\>#`):
			i++
		default:
			next := skip(s, i, isToken)
			if at(s, next) == ':' && oneOf(s[i:next], "proc-type", "dek-info", "version", "comment") {
				i = skip(s, i, func(c byte) bool { return c != '\n' && c != '\\' })
				continue
			}
			next = skip(s, i, isBase64)
			wholeLine := newLine && next > i && (endsLine(s, next) || among(s[next], `\".`))
			if next-i < 16 && !wholeLine {
				return end
			}
			i, end, newLine = next, next, false
		}
	}
	return end
}
