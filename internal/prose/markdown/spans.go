package markdown

import (
	"cmp"
	"html"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
)

// reach is how many bytes ahead a closing mark is looked for, so that a page of opening marks takes linear time.
const reach = 1000

const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

func (r *renderer) spans(s string, depth int) {
	if depth > deepest {
		r.text(s)
		return
	}
	for at := 0; at < len(s); {
		before, _ := utf8.DecodeLastRuneInString(s[:at])
		n := r.span(s[at:min(at+reach, len(s))], wordy(before), depth)
		if n == 0 {
			n = 1
			r.text(s[at : at+1])
		}
		at += n
	}
}

func wordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// span renders the construct that s starts with, and says how many bytes it took: 0 if there is none.
func (r *renderer) span(s string, inWord bool, depth int) int {
	switch s[0] {
	case '\\':
		if len(s) > 1 && strings.Contains(punctuation, s[1:2]) {
			r.text(s[1:2])
			return 2
		}
	case '`':
		return r.codeSpan(s)
	case '*', '_', '~':
		return r.emphasis(s, inWord, depth)
	case '[', '!':
		return r.link(s, depth)
	case '<':
		if address, _, closed := strings.Cut(s[1:], ">"); closed && r.anchor(address, func() { r.text(address) }) {
			return len(address) + 2
		}
	case 'h':
		if !inWord && (strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://")) {
			return r.bareAddress(s)
		}
	}
	return 0
}

// run is the marks that s starts with.
func run(s string) string { return s[:len(s)-len(strings.TrimLeft(s, s[:1]))] }

// closing finds the next run that is exactly marks and that fits, outside code. It is -1 if there is none.
func closing(s, marks string, fits func(at int) bool) int {
	for at := len(marks); at < len(s); at++ {
		switch {
		case s[at] == marks[0]:
			found := run(s[at:])
			if found == marks && fits(at) {
				return at
			}
			at += len(found) - 1
		case marks[0] == '`':
		case s[at] == '\\':
			at++
		case s[at] == '`':
			at += strings.IndexByte(s[at+1:], '`') + 1
		}
	}
	return -1
}

func (r *renderer) codeSpan(s string) int {
	marks := run(s)
	end := closing(s, marks, func(int) bool { return true })
	if end < 0 {
		r.text(marks)
		return len(marks)
	}
	r.within("code", func() { r.text(strings.TrimSpace(s[len(marks):end])) })
	return end + len(marks)
}

func (r *renderer) emphasis(s string, inWord bool, depth int) int {
	marks, end := run(s), -1
	next, _ := utf8.DecodeRuneInString(s[len(marks):])
	// Names and globs are full of these marks, so within a word they mean nothing.
	if prose.OneOf(marks, "* ** *** _ __ ~~") && !unicode.IsSpace(next) && (!inWord || marks == "**") {
		end = closing(s, marks, func(at int) bool {
			after, _ := utf8.DecodeRuneInString(s[at+len(marks):])
			return !strings.ContainsAny(s[at-1:at], " \t\n/") && (!wordy(after) || marks == "**")
		})
	}
	if end < 0 {
		r.text(marks)
		return len(marks)
	}
	inner := func() { r.spans(s[len(marks):end], depth+1) }
	switch marks {
	case "~~":
		r.within("del", inner)
	case "**", "__":
		r.within("strong", inner)
	case "***":
		r.within("strong", func() { r.within("em", inner) })
	default:
		r.within("em", inner)
	}
	return end + len(marks)
}

// wikiLink returns what is between the brackets of the [[link]] that s starts with, and the link's length.
func wikiLink(s string) (inner string, length int) {
	rest, opened := strings.CutPrefix(s[:min(len(s), reach)], "[[")
	if !opened {
		return "", 0
	}
	if inner, _, closed := strings.Cut(rest, "]]"); closed && strings.TrimSpace(inner) != "" && !strings.ContainsAny(inner, "[`\n") {
		return inner, len(inner) + len("[[]]")
	}
	return "", 0
}

func (r *renderer) link(s string, depth int) int {
	if inner, length := wikiLink(s); length > 0 && !r.linking {
		target, label, _ := strings.Cut(inner, "|")
		tag := `span class="missing" title="No page has this title"`
		if address := r.resolve(target); address != "" {
			tag = `a href="` + html.EscapeString(address) + `"`
		}
		r.within(tag, func() { r.text(cmp.Or(label, target)) })
		return length
	}
	rest, opened := strings.CutPrefix(strings.TrimPrefix(s, "!"), "[")
	label, rest, _ := strings.Cut(rest, "]")
	if !opened || !strings.HasPrefix(rest, "(") || strings.Contains(label, "[") {
		return 0
	}
	end := balanced(rest[1:], ")") + 1
	if end == len(rest) {
		return 0
	}
	address, _, _ := strings.Cut(strings.TrimSpace(rest[1:end]), " ")
	content := func() { r.spans(cmp.Or(label, address), depth+1) }
	if !r.anchor(address, content) { // such as a file's path, which leads nowhere from here
		r.within(`span title="`+html.EscapeString(address)+`"`, content)
	}
	return len(s) - len(rest) + end + 1
}

// balanced is the length of s up to the first of some bytes that is outside parentheses.
func balanced(s, ends string) int {
	open := 0
	for i := range len(s) {
		switch {
		case s[i] == '(':
			open++
		case s[i] == ')' && open > 0:
			open--
		case strings.IndexByte(ends, s[i]) >= 0:
			return i
		}
	}
	return len(s)
}

func (r *renderer) bareAddress(s string) int {
	address := strings.TrimRight(prose.Head(s, balanced(s, " \t\n<>\")")), ".,;:!?'*_")
	if !utf8.ValidString(address) || !r.anchor(address, func() { r.text(address) }) {
		return 0
	}
	return len(address)
}

// anchor writes a link, if its address is one that is safe to follow.
func (r *renderer) anchor(address string, content func()) bool {
	u, err := url.Parse(address)
	if err != nil || r.linking || strings.Contains(address, " ") {
		return false
	}
	if web := prose.OneOf(u.Scheme, "http https") && u.Host != ""; !web && u.Scheme != "mailto" {
		return false
	}
	r.linking = true
	r.within(`a href="`+html.EscapeString(address)+`" rel="noreferrer" class="outside"`, content)
	r.linking = false
	return true
}
