package capture

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A word is a word of the prompt, one Chinese or Japanese character, or a whole
// inline quotation or piece of code.
type word struct {
	Span
	text string // folded; opaque for a quotation or code
}

const (
	opaque       = "§"
	maxQuotation = 600 // bytes; a mark that is not closed by then is a stray one
)

func splitWords(p string, s Span) []word {
	words := make([]word, 0, (s.End-s.Start)/5+1)
	for at := s.Start; at < s.End; {
		rest := p[at:s.End]
		c, size := utf8.DecodeRuneInString(rest)
		glued := len(words) > 0 && words[len(words)-1].End == at
		switch quoted := quotationLen(rest, c, glued); {
		case quoted > 0:
			size = quoted
			words = append(words, word{Span: Span{at, at + size}, text: opaque})
		case c > unicode.MaxLatin1 && strings.ContainsRune("❌🚫⛔✗✘👎", c):
			words = append(words, word{Span: Span{at, at + size}, text: "not"})
		case isIdeograph(c):
			words = append(words, word{Span: Span{at, at + size}, text: rest[:size]})
		case isWordRune(c):
			size = wordLen(rest)
			words = append(words, word{Span{at, at + size}, fold(rest[:size])})
		}
		at += size
	}
	return words
}

// quotationLen returns the length of the quotation or code that text opens with the mark c, or 0.
func quotationLen(text string, c rune, glued bool) int {
	var closer string
	switch c {
	case '`', '"', '\'':
		closer = text[:1]
	case '“':
		closer = "”"
	case '‘':
		closer = "’"
	case '„':
		closer = "“"
	case '«':
		closer = "»"
	case '「':
		closer = "」"
	default:
		return 0
	}
	single := c == '\'' || c == '‘'
	if single && glued {
		return 0
	}
	window := text[:min(len(text), maxQuotation)]
	for at := utf8.RuneLen(c); ; {
		next := strings.Index(window[at:], closer)
		if next < 0 {
			return 0
		}
		at += next + len(closer)
		if after, _ := utf8.DecodeRuneInString(text[at:]); !single || !isWordRune(after) {
			return at
		}
	}
}

// wordLen keeps paths, versions, URLs and contractions in one piece.
func wordLen(text string) int {
	end := 0
	for at, c := range text {
		switch {
		case isWordRune(c):
			end = at + utf8.RuneLen(c)
		case c == '\'' || c == '’':
			if at > end || listed("l d n j c s t m qu jusqu", strings.ToLower(text[:min(at, 6)])) {
				return end // French elision
			}
		case c == ',' && at == end && isDigit(rune(text[at-1])) && at+1 < len(text) && isDigit(rune(text[at+1])):
		case !strings.ContainsRune("./:-@=\\", c), at-end >= 3, c == '.' && at > end && text[at-1] == '.', c == '-' && at > end:
			return end
		}
	}
	return end
}

func isWordRune(c rune) bool {
	if c < utf8.RuneSelf {
		return isNameRune(c) && c != '-'
	}
	return (unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.In(c, unicode.Mn, unicode.Mc) && c != '\ufe0f') && !isIdeograph(c)
}

func isIdeograph(c rune) bool { return isKana(c) || 0x3400 <= c && c <= 0x9fff }

func isKana(c rune) bool { return 0x3041 <= c && c <= 0x30ff && c != '・' }

func isAbbreviation(raw string) bool {
	return len(raw) <= 6 && listed("e.g i.e eg ie vs cf approx incl z.b bzw ca ggf d.h p.ej mr mrs dr т.е т.к", strings.ToLower(raw))
}

// fold spells a word the way the word lists do: in lower case, without accents
// or apostrophes, since people leave those out, and with "_" for a hyphen.
func fold(raw string) string {
	return strings.Map(func(c rune) rune {
		switch c = unicode.ToLower(c); c {
		case '\'', '’':
			return -1
		case '-':
			return '_'
		case 'á', 'à', 'â', 'ã', 'ä':
			return 'a'
		case 'é', 'è', 'ê', 'ë':
			return 'e'
		case 'í', 'î', 'ï':
			return 'i'
		case 'ó', 'ô', 'õ', 'ö':
			return 'o'
		case 'ú', 'ù', 'û', 'ü':
			return 'u'
		case 'ç':
			return 'c'
		case 'ñ':
			return 'n'
		case 'ё':
			return 'е'
		}
		return c
	}, raw)
}

// listed reports whether w is one of the space-separated words of list.
func listed(list, w string) bool {
	for at := 0; w != ""; at++ {
		next := strings.Index(list[at:], w)
		if next < 0 {
			break
		}
		at += next
		if end := at + len(w); (at == 0 || list[at-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return true
		}
	}
	return false
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

func hasAnyOf(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func isNameRune(c rune) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || isDigit(c) || c == '-' || c == '_'
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

func isBlank(c rune) bool { return unicode.IsSpace(c) || c == '\ufeff' }
