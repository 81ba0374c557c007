package contradict

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
)

// A word may also be a value or a punctuation mark.
type word struct {
	text    string // in lower case
	raw     string
	offset  int
	literal bool // in backticks, or alone in quotes
}

// is reports whether the word is prose, and in a list.
func (w word) is(list string) bool { return !w.literal && in(w.text, list) }

// in reports whether s is in a list that is separated by single spaces.
func in(s, list string) bool {
	for from := 0; s != ""; from++ {
		i := strings.Index(list[from:], s)
		if i < 0 {
			break
		}
		from += i
		if end := from + len(s); (from == 0 || list[from-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
	}
	return false
}

// terms gives the stems of what a word names, one for each part of an identifier.
func (w word) terms() (stems []string) {
	var spaced []rune
	last := ' '
	for _, r := range w.raw {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced = append(spaced, ' ')
		}
		if r == '_' || r == '-' {
			r = ' '
		}
		spaced, last = append(spaced, r), r
	}
	return prose.ContentTerms(string(spaced))
}

type words []word

// at gives an empty word beyond either end.
func (ws words) at(i int) word {
	if i < 0 || i >= len(ws) {
		return word{}
	}
	return ws[i]
}

func (ws words) index(list string) int {
	return slices.IndexFunc(ws, func(w word) bool { return w.is(list) })
}

func (ws words) has(list string) bool { return ws.index(list) >= 0 }

// before returns the words up to the first that is in a list.
func (ws words) before(list string) words {
	if i := ws.index(list); i >= 0 {
		return ws[:i]
	}
	return ws
}

// cut splits at the words of a list, and drops them.
func (ws words) cut(list string) (pieces []words) {
	for len(ws) > 0 {
		piece := ws.before(list)
		if len(piece) > 0 {
			pieces = append(pieces, piece)
		}
		ws = ws[min(len(piece)+1, len(ws)):]
	}
	return pieces
}

// terms gives the distinct terms, sorted, of the words that are not in a list.
func (ws words) terms(except string) (stems []string) {
	for _, w := range ws {
		if !in(w.text, except) {
			stems = append(stems, w.terms()...)
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

func subset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}

func split(text string) (ws words) {
	literal := false
	for i := 0; i < len(text); {
		r, n := utf8.DecodeRuneInString(text[i:])
		if length := wordLength(text[i:]); length > 0 {
			n = length
		} else if strings.HasPrefix(text[i:], "->") {
			n = 2
		}
		if r == '`' {
			literal = !literal
		} else if !unicode.IsSpace(r) && r != '*' {
			ws = append(ws, word{spelling(text[i : i+n]), text[i : i+n], i, literal})
		}
		i += n
	}
	return ws
}

// spelling is the same for words and marks that mean the same.
func spelling(raw string) string {
	switch s := strings.ToLower(raw); {
	case strings.HasSuffix(s, "n't"), strings.HasSuffix(s, "n’t"):
		return "not"
	case strings.HasSuffix(s, "'ll"), strings.HasSuffix(s, "’ll"):
		return "will"
	case s == "“", s == "”":
		return `"`
	case s == "-", s == "–":
		return "—"
	case s == "->":
		return "→"
	case s == "|": // between the cells of a table
		return ":"
	default:
		return s
	}
}

// wordLength keeps paths, URLs, versions and 1,000 whole. It is 0 at a mark.
func wordLength(s string) (end int) {
	for i, r := range s {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r == '/' || end > 0 && (r == '%' || unicode.IsMark(r)):
			end = i + utf8.RuneLen(r)
		case r == ',' && end > 0 && digits(s[i-1:]) > 0 && digits(s[i+1:]) == 3:
		case end > 0 && i-end < 3 && strings.ContainsRune("._-:'’", r), i < 2 && strings.ContainsRune(".~#", r):
		default:
			return end
		}
	}
	return end
}

// digits counts those that s starts with.
func digits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }
