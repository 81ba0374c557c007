// Package prose reads and shapes text, with no model and no I/O. Start at [Split].
//
// Every reader takes a text as the words of Split, cuts it with [Sentences], and looks words up with
// [OneOf] or [Phrases]. The lists that they share, such as [Negations], are in vocabulary.go.
// [Terms] are the stems by which a text is found, and [Rarity] weighs them. A [Gist] tells whether
// two statements are the same, and a [Spelling] whether a text has a name.
package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Span is a range of byte offsets into a text, on rune boundaries.
type Span struct{ Start, End int }

// In returns the piece of text that s spans.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// WordKind says how a [Word] was written.
type WordKind int

// The kinds of word.
const (
	Bare   WordKind = iota // also a path, a flag, a number, or a run of Chinese or Japanese
	Sign                   // a mark of punctuation, or a symbol
	Ticked                 // all that stands between backticks
	Quoted                 // all that stands between quotation marks
)

// Word is the unit in which every reader takes a text.
type Word struct {
	Span
	Kind    WordKind
	Raw     string // as written
	Text    string // as by [Fold]
	Literal bool   // it stood between backticks
}

// Is reports whether w is prose, and in a list of words.
func (w Word) Is(list string) bool { return !w.Literal && OneOf(w.Text, list) }

// Words are in the order of their text.
type Words []Word

// maxQuotation is the number of bytes within which a quotation must close, or its mark is a stray one.
const maxQuotation = 600

// Split cuts a text into words. Only white space is left out.
func Split(text string) Words {
	words := make(Words, 0, len(text)/5+1)
	for at := 0; at < len(text); {
		c, size := utf8.DecodeRuneInString(text[at:])
		if !IsBlank(c) {
			w := wordAt(text, at)
			words, size = append(words, w), len(w.Raw)
		}
		at += size
	}
	return words
}

func wordAt(text string, at int) Word {
	rest := text[at:]
	c, size := utf8.DecodeRuneInString(rest)
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	glued := isWordRune(before) || before == '`' || before == ')'
	word := func(kind WordKind, length int) Word {
		return Word{Span: Span{at, at + length}, Kind: kind, Raw: rest[:length], Text: Fold(rest[:length])}
	}
	switch quoted := quotationLen(rest, c, glued); {
	case quoted > 0 && c == '`':
		return word(Ticked, quoted)
	case quoted > 0:
		return word(Quoted, quoted)
	case IsIdeograph(c):
		return word(Bare, len(rest)-len(strings.TrimLeftFunc(rest, IsIdeograph)))
	case strings.ContainsRune("❌🚫⛔✗✘👎", c):
		cross := word(Bare, size)
		cross.Text = "not"
		return cross
	case strings.HasPrefix(rest, "->"):
		return word(Sign, len("->"))
	case isWordRune(c) || !glued && before != c:
		if length := wordLen(rest); length > 0 {
			return word(Bare, length)
		}
	}
	return word(Sign, size)
}

// quotationLen returns the length of the quotation or code that text opens with the mark c, or 0.
func quotationLen(text string, c rune, glued bool) int {
	closer := closerOf(c)
	single := c == '\'' || c == '‘'
	if closer == "" || single && glued {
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

func closerOf(opener rune) string {
	switch opener {
	case '`', '"', '\'':
		return string(opener)
	case '“':
		return "”"
	case '‘':
		return "’"
	case '„':
		return "“"
	case '«':
		return "»"
	case '「':
		return "」"
	}
	return ""
}

// wordLen keeps paths, globs, flags, versions, URLs, contractions and 1,000 in one piece. It is 0 at a sign.
func wordLen(text string) (end int) {
	technical := text[0] == '-' || text[0] == '.' // a flag or a path, which may have more signs in it
	for at, c := range text {
		before, after := text[:at], text[at+1:]
		technical = technical || c == '/'
		switch {
		case isWordRune(c), c == '/', c == '%' && end > 0, c == '*' && isWildcard(before, after, technical):
			end = at + utf8.RuneLen(c)
		case end == 0:
			if at == 2 || !strings.ContainsRune(".~#@$-", c) {
				return 0
			}
		case c == '\'' || c == '’':
			if at > end || at <= len("jusqu") && OneOf(strings.ToLower(before), "l d n j c s t m qu jusqu") {
				return end // French elision
			}
		case c == ',' && Digits(text[at-1:]) > 0 && Digits(after) == 3:
		case at-end >= 3, at > end && text[end-1] != '/' && (c == '-' && !technical || c == '.' && text[at-1] == '.'):
			return end
		case !strings.ContainsRune(`.:-\`, c) && (!technical || !strings.ContainsRune("[]+@=$", c)):
			return end
		}
	}
	return end
}

// isWildcard tells the star of a glob from that of emphasis.
func isWildcard(before, after string, technical bool) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, "."))
	switch {
	case HasAnySuffix(before, "/", "/*"), HasAnyPrefix(after, "/", "*/"):
		return true
	case strings.HasSuffix(before, "*"), strings.HasPrefix(after, "*"):
		return false
	case strings.HasSuffix(before, "."):
		return before[0] == '*'
	}
	return technical || HasAnyPrefix(after, ".", "_") && isWordRune(next)
}

// Open puts in the place of each word of the given kinds the words within it. Quotation marks stay, and backticks go.
func (ws Words) Open(kinds ...WordKind) Words {
	opened := make(Words, 0, len(ws))
	for _, w := range ws {
		if !slices.Contains(kinds, w.Kind) {
			opened = append(opened, w)
			continue
		}
		_, from := utf8.DecodeRuneInString(w.Raw)
		_, closer := utf8.DecodeLastRuneInString(w.Raw)
		to := len(w.Raw) - closer
		add := func(offset int, within Words) {
			for _, inner := range within {
				inner.Span = Span{w.Start + offset + inner.Start, w.Start + offset + inner.End}
				inner.Literal = inner.Literal || w.Kind == Ticked
				opened = append(opened, inner)
			}
		}
		if w.Kind == Quoted {
			add(0, Split(w.Raw[:from]))
		}
		add(from, Split(w.Raw[from:to]).Open(kinds...))
		if w.Kind == Quoted {
			add(to, Split(w.Raw[to:]))
		}
	}
	return opened
}

// Unsigned drops the signs, in place.
func (ws Words) Unsigned() Words {
	return slices.DeleteFunc(ws, func(w Word) bool { return w.Kind == Sign })
}

// At gives an empty word beyond either end.
func (ws Words) At(i int) Word {
	if i < 0 || i >= len(ws) {
		return Word{}
	}
	return ws[i]
}

// Index finds the first word that is in a list, or gives -1.
func (ws Words) Index(list string) int {
	return slices.IndexFunc(ws, func(w Word) bool { return w.Is(list) })
}

// Has reports whether any word is in a list.
func (ws Words) Has(list string) bool { return ws.Index(list) >= 0 }

// Before returns the words up to the first that is in a list.
func (ws Words) Before(list string) Words {
	if i := ws.Index(list); i >= 0 {
		return ws[:i]
	}
	return ws
}

// Cut splits at the words of a list, and drops them.
func (ws Words) Cut(list string) (pieces []Words) {
	for len(ws) > 0 {
		piece := ws.Before(list)
		if len(piece) > 0 {
			pieces = append(pieces, piece)
		}
		ws = ws[min(len(piece)+1, len(ws)):]
	}
	return pieces
}

// Parts returns the runs of letters and digits: "force-push" has two.
func Parts(s string) []string { return strings.FieldsFunc(s, func(c rune) bool { return !wordy(c) }) }

// Unhump puts a space before each hump of a name in camel case.
func Unhump(name string) string {
	var b strings.Builder
	last := ' '
	for _, c := range name {
		if unicode.IsUpper(c) && unicode.IsLower(last) {
			b.WriteByte(' ')
		}
		b.WriteRune(c)
		last = c
	}
	return b.String()
}

// Fold spells a word the way the word lists do: in lower case, and without accents or apostrophes, since people leave those out.
func Fold(raw string) string {
	return strings.Map(func(c rune) rune {
		if c == '\'' || c == '’' {
			return -1
		}
		return Unaccented(unicode.ToLower(c))
	}, raw)
}

func isWordRune(c rune) bool { return c == '_' || wordy(c) && c != '\ufe0f' && !IsIdeograph(c) }

// IsIdeograph holds for the characters of Chinese and Japanese.
func IsIdeograph(c rune) bool {
	return 0x3041 <= c && c <= 0x30ff && c != '・' || 0x3400 <= c && c <= 0x9fff
}

// IsBlank holds for white space and the byte order mark.
func IsBlank(c rune) bool { return unicode.IsSpace(c) || c == '\ufeff' }

// Digits counts those that s starts with.
func Digits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }
