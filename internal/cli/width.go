package cli

import (
	"strings"
	"unicode"

	"github.com/holdfast/holdfast/internal/prose"
)

// columns is how wide a rendered text is on a terminal. Its only escape codes are those of a style.
func columns(s string) (n int) {
	inStyle := false
	for _, r := range s {
		if inStyle || r == escape {
			inStyle = r != 'm'
		} else {
			n += runeColumns(r)
		}
	}
	return n
}

const escape = 0x1b

func runeColumns(r rune) int {
	switch {
	case r < 0x300:
		return 1
	case r == 0xfe0f: // makes the sign before it an emoji, which is wide
		return 1
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	case wide(r):
		return 2
	}
	return 1
}

// wide covers East Asian scripts and emoji by their blocks. Where it errs it says wide, which only ends a line early.
func wide(r rune) bool {
	for _, block := range [...][2]rune{
		{0x1100, 0x115f}, {0x231a, 0x231b}, {0x23e9, 0x23f3}, {0x2614, 0x27bf}, {0x2b1b, 0x2b55}, {0x2e80, 0xa4cf}, {0xa960, 0xa97f},
		{0xac00, 0xd7a3}, {0xf900, 0xfaff}, {0xfe10, 0xfe6f}, {0xff00, 0xff60}, {0xffe0, 0xffe6}, {0x16fe0, 0x1b2ff}, {0x1f000, 0x1faff},
		{0x20000, 0x3fffd},
	} {
		if r <= block[1] {
			return r >= block[0]
		}
	}
	return false
}

// wrap breaks one rendered line, of which used columns are taken, and indents the lines that it adds.
// A word is never cut, since it may be an id or a path.
func wrap(line string, used, indent, width int) string {
	var b strings.Builder
	started := false
	for line != "" {
		rest := strings.TrimLeft(line, " ")
		gap := line[:len(line)-len(rest)]
		word := rest[:wordEnd(rest, width-indent)]
		line = rest[len(word):]
		if started && used+len(gap)+columns(word) > width {
			if word == "" {
				break
			}
			gap, used = "", indent
			b.WriteString("\n" + strings.Repeat(" ", indent))
		}
		b.WriteString(gap + word)
		used, started = used+len(gap)+columns(word), started || columns(word) > 0
	}
	return b.String()
}

// wordEnd finds the first place where a line may break: at a space, or in a long run of wide characters.
// A command in backquotes stays whole if it has room, so that it can be copied.
func wordEnd(s string, room int) int {
	whole := 0
	if word, _, _ := strings.Cut(prose.Head(s, 4*max(room, 0)), " "); columns(word) <= room/2 { // such as a key
		whole = len(word)
	}
	if strings.HasPrefix(s, "`") {
		if end := strings.IndexByte(prose.Head(s[1:], 4*max(room, 0)), '`') + 2; end > 1 && columns(s[:end])+2 <= room {
			whole = end
		}
	}
	last := rune(0)
	for i, r := range s {
		apart := (wide(r) || wide(last) && !unicode.IsPunct(r)) && runeColumns(r) > 0 && r != escape && r != 0xfe0f && !strings.ContainsRune("，。、！？；：）」", r)
		if i > 0 && i >= whole && (r == ' ' || apart) {
			return i
		}
		last = r
	}
	return len(s)
}
