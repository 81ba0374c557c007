package cli

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// columns is how wide a rendered text is on a terminal. Its only escape codes are those of a style.
func columns(s string) (n int) {
	for s != "" {
		shown, style, _ := strings.Cut(s, "\x1b[")
		_, s, _ = strings.Cut(style, "m")
		n += uniseg.StringWidth(shown)
	}
	return n
}

// wrap breaks one rendered line, of which used columns are taken, and indents the lines that it adds.
// A word is never cut, since it may be an id, a flag or a path.
func wrap(line string, used, indent, width int) string {
	var b strings.Builder
	started := false
	for _, piece := range pieces(line, width-indent) {
		if started && used+columns(piece) > width {
			if piece = strings.TrimLeft(piece, " "); piece == "" {
				break
			}
			b.WriteString("\n" + strings.Repeat(" ", indent))
			used = indent
		}
		b.WriteString(piece)
		used, started = used+columns(piece), started || columns(piece) > 0
	}
	return b.String()
}

// pieces cuts a line where it may break. Each has the spaces that come before it.
// A command in backquotes stays whole if it has room, so that it can be copied.
func pieces(line string, room int) (all []string) {
	for line != "" {
		rest, command := strings.TrimLeft(line, " "), false
		if after, opens := strings.CutPrefix(rest, "`"); opens {
			if inner, after, closes := strings.Cut(after, "`"); closes && columns(inner)+4 <= room {
				rest, command = after, true
			}
		}
		tail, _, _ := strings.Cut(rest, " ")
		word := line[:len(line)-len(rest)+len(tail)]
		if line = line[len(word):]; command || columns(tail) <= room/2 {
			all = append(all, word)
		} else {
			all = append(all, wideRuns(word)...)
		}
	}
	return all
}

// wideRuns cuts a word of a script without spaces, where Unicode allows a break beside a wide character.
func wideRuns(word string) (runs []string) {
	start := 0
	for rest, state := strings.TrimLeft(word, " "), -1; rest != ""; {
		var segment string
		segment, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		before, _ := utf8.DecodeLastRuneInString(segment)
		after, _ := utf8.DecodeRuneInString(rest)
		if end := len(word) - len(rest); rest == "" || columns(string(before)) > 1 || columns(string(after)) > 1 {
			runs, start = append(runs, word[start:end]), end
		}
	}
	return runs
}
