package prose

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// OneOf reports whether s is in a list that is parted by white space. Tables are kept
// as such strings, which unlike maps cost nothing when the program starts.
func OneOf(s, list string) bool {
	for at := 0; s != ""; at++ {
		next := strings.Index(list[at:], s)
		if next < 0 {
			break
		}
		at += next
		if end := at + len(s); (at == 0 || list[at-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return !strings.ContainsAny(s, " \t\n")
		}
	}
	return false
}

// Phrases is a list, parted by white space, that is looked up in a text as [Spell] gives it.
// A phrase has "_" between its words. "^" ties it to the start and "$" to the end, and "*" lets its last word go on.
type Phrases string

// Spell gives the folded words of a text with "_" between them, but none within Chinese or Japanese.
// A quotation or a piece of code is spelled "§".
func Spell(text string) string { return Split(text).Spell() }

// Spell is the function of that name.
func (ws Words) Spell() string {
	var b strings.Builder
	ideographic := false
	for _, w := range ws {
		text := "§"
		if w.Kind == Bare {
			text = strings.ReplaceAll(strings.TrimFunc(w.Text, func(c rune) bool { return !wordy(c) }), "-", "_")
		}
		if w.Kind == Sign || text == "" {
			continue
		}
		first, _ := utf8.DecodeRuneInString(text)
		if b.Len() > 0 && (!ideographic || !IsIdeograph(first)) {
			b.WriteByte('_')
		}
		b.WriteString(text)
		ideographic = IsIdeograph(first)
	}
	return b.String()
}

// A phrase is one of a list, without its signs.
type phrase struct {
	words               string
	opens, closes, stem bool
}

// indexes holds each list that has been used, by the first byte of its phrases.
var indexes sync.Map

func (p Phrases) index() map[byte][]phrase {
	known, _ := indexes.Load(p)
	if index, ok := known.(map[byte][]phrase); ok {
		return index
	}
	index := map[byte][]phrase{}
	for words := range strings.FieldsSeq(string(p)) {
		var one phrase
		words, one.opens = strings.CutPrefix(words, "^")
		words, one.closes = strings.CutSuffix(words, "$")
		one.words, one.stem = strings.CutSuffix(words, "*")
		index[words[0]] = append(index[words[0]], one)
	}
	indexes.Store(p, index)
	return index
}

// longestAt returns the end of the longest phrase that starts at said[at], or 0.
func longestAt(index map[byte][]phrase, said string, at int) (longest int) {
	for _, p := range index[said[at]] {
		if p.opens && at > 0 || !strings.HasPrefix(said[at:], p.words) {
			continue
		}
		end := at + len(p.words)
		for p.stem && end < len(said) && said[end] != '_' {
			end++
		}
		last, _ := utf8.DecodeLastRuneInString(p.words)
		if end == len(said) || !p.closes && (said[end] == '_' || IsIdeograph(last)) {
			longest = max(longest, end)
		}
	}
	return longest
}

// find returns where a phrase first stands, or the zero Span.
func (p Phrases) find(said string) Span {
	index := p.index()
	for at, c := range said {
		if at == 0 || said[at-1] == '_' || IsIdeograph(c) {
			if end := longestAt(index, said, at); end > 0 {
				return Span{at, end}
			}
		}
	}
	return Span{}
}

// In reports whether said has one of the phrases.
func (p Phrases) In(said string) bool { return p.find(said).End > 0 }

// Trim takes the phrases off the start of said.
func (p Phrases) Trim(said string) string {
	for index := p.index(); said != ""; {
		end := longestAt(index, said, 0)
		if end == 0 {
			break
		}
		said = strings.TrimPrefix(said[end:], "_")
	}
	return said
}

// Cover reports whether said has nothing but these phrases, and numbers.
func (p Phrases) Cover(said string) bool {
	for {
		said = p.Trim(said)
		rest := strings.TrimPrefix(said[Digits(said):], "_")
		if rest == said {
			return said == ""
		}
		said = rest
	}
}

// Without takes the first phrase out of said.
func (p Phrases) Without(said string) string {
	s := p.find(said)
	return strings.Trim(said[:s.Start]+strings.TrimPrefix(said[s.End:], "_"), "_")
}
