package contradict

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word, a value or a punctuation mark.
type token struct {
	raw, word string   // as written, and in lower case
	stems     []string // an identifier has one for each of its parts
	class     class
	value     value
	offset    int
	code      bool // inside backticks
	clause    int
	segment   int  // a run of clauses that share a mood
	void      bool // asserts nothing about the present
	negated   bool
}

func (t *token) is(c class) bool { return t.class&c != 0 }
func (t *token) live() bool      { return !t.void && !t.negated }
func (t *token) past() bool {
	return t.is(irregular) || len(t.word) > 3 && strings.HasSuffix(t.word, "ed") && !strings.HasSuffix(t.word, "eed")
}

// topical reports whether the token names something.
func (t *token) topical() bool {
	return len(t.stems) > 0 && !t.is(function|generic|verb|mark|negative)
}

func (t *token) capital() bool {
	r, _ := utf8.DecodeRuneInString(t.raw)
	return unicode.IsUpper(r)
}

// at returns an empty mark beyond either end, which spares callers the bounds.
func at(ts []token, i int) *token {
	if i < 0 || i >= len(ts) {
		return &token{class: mark, clause: -1, segment: -1}
	}
	return &ts[i]
}

// maxTokens bounds the work on one sentence; prose is never this long.
const maxTokens = 200

func (l *lexicon) tokens(text string) []token {
	var ts []token
	code := false
	for i := 0; i < len(text) && len(ts) < maxTokens; {
		r, n := utf8.DecodeRuneInString(text[i:])
		rest := text[i:]
		switch {
		case r == '`':
			code = !code
		case unicode.IsSpace(r) || r == '*' || r == '\ufe0f':
		case ideograph(r):
			t := l.word(rest[:n], i, code)
			if unicode.Is(unicode.Hiragana, r) || strings.ContainsRune("的是为在了", r) {
				t.class |= function
			}
			ts = append(ts, t)
		case wordRune(r) || startsPath(rest):
			n = wordLength(rest)
			ts = l.appendWord(ts, rest[:n], i, code)
		default:
			var word string
			word, n = punctuation(rest, n)
			ts = append(ts, token{raw: rest[:n], word: word, class: l.classes[word] | mark, offset: i, code: code})
		}
		i += n
	}
	return joinValues(ts)
}

// punctuation gives the marks that mean the same one spelling.
func punctuation(s string, n int) (string, int) {
	for _, p := range [][2]string{
		{"->", "→"}, {"=>", "→"}, {"- ", "—"}, {"–", "—"}, {"==", "="}, {"：", ":"}, {"，", ","}, {"、", ","},
		{"“", `"`}, {"”", `"`}, {"«", `"`}, {"»", `"`}, {"？", "?"},
	} {
		if strings.HasPrefix(s, p[0]) {
			return p[1], len(p[0])
		}
	}
	return s[:n], n
}

// ideograph reports a script without spaces, where each character is a token.
func ideograph(r rune) bool {
	return r > 0x2e7f && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

func wordRune(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !ideograph(r)
}

func startsPath(s string) bool {
	for _, p := range []string{"./", "../", "~/", "/", "."} {
		if rest, ok := strings.CutPrefix(s, p); ok && rest != "" {
			if r := rune(rest[0]); r < utf8.RuneSelf && unicode.IsLetter(r) || len(p) > 1 {
				return true
			}
		}
	}
	return false
}

func wordLength(s string) int {
	end, url := 1, false
	for i, r := range s {
		switch {
		case wordRune(r) || r == '/' || r == '%':
			end = i + utf8.RuneLen(r)
		case r == ':' && strings.HasPrefix(s[i:], "://"):
			url = true
		case r == ',' && i > 0 && digit(s[i-1]) && leadingDigits(s[i+1:]) == 3:
		case strings.ContainsRune("._-:'’~", r), url && strings.ContainsRune("?=&#@", r):
		default:
			return end
		}
	}
	return end
}

// appendWord adds a word, taking apart contractions and host:port pairs.
func (l *lexicon) appendWord(ts []token, raw string, offset int, code bool) []token {
	if i := strings.IndexAny(raw, "'’"); i > 0 {
		ts = append(ts, l.word(raw[:i], offset, code))
		switch strings.ToLower(strings.TrimLeft(raw[i:], "'’")) {
		case "t":
			ts[len(ts)-1] = l.word("not", offset, code)
		case "ll", "d":
			ts = append(ts, l.word("will", offset, code))
		case "s", "re", "ve", "m":
		default: // an elided article, as in l'API
			ts[len(ts)-1] = l.word(strings.TrimLeft(raw[i:], "'’"), offset, code)
		}
		return ts
	}
	t := l.word(raw, offset, code)
	if name, rest, ok := strings.Cut(raw, ":"); ok && t.value.kind == none && rest != "" && digit(rest[0]) {
		if name == "localhost" || strings.Count(name, ".") == 3 {
			name = "port"
		}
		return append(ts, l.word(name, offset, code), l.word(rest, offset, code))
	}
	return append(ts, t)
}

func (l *lexicon) word(raw string, offset int, code bool) token {
	t := token{raw: raw, word: strings.ToLower(raw), offset: offset, code: code}
	if _, known := l.synonyms[t.word]; known || l.classes[t.word] != 0 {
		t.stems, t.class = []string{l.stem(t.word)}, l.class(t.word)
		return t
	}
	if t.value = parseValue(t.word); t.value.kind != none {
		return t
	}
	for _, p := range parts(raw) {
		t.stems = append(t.stems, l.stem(p))
	}
	if len(t.stems) == 1 {
		t.class = l.class(t.word)
	}
	// MySQL and TypeScript are single names, whatever their capitals.
	if whole := l.stem(t.word); l.families[whole] != 0 {
		t.stems = []string{whole}
	}
	return t
}

// parts splits an identifier of any case style into lower-case words.
func parts(s string) []string {
	var out []string
	for _, field := range strings.FieldsFunc(s, func(r rune) bool { return !wordRune(r) && !ideograph(r) }) {
		from, prev := 0, rune(0)
		for i, r := range field {
			if unicode.IsUpper(r) && unicode.IsLower(prev) {
				out, from = append(out, strings.ToLower(field[from:i])), i
			}
			prev = r
		}
		out = append(out, strings.ToLower(field[from:]))
	}
	return out
}

func anyIs(ts []token, c class) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.is(c) })
}
