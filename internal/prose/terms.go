package prose

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// Terms returns every term of a text, in order.
func Terms(s string) (all []string) {
	scan(s, false, func(word string) { all = append(all, Stem(word)) })
	return all
}

// Stems remembers the stem of each word, which is most of the work of [Terms] on many texts.
type Stems map[string]string

// stemsKept bounds the memory of [Stems].
const stemsKept = 50_000

// Of is [Terms]. It tells met of each word that it does not remember.
func (known Stems) Of(s string, met func(word string)) (all []string) {
	if len(known) > stemsKept {
		clear(known)
	}
	all = make([]string, 0, len(s)/6)
	scan(s, false, func(word string) {
		term, found := known[word]
		if !found {
			term = Stem(word)
			known[word] = term
			met(word)
		}
		all = append(all, term)
	})
	return all
}

// Spellings returns the words of a text as they are before [Stem].
func Spellings(s string) (all []string) {
	scan(s, true, func(word string) { all = append(all, word) })
	return all
}

// ContentTerms returns the distinct terms that say what a text is about.
func ContentTerms(s string) (distinct []string) {
	seen := map[string]bool{}
	scan(s, true, func(word string) {
		if seen[word] || OneOf(word, stopWords) {
			return
		}
		seen[word] = true
		if term := Stem(word); term == word || !seen[term] {
			seen[term], distinct = true, append(distinct, term)
		}
	})
	return distinct
}

// Rarity is what a term weighs in a ranking, if so many of all the texts have it. It is BM25's.
func Rarity(having, total float64) float64 { return math.Log(1 + (total-having+0.5)/(having+0.5)) }

// Stem gives the term of one word in lower case.
func Stem(word string) string {
	if len(word) < 4 || len(word) > 40 || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") != "" {
		return stemCyrillic(word)
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// stemCyrillic drops the commonest endings, which is enough for a noun to match across its cases.
func stemCyrillic(word string) string {
	if first, _ := utf8.DecodeRuneInString(word); !unicode.Is(unicode.Cyrillic, first) {
		return word
	}
	for _, ending := range []string{"ами", "ями", "ого", "ому", "ов", "ом", "ам", "ах", "ях"} {
		if rest, found := strings.CutSuffix(word, ending); found && utf8.RuneCountInString(rest) >= 3 {
			return rest
		}
	}
	if rest := strings.TrimRight(word, "аеиоуыэюяйь"); utf8.RuneCountInString(rest) >= 3 {
		return rest
	}
	return word
}

// unspaced holds for the scripts that are written without spaces, or join particles to words.
func unspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

func wordy(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r >= 0x300 && unicode.IsMark(r)
}

// scan gives each word in lower case. An identifier gives its parts and then
// the whole, so that max_retries, maxRetries and "max retries" all meet.
func scan(s string, pairsOnly bool, emit func(string)) {
	runes := []rune(s)
	for i := 0; i < len(runes); {
		start := i
		switch {
		case unspaced(runes[i]):
			for i < len(runes) && unspaced(runes[i]) {
				i++
			}
			grams(runes[start:i], pairsOnly, emit)
		case wordy(runes[i]):
			for i++; i < len(runes) && (spaced(runes[i]) || joins(runes, i)); {
				i++
			}
			suffix, length := symbolSuffix(runes[i:])
			identifier(runes[start:i], suffix, emit)
			i += length
		default:
			i++
		}
	}
}

func spaced(r rune) bool { return 'a' <= r && r <= 'z' || wordy(r) && !unspaced(r) }

func joins(runes []rune, i int) bool {
	if i+1 == len(runes) || !spaced(runes[i+1]) {
		return false
	}
	return strings.ContainsRune("_-'’", runes[i]) || runes[i] == '.' && unicode.IsDigit(runes[i-1]) && unicode.IsDigit(runes[i+1])
}

// symbolSuffix spells the end of C# and C++, which would otherwise both be C.
func symbolSuffix(rest []rune) (spelled string, length int) {
	ends := func(n int) bool { return len(rest) == n || !unicode.IsLetter(rest[n]) || unspaced(rest[n]) }
	switch {
	case len(rest) >= 1 && rest[0] == '#' && ends(1) && (len(rest) == 1 || !unicode.IsDigit(rest[1])):
		return "sharp", 1
	case len(rest) >= 2 && rest[0] == '+' && rest[1] == '+' && ends(2):
		return "plusplus", 2
	}
	return "", 0
}

// grams gives a run of unspaced script as pairs of characters, and unless pairsOnly, singly too.
func grams(run []rune, pairsOnly bool, emit func(string)) {
	for i := range run {
		if len(run) == 1 || !pairsOnly {
			emit(string(run[i : i+1]))
		}
		if i+1 < len(run) {
			emit(string(run[i : i+2]))
		}
	}
}

func identifier(word []rune, suffix string, emit func(string)) {
	if n := len(word); n > 2 && (word[n-2] == '\'' || word[n-2] == '’') && unicode.ToLower(word[n-1]) == 's' {
		word = word[:n-2]
	}
	if len(word) > 1 {
		suffix = ""
	}
	whole := make([]byte, 0, 32)
	var cuts []int
	for i, r := range word {
		if 'a' <= r && r <= 'z' { // nearly every letter
			whole = append(whole, byte(r))
			continue
		}
		if r == '_' || r == '-' || i > 0 && isHump(word, i) {
			cuts = append(cuts, len(whole))
		}
		if r == '.' {
			whole = append(whole, '_') // within a version, which stays one term
		} else if wordy(r) && (r < 0x300 || r > 0x36f) {
			whole = utf8.AppendRune(whole, Unaccented(unicode.ToLower(r)))
		}
	}
	if len(cuts) > 0 {
		from := 0
		for _, cut := range slices.Compact(append(cuts, len(whole))) {
			emit(string(whole[from:cut]))
			from = cut
		}
	}
	if len(whole) > 0 {
		emit(string(whole) + suffix)
	}
}

// isHump holds at the C of acmeCorp and of IBMCloud.
func isHump(word []rune, i int) bool {
	return unicode.IsUpper(word[i]) && (unicode.IsLower(word[i-1]) || unicode.IsUpper(word[i-1]) && i+2 < len(word) && unicode.IsLower(word[i+1]))
}

// Unaccented takes the accent off a Latin letter, since people often type without them.
func Unaccented(r rune) rune {
	const from, to = "àáâãäåçèéêëìíîïñòóôõöøùúûüýÿ", "aaaaaaceeeeiiiinoooooouuuuyy"
	if r == 'ё' {
		return 'е'
	}
	if r >= 0xe0 && r <= 0xff {
		if i := strings.IndexRune(from, r); i >= 0 {
			return rune(to[i/2])
		}
	}
	return r
}
