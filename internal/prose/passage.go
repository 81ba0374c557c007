package prose

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sizes in bytes. Paragraphs are joined until they reach the first, and only cut at the second.
const (
	usual   = 400
	longest = 1600
)

// Passage is a stretch of a document. Put end to end, the passages are the whole of it.
type Passage struct {
	Text    string
	Line    int    // of its start, from 1
	Heading string // the nearest above it, or at its start
}

// Heading returns the text and level of a Markdown heading, or level 0.
func Heading(line string) (title string, level int) {
	rest := strings.TrimLeft(line, "#")
	if level = len(line) - len(rest); level == 0 || level > 6 || !strings.HasPrefix(rest, " ") {
		return "", 0
	}
	return strings.TrimSpace(rest), level
}

// Fence reports whether a line opens or closes a block of code.
func Fence(line string) bool {
	line = strings.TrimLeft(line, " ")
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// TableRule reports whether a line is the one of dashes under a table's head.
func TableRule(line string) bool {
	return strings.Contains(line, "--") && strings.Trim(line, "|-: \t\r") == ""
}

// Bullet cuts the marker, and any check box, off an item of a list.
func Bullet(line string) (content string, item, numbered bool) {
	rest := strings.TrimLeftFunc(line, func(r rune) bool { return !unicode.IsSpace(r) })
	mark := line[:len(line)-len(rest)]
	after := strings.TrimLeft(mark, "0123456789")
	if numbered = after != mark && (after == "." || after == ")"); !numbered && mark != "-" && mark != "*" && mark != "+" && mark != "•" {
		return line, false, false
	}
	return strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeftFunc(rest, unicode.IsSpace), "[ ] "), "[x] "), true, numbered
}

// Wraps reports whether a line goes on with the sentence of the one before. Both are trimmed, and not empty.
func Wraps(before, line string) bool {
	const width = 60 // the least at which a line may have been broken only to fit
	first, _ := utf8.DecodeRuneInString(line)
	switch {
	case strings.ContainsAny(before[len(before)-1:], ".!?:"), strings.HasSuffix(before, ":**"):
		return false
	case unicode.IsLower(first), strings.HasSuffix(before, ","):
		return true
	}
	leadIn := strings.HasSuffix(line, ":") || strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**")
	return len(before) >= width && !leadIn
}

// FrontMatter splits off the block between two lines of dashes at a document's start, if it has one.
func FrontMatter(document string) (front, body string) {
	if rest, found := strings.CutPrefix(strings.TrimLeft(document, "\n"), "---"); found && strings.HasPrefix(strings.TrimLeft(rest, " \t"), "\n") {
		if front, body, closed := strings.Cut(rest, "\n---"); closed {
			return front, body
		}
	}
	return "", document
}

// Passages cuts at headings and between paragraphs. In what is not Markdown, # starts no heading.
func Passages(document string, markdown bool) iter.Seq[Passage] {
	return func(yield func(Passage) bool) {
		current := Passage{Line: 1}
		start, at, line := 0, 0, 1
		fenced, afterBlank, hasBody := false, false, false
		for at < len(document) {
			next := nextLine(document[at:])
			title, level := Heading(next)
			heads := markdown && !fenced && level > 0
			blank := strings.TrimSpace(next) == ""
			size := at - start
			if hasBody && (heads || !blank && afterBlank && !fenced && size >= usual) || size > 0 && size+len(next) > longest {
				current.Text = document[start:at]
				if !yield(current) {
					return
				}
				start, current.Line, hasBody = at, line, false
			}
			if heads {
				current.Heading = title
			}
			fenced, afterBlank, hasBody = fenced != (markdown && Fence(next)), blank, hasBody || !blank && !heads
			at, line = at+len(next), line+strings.Count(next, "\n")
		}
		if current.Text = document[start:]; current.Text != "" {
			yield(current)
		}
	}
}

// nextLine is the first line of s, or of a very long one as much as a passage holds, up to a space.
func nextLine(s string) string {
	piece := Head(s, longest)
	if end := strings.IndexByte(piece, '\n'); end >= 0 {
		return piece[:end+1]
	}
	if end := strings.LastIndexByte(piece, ' '); end > 0 && len(piece) < len(s) {
		return piece[:end+1]
	}
	if piece == "" { // bytes that are no characters
		return s[:min(len(s), longest)]
	}
	return piece
}
