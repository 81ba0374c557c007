package extract

import (
	"strings"
	"unicode"

	"github.com/holdfast/holdfast/internal/brief"
	"github.com/holdfast/holdfast/internal/capture"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/passage"
)

// blank turns a stretch into spaces, so that all offsets still hold.
func blank(b []byte, start, end int) {
	for i := start; i < end; i++ {
		if b[i] != '\n' {
			b[i] = ' '
		}
	}
}

// withoutOurs blanks holdfast's own text, and orders to it.
func withoutOurs(s string) string {
	b := []byte(s)
	for _, echo := range brief.Echoes(s) {
		blank(b, echo.Start, echo.End)
	}
	at := 0
	for line := range strings.Lines(s) {
		if _, isOrder := memory.ParseOrder(line); isOrder {
			blank(b, at, at+len(line))
		}
		at += len(line)
	}
	return string(b)
}

// markdown cuts a text into blocks. It may come in pieces, and a fence may span them.
type markdown struct {
	fence string // that opened the code which we are in
}

// block is a paragraph, a heading or an item of a list, without its marks.
type block struct {
	capture.Span
	heading, item bool
}

// blocks leaves out code, quotations and tables.
func (m *markdown) blocks(s string) (blocks []block) {
	at, open := 0, false
	for line := range strings.Lines(s) {
		start := at
		at += len(line)
		line = strings.TrimRight(line, " \t\r\n")
		bare := strings.TrimLeft(line, " \t")
		_, level := passage.Heading(bare)
		content, item := cutBullet(bare)
		indented := strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")
		end := start + len(line)
		switch {
		case m.inCode(content), bare == "", bare[0] == '>', bare[0] == '|', indented && !item && !open:
			open = false
		case open && !item && level == 0 && continues(s[:blocks[len(blocks)-1].End], bare):
			blocks[len(blocks)-1].End = end
		default:
			content = strings.TrimLeft(content[level:], " ")
			blocks, open = append(blocks, block{capture.Span{Start: end - len(content), End: end}, level > 0, item}), level == 0
		}
	}
	return blocks
}

func (m *markdown) inCode(line string) bool {
	switch {
	case m.fence != "":
		if strings.HasPrefix(line, m.fence) && strings.Trim(line, m.fence[:1]) == "" {
			m.fence = ""
		}
		return true
	case passage.Fence(line):
		rest := strings.TrimLeft(line, line[:1])
		if !strings.Contains(rest, "```") {
			m.fence = line[:len(line)-len(rest)]
		}
		return true
	}
	return false
}

// wrapWidth is the least length at which a line may have been broken only to fit.
const wrapWidth = 60

// continues reports whether a line goes on with the sentence before it.
func continues(before, line string) bool {
	if _, _, labelled := cutLabel(line); labelled || strings.ContainsAny(before[len(before)-1:], ".!?:") {
		return false
	}
	return 'a' <= line[0] && line[0] <= 'z' || len(before)-strings.LastIndexByte(before, '\n') > wrapWidth
}

func cutBullet(line string) (content string, found bool) {
	rest := strings.TrimLeftFunc(line, func(r rune) bool { return !unicode.IsSpace(r) })
	mark := line[:len(line)-len(rest)]
	switch after := strings.TrimLeft(mark, "0123456789"); {
	case mark == "-", mark == "*", mark == "+", mark == "•", after != mark && (after == "." || after == ")"):
		return strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeftFunc(rest, unicode.IsSpace), "[ ] "), "[x] "), true
	}
	return line, false
}
