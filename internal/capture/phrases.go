package capture

import (
	"strings"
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

func (p phrases) in(said string) bool {
	for phrase := range strings.FieldsSeq(string(p)) {
		if find(said, phrase).End > 0 {
			return true
		}
	}
	return false
}

// find returns where a phrase first stands, or the zero Span.
func find(said, phrase string) Span {
	phrase, opens := strings.CutPrefix(phrase, "^")
	phrase, closes := strings.CutSuffix(phrase, "$")
	phrase, stem := strings.CutSuffix(phrase, "*")
	for at := 0; !opens || at == 0 && strings.HasPrefix(said, phrase); at++ {
		next := strings.Index(said[at:], phrase)
		if next < 0 {
			break
		}
		at += next
		end := at + len(phrase)
		for stem && end < len(said) && said[end] != '_' {
			end++
		}
		last, _ := utf8.DecodeLastRuneInString(phrase)
		if (at == 0 || said[at-1] == '_' || startsIdeographic(phrase)) && (end == len(said) || !closes && (said[end] == '_' || isIdeograph(last))) {
			return Span{at, end}
		}
	}
	return Span{}
}

// trim takes the phrases off the start of said, the longest first.
func (p phrases) trim(said string) string {
	for {
		longest := 0
		for phrase := range strings.FieldsSeq(string(p)) {
			if phrase = strings.TrimPrefix(phrase, "^"); said != "" && phrase[0] == said[0] {
				longest = max(longest, find(said, "^"+phrase).End)
			}
		}
		if longest == 0 {
			return said
		}
		said = strings.TrimPrefix(said[longest:], "_")
	}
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

// without takes the first of each phrase out of said.
func (p phrases) without(said string) string {
	for phrase := range strings.FieldsSeq(string(p)) {
		if s := find(said, phrase); s.End > 0 {
			said = strings.Trim(said[:s.Start]+strings.TrimPrefix(said[s.End:], "_"), "_")
		}
	}
	return said
}
