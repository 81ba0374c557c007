package mask

import "strings"

// window is how much of an unquoted value is read to judge it. The rest is
// read only once the value is known to be a secret.
const window = 128

// A value is the text at [start, end), without its quotes.
type value struct {
	text       string
	start, end int
	quoted     bool
}

// valueAt reads the quoted string or the bare word at i.
func valueAt(s string, i int) value {
	if among(at(s, i), "bfr") && isQuote(at(s, i+1)) {
		i++ // a Python string prefix
	}
	if quote := quoteAt(s, i); quote != "" {
		i += len(quote)
		// A quote before a blank may be closing the text around the name.
		if end := closingQuote(s, i, quote); end >= 0 && (len(quote) == 3 || !among(at(s, i), " ,;)")) {
			return value{s[i:end], i, end, true}
		}
	}
	end := bareEnd(head(s, i+window), i)
	return value{s[i:end], i, end, false}
}

func quoteAt(s string, i int) string {
	switch rest := s[i:]; {
	case strings.HasPrefix(rest, `"""`), strings.HasPrefix(rest, "'''"):
		return rest[:3]
	case strings.HasPrefix(rest, `\"`):
		return rest[:2]
	case isQuote(at(rest, 0)):
		return rest[:1]
	}
	return ""
}

func closingQuote(s string, i int, quote string) int {
	for ; i < len(s) && (s[i] != '\n' || len(quote) == 3); i++ {
		if s[i] == quote[0] && strings.HasPrefix(s[i:], quote) {
			return i
		}
		if s[i] == '\\' {
			i++
		}
	}
	return -1
}

// bareEnd returns where an unquoted value ends. Punctuation belongs to it
// unless it reads as the syntax around it.
func bareEnd(s string, start int) int {
	i, unopened := start, 0
	for ; i < len(s) && (isAlnum(s[i]) || !endsBare(s, i)); i++ {
		switch s[i] {
		case '(', '[', '{':
			unopened--
		case ')', ']', '}':
			unopened++
		}
	}
	for ; i > start; i-- {
		if unopened > 0 && among(s[i-1], ")]}") {
			unopened--
		} else if !among(s[i-1], ".,;:") {
			break
		}
	}
	return i
}

func endsBare(s string, i int) bool {
	next := at(s, i+1)
	switch c := s[i]; c {
	case '"', '`':
		return true
	case '\'':
		return !isAlnum(next)
	case '\\':
		return next == 'n' || next == 'r' || next == '"'
	case '<':
		return next == '/'
	case '&', ';', ',':
		return next <= ' ' || next == '&' || at(s, skip(s, i+1, isName)) == '='
	case 0xE3: // CJK punctuation, which no space follows
		return next == 0x80
	case 0xEF:
		return next == 0xBC
	default:
		return c <= ' '
	}
}

// addValue masks v, reading on past the window.
func (sc *scanner) addValue(v value, kind string) int {
	if !v.quoted {
		v.end = max(v.end, bareEnd(sc.s, v.start))
	} else if sc.quote == 0 && len(quoteAt(sc.s, v.end)) == 1 {
		sc.quote = sc.s[v.end] // the scan skips the opening quote but meets the closing one
	}
	return sc.add(v.start, v.end, kind)
}

// endsLine reports whether at most a comment follows i on its line.
func endsLine(s string, i int) bool {
	j := skip(s, i, isBlank)
	return j == len(s) || s[j] == '\n' || s[j] == '\r' || s[j] == '#' && j > i || strings.HasPrefix(s[j:], `\n`)
}
