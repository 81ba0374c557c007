package capture

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxKey      = 24 // characters
	maxKeyWords = 3
	maxKeyRun   = 8 // Chinese or Japanese characters in a word

	keyNegations = `no not dont doesnt isnt arent cant cannot mustnt shouldnt wont`
	keyStopWords = `the a an and or but so to of in on at for with from by as is are be was were it its this that these those i im
		id we weve you youre our my your me us do does use using please pls always must should can could would will have has
		any all just also now actually nope ok okay fyi btw remember note lets going forward ever still here there if when
		der die das den dem ein eine und ist sind wir ich du bitte immer zu im mit el la los las un una y es de del en que por
		favor siempre le les des du et est l d n ne toujours o os um uma e é da em sempre и в на мы я это всегда пожалуйста`
)

// Key returns a short readable name for a statement: its first few content
// words, with its negation. It is never empty, and not unique.
func Key(text string) string {
	var parts []string
	words := keyWords(text)
	for i, w := range words {
		if len(parts) == maxKeyWords || len(parts) > 1 && endsClause(text[words[i-1].End:w.Start]) {
			break
		}
		switch {
		case w.text == "no" && i == 0 && strings.HasPrefix(text[w.End:], ","), listed(keyStopWords, w.text):
		case listed(keyNegations, w.text):
			parts = append(parts, "no")
		default:
			parts = append(parts, w.text)
		}
	}
	if hasAnyOf(text, "ないで", "禁止") && !hasAnyOf(strings.Join(parts, ""), "禁止") {
		parts = append([]string{"no"}, parts[:min(len(parts), maxKeyWords-1)]...)
	}
	for len(parts) > 2 && utf8.RuneCountInString(strings.Join(parts, "-")) > maxKey {
		parts = parts[:len(parts)-1]
	}
	key := []rune(strings.Join(parts, "-"))
	if len(key) == 0 {
		return "note"
	}
	return strings.TrimRight(string(key[:min(len(key), maxKey)]), "-")
}

// keyWords returns the first runs of letters and digits, in lower case. Hiragana
// mostly spells grammar, so it parts words as a space does.
func keyWords(text string) (words []word) {
	const enough = 40
	length, ideographic := 0, false
	for at, c := range text {
		inner := length > 0 && (c == '\'' || c == '’' && !ideographic) && !listed("l d n", words[len(words)-1].text)
		switch {
		case inner:
		case !isWordRune(c) && !isIdeograph(c), c == '_', unicode.Is(unicode.Hiragana, c):
			length = 0
		default:
			if length == 0 || ideographic != isIdeograph(c) || ideographic && length == maxKeyRun {
				if len(words) == enough {
					return words
				}
				words, length, ideographic = append(words, word{Span: Span{Start: at}}), 0, isIdeograph(c)
			}
			w := &words[len(words)-1]
			if w.End, length = at+utf8.RuneLen(c), length+1; length <= maxKey {
				w.text += string(unicode.ToLower(c))
			}
		}
	}
	return words
}
