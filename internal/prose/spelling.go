package prose

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Spelling is a text prepared for finding whole words in it, however they are joined: "Acme Corp" is in
// AcmeCorp, acme_corp and acmecorp.com, and "Mark" is not in markdown. It parts words where [Terms] does, and at digits.
type Spelling struct {
	Text    string // as by [Composed]
	letters string // and digits, without case and accents, and with nothing between words
	pieces  []piece
}

// piece is a word, or as much of one as can be sought alone.
type piece struct {
	at         int32 // in the letters
	start, end int32 // in the text
	apart      bool  // more than a joining sign stands before it
	jumbled    bool  // it goes on a word that looks like a hash or an id
}

// Shape is all that must be known of a name to cut out, at any word of a text, what to compare it with.
type Shape struct {
	Length int   `json:"length"`           // of its letters, in bytes
	Parted uint8 `json:"parted,omitempty"` // of a short name: a bit for each byte that starts a word
	Before int   `json:"before,omitempty"` // how many signs belong to it, as in .env
	After  int   `json:"after,omitempty"`  // and as in C++
}

// Name is what is sought: the same for all its spellings.
type Name struct {
	Shape
	Key     string
	Opening string // as [Spelling.Openings] gives it
}

const (
	// A short name is met by chance: "Isa" in "is a", and "Ada" in a hash. It must be parted as it was given.
	shortName = 8
	// OpeningLength is the most bytes in an opening.
	OpeningLength = 4
)

// Composed is [Plain], with each letter and its accents as one character.
func Composed(text string) string {
	if !strings.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf || c == '\x1b' }) {
		return text
	}
	return norm.NFC.String(Plain(text))
}

// SpellingOf reads a text.
func SpellingOf(text string) Spelling {
	text = Composed(text)
	s := Spelling{Text: text, pieces: make([]piece, 0, len(text)/6+1)}
	letters := make([]byte, 0, len(text))
	var word []rune
	for at, ended := 0, 0; at < len(text); {
		start := at
		for word = word[:0]; at < len(text); {
			c, size := utf8.DecodeRuneInString(text[at:])
			if !wordy(c) && (len(word) == 0 || !continuesWord(c, text[:at], text[at+size:])) || len(word) == 0 && c >= 0x300 && unicode.IsMark(c) || c == '\ufe0f' {
				break
			}
			word, at = append(word, c), at+size
		}
		if len(word) == 0 {
			at += signLen(text[at:])
			continue
		}
		gap, first := text[ended:start], len(s.pieces)
		if first > 0 && divides(gap, text[ended-1], word[0]) {
			letters = append(letters, '.')
		}
		escaped := strings.HasSuffix(gap, `\`) && strings.ContainsRune("nrt", word[0])
		for i, c := range word {
			if i == 0 || i == 1 && escaped || startsPiece(word, i) {
				s.pieces = append(s.pieces, piece{at: int32(len(letters)), start: int32(start), apart: i == 0 && !s.joins(gap), jumbled: i > 0})
			}
			letters, start = appendFolded(letters, c), start+utf8.RuneLen(c)
			s.pieces[len(s.pieces)-1].end = int32(start)
		}
		if len(s.pieces) > first+1 && !isJumbled(word) {
			for i := first; i < len(s.pieces); i++ {
				s.pieces[i].jumbled = false
			}
		}
		ended = at
	}
	s.letters = string(letters)
	return s
}

// continuesWord holds for a soft hyphen, and for the apostrophe of "don't", which has no Don in it.
func continuesWord(c rune, before, after string) bool {
	if c != '\'' && c != '’' {
		return c == '\u00ad'
	}
	next, _ := utf8.DecodeRuneInString(after[min(1, len(after)):])
	return HasAnySuffix(before, "n", "N") && HasAnyPrefix(after, "t", "T") && !wordy(next)
}

// signLen takes a sign that is escaped in a URL, such as %20, for one.
func signLen(text string) int {
	if len(text) >= 3 && text[0] == '%' && (text[1] == '2' && isHexDigit(rune(text[2])) || OneOf(strings.ToLower(text[1:3]), "3a 3d 40 5c 5f")) {
		return 3
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

func isHexDigit(c rune) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'f' }

// divides holds for the signs that count: 10.0.1.1 is not 10.0.11, and no Chinese name runs over a comma.
func divides(gap string, last byte, next rune) bool {
	return OneOf(gap, ". : /") && unicode.IsDigit(rune(last)) && unicode.IsDigit(next) ||
		len(gap) >= 3 && strings.ContainsAny(gap, "，。、；！？")
}

// joins holds for what may stand inside a name: mar_k, I.B.M. and O'Brien.
func (s Spelling) joins(gap string) bool {
	if n := len(s.pieces); n > 0 && s.pieces[n-1].end-s.pieces[n-1].start == 1 && (gap == "." || gap == "'" || gap == "’") {
		return true
	}
	return gap == "-" || gap == "_" || gap == "・"
}

func startsPiece(word []rune, i int) bool {
	last, c := word[i-1], word[i]
	switch {
	case last|c < utf8.RuneSelf:
	case unicode.IsMark(c) || !wordy(c):
		return false
	case isKatakana(last) && isKatakana(c): // a foreign word
		return false
	case unicode.Is(unicode.Hangul, last) && unicode.Is(unicode.Hangul, c): // it has spaces, but not before a particle or a title
		return strings.ContainsRune("은는이가을를의에와과도만로으께한랑님씨야아부까처보라입였예", c)
	case unspaced(last) || unspaced(c) || unicode.In(c, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return true
	}
	return unicode.IsDigit(last) != unicode.IsDigit(c) || isHump(word, i)
}

func isKatakana(c rune) bool { return c == 'ー' || unicode.Is(unicode.Katakana, c) }

// isJumbled holds for a word in which letters and digits take turns.
func isJumbled(word []rune) bool {
	turns, hex := 0, len(word) >= 7
	for i, c := range word {
		if c >= utf8.RuneSelf {
			return false
		}
		if hex = hex && isHexDigit(c); i > 0 && unicode.IsDigit(c) != unicode.IsDigit(word[i-1]) {
			turns++
		}
	}
	return turns > 3 || hex
}

func appendFolded(letters []byte, c rune) []byte {
	switch {
	case c == '\'' || c == '’' || c == '\u00ad' || 0x300 <= c && c <= 0x36f:
		return letters
	case c < utf8.RuneSelf:
		return append(letters, byte(unicode.ToLower(c)))
	case c == 'ß':
		return append(letters, "ss"...)
	case c == 'ł' || c == 'Ł':
		c = 'l'
	case c < 0x400 || 0x1e00 <= c && c <= 0x1fff || 0xff00 <= c && c <= 0xffef: // Latin, Greek, and other widths
		if plain := norm.NFKD.PropertiesString(string(c)).Decomposition(); plain != nil {
			c, _ = utf8.DecodeRune(plain)
		}
	}
	return utf8.AppendRune(letters, Unaccented(unicode.ToLower(unicode.ToUpper(c))))
}

// Name is the whole text as something to seek, if it has a letter or a digit. With signs, those that touch its ends must be there too.
func (s Spelling) Name(signs bool) (name Name, ok bool) {
	if s.letters == "" {
		return name, false
	}
	name.Length, name.Opening = len(s.letters), s.letters[:min(len(s.letters), OpeningLength)]
	if name.Length < shortName {
		for _, p := range s.pieces {
			name.Parted |= 1 << p.at
		}
	}
	if signs {
		before, after := s.Text[:s.pieces[0].start], s.Text[s.pieces[len(s.pieces)-1].end:]
		name.Before = utf8.RuneCountInString(before[len(strings.TrimRightFunc(before, isNotBlank)):])
		name.After = utf8.RuneCountInString(after[:len(after)-len(strings.TrimLeftFunc(after, isNotBlank))])
	}
	name.Key, _ = s.Cut(0, name.Shape)
	return name, true
}

func isNotBlank(c rune) bool { return !IsBlank(c) }

// Head is the text up to the last word that ends within so many bytes.
func (s Spelling) Head(limit int) string {
	over := slices.IndexFunc(s.pieces, func(p piece) bool { return int(p.end) > limit })
	if over <= 0 {
		return s.Text
	}
	return s.Text[:s.pieces[over-1].end]
}

// Openings yields the number of each word with each of the openings that a name there could have.
func (s Spelling) Openings() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i, p := range s.pieces {
			rest := s.letters[p.at:]
			for _, next := range s.pieces[i+1:] {
				if next.at-p.at > OpeningLength {
					break
				}
				if short := strings.TrimSuffix(rest[:next.at-p.at], "."); len(short) < OpeningLength && !yield(i, short) {
					return
				}
			}
			if !yield(i, rest[:min(len(rest), OpeningLength)]) {
				return
			}
		}
	}
}

// Cut gives the key of the name with this shape that starts at a word, and where it stands. The key is empty unless it is whole words.
func (s Spelling) Cut(word int, shape Shape) (key string, where Span) {
	from := int(s.pieces[word].at)
	to := from + shape.Length
	if shape.Length <= 0 || to > len(s.letters) {
		return "", where
	}
	last := s.pieceAt(to - 1)
	ends := to == len(s.letters) || s.letters[to] == '.' || s.pieceAt(to) != last
	inJumble := s.pieces[word].jumbled || last+1 < len(s.pieces) && s.pieces[last+1].jumbled
	if !ends || shape.Length < shortName && (inJumble || !s.partedAs(shape, from)) {
		return "", where
	}
	where = Span{int(s.pieces[word].start), int(s.pieces[last].end)}
	before, after := s.Text[:where.Start], s.Text[where.End:]
	for range min(shape.Before, len(before)) {
		_, size := utf8.DecodeLastRuneInString(before)
		before = before[:len(before)-size]
	}
	for range min(shape.After, len(after)) {
		_, size := utf8.DecodeRuneInString(after)
		after = after[size:]
	}
	return Straight(s.Text[len(before):where.Start]) + s.letters[from:to] + Straight(s.Text[where.End:len(s.Text)-len(after)]), where
}

// Straight straightens quotation marks.
func Straight(text string) string {
	return strings.Map(func(c rune) rune {
		switch c {
		case '‘', '’':
			return '\''
		case '“', '”':
			return '"'
		}
		return c
	}, text)
}

// pieceAt finds the piece that has a byte of the letters.
func (s Spelling) pieceAt(at int) int {
	next, _ := slices.BinarySearchFunc(s.pieces, at+1, func(p piece, at int) int { return int(p.at) - at })
	return next - 1
}

// partedAs reports whether the letters from a place on stand apart only where those of a name do.
func (s Spelling) partedAs(shape Shape, from int) bool {
	for _, p := range s.pieces[s.pieceAt(from)+1:] {
		if int(p.at) >= from+shape.Length {
			break
		}
		if p.apart && shape.Parted>>(int(p.at)-from)&1 == 0 {
			return false
		}
	}
	return true
}

// Around yields the words that have a name's letters in them, whole or not.
func (s Spelling) Around(name Spelling) iter.Seq[string] {
	return func(yield func(string) bool) {
		sought, ok := name.Name(false)
		for from := 0; ok; from++ {
			next := strings.Index(s.letters[from:], name.letters)
			if next < 0 {
				return
			}
			if from += next; sought.Length < shortName && !s.partedAs(sought.Shape, from) {
				continue
			}
			first, last := s.pieceAt(from), s.pieceAt(from+sought.Length-1)
			for s.pieces[first].jumbled {
				first--
			}
			for last+1 < len(s.pieces) && s.pieces[last+1].jumbled {
				last++
			}
			if !yield(s.Text[s.pieces[first].start:s.pieces[last].end]) {
				return
			}
			from = max(from, int(s.pieces[last].at))
		}
	}
}
