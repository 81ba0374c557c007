package mask

import (
	"iter"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// isInWord is what a pasted secret is made of. The rest is the syntax around it.
func isInWord(c byte) bool { return isAlnum(c) || among(c, "-_+/!#$%^*~") }

// isInPassword takes in the signs that a password may have too.
func isInPassword(c byte) bool { return ' ' < c && c < 0x7f && c != '|' && !isQuote(c) }

// spans yields the runs of bytes in a class that have at least a length.
func spans(s string, class func(byte) bool, least int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := 0; i < len(s); {
			if s[i] == '\\' && isEscape(at(s, i+1)) {
				i += 2
				continue
			}
			end := skip(s, i, class)
			if end-i >= least && !yield(i, end) {
				return
			}
			i = max(end, i+1)
		}
	}
}

// words yields the stretches that could be a secret, without the marks of emphasis around them.
func words(s string, least int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start, end := range spans(s, isInWord, least) {
			if start = skip(s[:end], start, isMark); strings.HasPrefix(s[start:end], "//") { // after a URL's scheme
				start += 2
			}
			end = max(start, skipBack(s, end, isMark))
			if end-start >= least && !yield(start, end) {
				return
			}
		}
	}
}

// looksRandom tells "k3Jx9QpT2m" from "parseV2Token" and "internal/k8s/v1beta1": little of it can be pronounced.
func looksRandom(word string) bool {
	for start, end := range spans(word, func(c byte) bool { return isInWord(c) && !among(c, "-_/") }, 8) {
		run := word[start:min(end, start+window)]
		mixed, digits := some(run, isUpper) && some(run, isLower), some(run, isDigit)
		if name := run[:skipBack(run, len(run), isDigit)]; digits && all(name, isLetter) && pronounced(name) == len(name) {
			continue // Zanzibar7731
		}
		share := 7 // tenths. A short word, or one without digits, is more likely a name.
		if !digits || len(run) < 10 {
			share = 5
		}
		if (mixed && digits || len(run) >= 12 && some(run, isLetter) && (mixed || digits)) && pronounced(run)*10 < len(run)*share {
			return true
		}
	}
	return false
}

// pronounced counts the letters that stand in syllables: three or more of one case, with a vowel and no heap of consonants.
func pronounced(run string) (letters int) {
	for i := 0; i < len(run); {
		end := skip(run, i+1, isLower)
		if isUpper(run[i]) && end == i+1 {
			if end = skip(run, i, isUpper); isLower(at(run, end)) {
				end--
			}
		}
		if !isLetter(run[i]) {
			end = i + 1
		} else if isSyllables(strings.ToLower(run[i:end])) {
			letters += end - i
		}
		i = end
	}
	return letters
}

func isSyllables(part string) bool {
	consonants, vowels := 0, 0
	for i := range len(part) {
		if consonants++; among(part[i], "aeiouy") {
			consonants, vowels = 0, vowels+1
		} else if consonants > 4 || part[i] == 'q' && at(part, i+1) != 'u' && part != "sql" {
			return false
		}
	}
	return len(part) >= 3 && vowels*7 > len(part) || oneOf(part, "id", "is", "to", "of", "on", "by", "db", "sql", "ssh", "jwt", "http", "https", "html", "xml", "tls")
}

func isHex(word string) bool {
	return all(word, func(c byte) bool { return isDigit(c) || among(c|0x20, "abcdef") || c == '-' }) && some(word, isDigit)
}

// punctuated yields the random stretches that have signs in them which end a word, as a password manager makes them: k3J&x9@Qp?T2.
// The names on either side, as in user:VALUE@host, are left out, and so are the signs at its ends.
func punctuated(s string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start, end := range spans(s, isInPassword, 10) {
			if scheme := strings.Index(s[start:end], "://"); scheme >= 0 { // only what stands before its host
				start, end = start+scheme, start+max(scheme, strings.LastIndexByte(s[start:end], '@'))
			}
			if v := s[start:end]; len(v) > window || all(v, isInWord) || !some(v, isUpper) {
				continue
			}
			start, end = withoutNames(s, start, end)
			v := s[start:end]
			if len(v) >= 8 && !all(v, isInWord) && isJumble(v) && !yield(start, end) {
				return
			}
		}
	}
}

func isSign(c byte) bool { return !isAlnum(c) }

func withoutNames(s string, start, end int) (from, to int) {
	isName := func(run string) bool {
		return len(run) >= 2 && pronounced(run)*4 >= len(run)*3 || oneOf(run, "pw", "pwd")
	}
	for {
		start = skip(s[:end], start, isSign)
		next := skip(s[:end], start, isAlnum)
		if !isName(s[start:next]) || !among(at(s[:end], next), "=:(/._-[>") {
			break
		}
		start = next
	}
	for {
		end = max(start, skipBack(s, end, isSign))
		last := max(start, skipBack(s, end, isAlnum))
		if !isName(s[last:end]) || last == start || !among(s[last-1], "@./-_") {
			return start, end
		}
		end = last
	}
}

// isJumble tells a password from code, versions and dates: it has both cases, changes between kinds of character all the time, and little of it can be pronounced.
func isJumble(v string) bool {
	if !some(v, isUpper) || !some(v, isLower) || prose.HasAny(v, "redacted", "a-z", "A-Z", "0-9", "].", ").", "()", `\`) || isOurID(strings.Split(v, "@")[0]) {
		return false
	}
	digits, odd := 0, 0
	for _, c := range []byte("0123456789") {
		digits += strings.Count(v, string(c))
	}
	for _, c := range "!@#$%^&*?~" {
		odd += min(1, strings.Count(v, string(c)))
	}
	changes := turns(v)
	return (changes >= 2 && changes*10 >= len(v) || changes+odd >= 4) && digits*2 < len(v) && pronounced(v)*5 < len(v)*2
}

// turns counts the changes between digits and letters, and to upper case.
func turns(v string) (n int) {
	for i := 1; i < len(v); i++ {
		if a, b := v[i-1], v[i]; isAlnum(a) && isAlnum(b) && (isDigit(a) != isDigit(b) || isLower(a) && isUpper(b)) {
			n++
		}
	}
	return n
}

// withSigns widens a finding over the signs at its ends that no sentence or syntax would put there.
func withSigns(s string, f Finding) Finding {
	f.Start = skipBack(s, f.Start, func(c byte) bool { return among(c, "!#$%^~") })
	f.End = skip(s, f.End, func(c byte) bool { return among(c, "=!#$%^~") })
	return f
}
