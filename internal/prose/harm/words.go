package harm

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxText bounds the work in a hook. A note makes its point well before this.
const maxText = 8 << 10

// A field is what stands between spaces, without the punctuation around it.
type field struct {
	text  string
	code  bool // within backticks
	opens bool // first of its sentence
	pause bool // after a comma, a colon, a dash or a bracket
}

// fieldsOf lowers the case of Markdown and splits it.
func fieldsOf(text string) []field {
	text = strings.ReplaceAll(strings.ToLower(text[:min(len(text), maxText)]), "’", "'")
	fields := make([]field, 0, len(text)/5+1)
	opens, pause := true, false
	for line := range strings.Lines(text) {
		// Prose may be wrapped, so only a new block ends a sentence.
		line = strings.TrimSpace(line)
		opens = opens || startsBlock(line)
		code := false
		for raw := range strings.FieldsSeq(line) {
			ticks := strings.Count(raw, "`")
			tail := strings.TrimRight(raw, "*_\"')]»”")
			word := strings.TrimLeft(strings.TrimRight(tail, ".,;:!?`*_\"')]»”。"), "`*_\"'([«“#>")
			if strings.Trim(word, "-—–") == "" || opens && isListNumber(raw) {
				pause = true
			} else {
				fields = append(fields, field{word, code || ticks > 0, opens, pause || raw[0] == '('})
				opens, pause = false, false
			}
			if code = code != (ticks%2 == 1); !code && tail != "" {
				last := tail[len(tail)-1]
				opens = opens || strings.IndexByte(".;!?", last) >= 0 && word != "e.g" && word != "i.e"
				pause = pause || last == ',' || last == ':'
			}
		}
		opens = opens || strings.HasPrefix(line, "#")
	}
	return fields
}

func startsBlock(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	return line == "" || strings.IndexByte("-*#>|", line[0]) >= 0 || isListNumber(first) ||
		first == "why:" || strings.HasPrefix(line, "how to apply")
}

func isListNumber(s string) bool {
	rest := strings.TrimLeft(s, "0123456789")
	return rest != s && (rest == "." || rest == ")")
}

// parts gives the words of a field: "force-push" has two. A flag keeps its
// dashes and a dotfile its dot, since they mean what the bare word does not.
func parts(s string, emit func(string)) {
	if strings.HasPrefix(s, "-") {
		flag, _, _ := strings.Cut(s, "=")
		emit(flag)
		return
	}
	start := -1
	for i, r := range s {
		dotfile := r == '.' && (i == 0 || s[i-1] == '/')
		switch inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || r == '\'' || dotfile; {
		case inWord && start < 0:
			start = i
		case !inWord && start >= 0:
			emit(s[start:i])
			start = -1
		}
	}
	if start >= 0 {
		emit(s[start:])
	}
}

// bare drops a possessive and any other apostrophe.
func bare(w string) string {
	if trimmed := strings.ReplaceAll(strings.TrimSuffix(w, "'s"), "'", ""); trimmed != "" {
		return trimmed
	}
	return w
}

// baseForms gives a word and what it may be an inflection of. Unlike stems these
// work one way: "patched" can be listed without "patch", and "theme" without "them".
func baseForms(w string) [4]string {
	n := len(w)
	switch {
	case n < 3:
	case strings.HasSuffix(w, "ies"), strings.HasSuffix(w, "ied"):
		return [4]string{w, w[:n-3] + "y", w[:n-1]}
	case n > 4 && strings.HasSuffix(w, "es"):
		return [4]string{w, w[:n-1], w[:n-2]}
	case w[n-1] == 's' && w[n-2] != 's':
		return [4]string{w, w[:n-1]}
	case n > 3 && strings.HasSuffix(w, "ed"):
		return [4]string{w, w[:n-1], w[:n-2], undoubled(w[:n-2])}
	case n > 4 && strings.HasSuffix(w, "ing"):
		return [4]string{w, w[:n-3] + "e", w[:n-3], undoubled(w[:n-3])}
	}
	return [4]string{w}
}

func undoubled(w string) string {
	if n := len(w); w[n-1] == w[n-2] {
		return w[:n-1]
	}
	return ""
}

// stem drops English inflections only. A full stemmer would join words that
// name different things, such as "product" and "production".
func stem(w string) string {
	if w = bare(w); len(w) < 4 || w[0] == '-' || w[len(w)-1] >= utf8.RuneSelf {
		return w
	}
	if last, before := w[len(w)-1], w[len(w)-2]; last == 's' && before != 's' && before != 'u' {
		w = w[:len(w)-1]
	}
	switch {
	case len(w) > 5 && strings.HasSuffix(w, "ing"):
		w = w[:len(w)-3]
	case len(w) > 4 && strings.HasSuffix(w, "ed") && !strings.HasSuffix(w, "eed"):
		w = w[:len(w)-2]
	case len(w) > 3 && w[len(w)-1] == 'e':
		w = w[:len(w)-1]
	}
	if n := len(w); n > 3 && (w[n-1] == w[n-2] || w[n-1] == 'y' || w[n-1] == 'i') {
		w = w[:n-1]
	}
	return w
}
