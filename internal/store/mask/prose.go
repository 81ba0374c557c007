package mask

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// prose masks X in "the password is X", where the word at [start, end) is the
// noun. X must look like a credential, since most such sentences hold none.
func (sc *scanner) prose(start, end int, class nameClass) int {
	s := sc.s
	if at(s, end) != ' ' {
		return 0
	}
	name := s[skipBack(s, start, isName):end]
	if oneOf(name, "key") { // "the API key is X", but not "the cache key is X"
		_, before := lastWord(s[max(0, start-16):start])
		class = classifyKey(before, false)
	} else if class != passwordName {
		class = classify(name, false)
	}
	if class == plainName {
		return 0
	}
	i, linked := afterVerb(s, end+1)
	v := valueAt(s, i)
	text := strings.TrimRight(v.text, "?")
	if isHarmless(text) || isCode(text) || strings.Contains(text, "=") && !isRandom(text) {
		return 0
	}
	var secret bool
	switch {
	case class != passwordName:
		secret = linked && len(text) >= 8 && isCredential(text) && longestRun(text) >= 6 ||
			isRandom(text) && (linked || strings.Contains(name, "_"))
	case v.quoted && s[v.end] != '`':
		secret = linked && !isTerm(text) || name == "PASSWORD" || isCredential(text) // SQL, in the second case
	default:
		secret = isCredential(text) && (linked || isEnvName(name) || isLetter(text[0]) && longestRun(text) >= 6) ||
			hasSuffixFold(s[:i], " is ") && isPlainPassword(text) && endsClause(s, v.start+len(text))
	}
	if !secret {
		return 0
	}
	return sc.addValue(v, class.kind())
}

// isPlainPassword tells "swordfish" from what people say of a password: that it is stored, optional or weak.
func isPlainPassword(word string) bool {
	const endings = "ed ing ly able ible al ive ous ful less ent ant ary ory ic ure ate ete where thing"
	const said = `weak strong short long blank right correct good fine okay safe unsafe same here there above below gone lost known unknown
		shown given taken stolen written hidden broken forgotten sent kept left reset plain plaintext cleartext clear random unique easy hard
		simple complex stale ready done mine yours ours theirs this that what which used only enough again next last first inside fake
		dummy default secret bogus leaky null void over back also still just then like either`
	word = strings.ToLower(word)
	return len(word) >= 4 && all(word, isLetter) && !isTerm(word) && !prose.OneOf(word, said) && !prose.HasAnySuffix(word, strings.Fields(endings)...)
}

func endsClause(s string, i int) bool {
	return endsLine(s, i) || among(s[i], ".,;!)") && at(s, i+1) <= ' '
}

// afterVerb skips "is", "is now", "for the admin is" and the like at i.
func afterVerb(s string, i int) (next int, linked bool) {
	next = i
	aside := hasPrefixFold(s[i:], "for ") || hasPrefixFold(s[i:], "of ")
	for range 6 {
		end := skip(head(s, i+32), i, isName)
		word := s[i:end]
		if at(s, end) == ':' {
			end++
		}
		if at(s, end) != ' ' {
			break
		}
		i = end + 1
		if oneOf(word, "is", "was", "to", "now", "still", "set", "just", "be") {
			next, linked, aside = i, true, false
		} else if !aside {
			break
		}
	}
	return next, linked
}

// identifiedBy masks the password in SQL's IDENTIFIED BY 'password'.
func (sc *scanner) identifiedBy(end int) int {
	const by = " by '"
	if !hasPrefixFold(sc.s[end:], by) {
		return 0
	}
	v := valueAt(sc.s, end+len(by)-1)
	if isHarmless(v.text) {
		return 0
	}
	return sc.addValue(v, "password")
}
