package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plain undoes what copying from a page or a terminal adds: no-break spaces and colour codes.
func Plain(s string) string {
	var b strings.Builder
	for s != "" {
		plain, size := firstPlain(s)
		b.WriteString(plain)
		s = s[size:]
	}
	return b.String()
}

// BeforePlain gives the offset in s of an offset in Plain(s).
func BeforePlain(s string, offset int) (at int) {
	for offset > 0 && at < len(s) {
		plain, size := firstPlain(s[at:])
		offset, at = offset-len(plain), at+size
	}
	return at
}

// firstPlain gives what stands for the first character or colour code of s, and the size of that.
func firstPlain(s string) (plain string, size int) {
	if code, escaped := strings.CutPrefix(s, "\x1b["); escaped {
		if rest, colour := strings.CutPrefix(strings.TrimLeft(code, "0123456789;"), "m"); colour {
			return "", len(s) - len(rest)
		}
	}
	r, size := utf8.DecodeRuneInString(s)
	if r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) {
		return " ", size
	}
	return s[:size], size
}
