package capture

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// phrases is a list, parted by white space, that is looked up in a text as spell gives it.
// A phrase has "_" between its words. "^" ties it to the start and "$" to the end, and "*" lets its last word go on.
type phrases string

// spell gives the folded words of a text with "_" between them, but none within Chinese or Japanese.
func spell(text string) string { return join(splitWords(text, Span{0, len(text)})) }

func join(words []word) string {
	var b strings.Builder
	for i, w := range words {
		if i > 0 && (!startsIdeographic(w.text) || !startsIdeographic(words[i-1].text)) {
			b.WriteByte('_')
		}
		b.WriteString(w.text)
	}
	return b.String()
}

func startsIdeographic(s string) bool {
	c, _ := utf8.DecodeRuneInString(s)
	return isIdeograph(c)
}

// A phrase is one of a list, without its signs.
type phrase struct {
	words               string
	opens, closes, stem bool
}

// indexes holds each list that has been used, by the first byte of its phrases.
var indexes sync.Map

func (p phrases) index() map[byte][]phrase {
	if known, ok := indexes.Load(p); ok {
		if index, ok := known.(map[byte][]phrase); ok {
			return index
		}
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
		if end == len(said) || !p.closes && (said[end] == '_' || isIdeograph(last)) {
			longest = max(longest, end)
		}
	}
	return longest
}

// find returns where a phrase first stands, or the zero Span.
func (p phrases) find(said string) Span {
	index := p.index()
	for at, c := range said {
		if at == 0 || said[at-1] == '_' || isIdeograph(c) {
			if end := longestAt(index, said, at); end > 0 {
				return Span{at, end}
			}
		}
	}
	return Span{}
}

func (p phrases) in(said string) bool { return p.find(said).End > 0 }

// trim takes the phrases off the start of said.
func (p phrases) trim(said string) string {
	for index := p.index(); said != ""; {
		end := longestAt(index, said, 0)
		if end == 0 {
			break
		}
		said = strings.TrimPrefix(said[end:], "_")
	}
	return said
}

// cover reports whether said has nothing but these phrases, and numbers.
func (p phrases) cover(said string) bool {
	for {
		said = p.trim(said)
		rest := strings.TrimPrefix(strings.TrimLeftFunc(said, isDigit), "_")
		if rest == said {
			return said == ""
		}
		said = rest
	}
}

// without takes the first phrase out of said.
func (p phrases) without(said string) string {
	s := p.find(said)
	return strings.Trim(said[:s.Start]+strings.TrimPrefix(said[s.End:], "_"), "_")
}
