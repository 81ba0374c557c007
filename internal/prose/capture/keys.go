package capture

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
)

const (
	maxKey      = 24 // characters
	maxKeyWords = 3
	maxKeyText  = 1000 // bytes that are read
	maxKeyRun   = 8    // Chinese or Japanese characters in a word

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
	words := prose.Split(prose.Head(text, maxKeyText)).Open(prose.Ticked, prose.Quoted).Unsigned()
	for i, w := range words {
		if len(parts) > 1 && endsClause(text[words[i-1].End:w.Start]) {
			break
		}
		for _, word := range keyWords(w.Raw) {
			switch {
			case len(parts) == maxKeyWords, word == "no" && i == 0 && strings.HasPrefix(text[w.End:], ","), prose.OneOf(word, keyStopWords):
			case prose.OneOf(word, "not "+prose.Contractions):
				parts = append(parts, "no")
			default:
				parts = append(parts, word)
			}
		}
	}
	if prose.HasAny(text, "ないで", "禁止") && !prose.HasAny(strings.Join(parts, ""), "禁止") {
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

// keyWords returns the runs of letters and digits in a word, in lower case. Hiragana
// mostly spells grammar, so it parts words as a space does.
func keyWords(raw string) (words []string) {
	spaced := strings.Map(func(c rune) rune {
		switch {
		case c == '\'' || c == '’':
			return -1
		case unicode.Is(unicode.Hiragana, c):
			return ' '
		}
		return unicode.ToLower(c)
	}, raw)
	for _, part := range prose.Parts(spaced) {
		if !strings.ContainsFunc(part, prose.IsIdeograph) {
			words = append(words, part)
			continue
		}
		for run := range slices.Chunk([]rune(part), maxKeyRun) {
			words = append(words, string(run))
		}
	}
	return words
}
