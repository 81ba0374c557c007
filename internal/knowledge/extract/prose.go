package extract

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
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
		if isOrder := len(memory.ParseOrders(line)) > 0; isOrder {
			blank(b, at, at+len(line))
		}
		at += len(line)
	}
	return string(b)
}

// markdown cuts a text into blocks. It may come in pieces, and a fence or a list may span them.
type markdown struct {
	fence      string // that opened the code which we are in
	outline    capture.Outline
	read       int // bytes of the earlier pieces
	afterBlank bool
}

// block is a paragraph, a heading or an item of a list, without its marks.
type block struct {
	capture.Span
	heading, item bool
	lead          capture.Lead
}

// blocks leaves out code, quotations and tables.
func (m *markdown) blocks(s string) (blocks []block) {
	var open *capture.Block // may go on in the next line
	flush := func() {
		if open != nil {
			start := open.Start - m.read
			blocks = append(blocks, block{capture.Span{Start: start, End: start + len(open.Text)}, open.Heading > 0, open.Item, m.outline.Next(*open)})
		}
		open = nil
	}
	at := 0
	for line := range strings.Lines(s) {
		start := at
		at += len(line)
		line = strings.TrimRight(line, " \t\r\n")
		bare := strings.TrimLeft(line, " \t")
		_, level := prose.Heading(bare)
		content, item, numbered := prose.Bullet(bare)
		_, _, labelled := cutLabel(content)
		indent, end := capture.Indent(line), start+len(line)
		inText := open != nil && open.Heading == 0 && open.Text != ""
		switch {
		case bare == "":
			flush()
		case m.inCode(content), bare[0] == '>', bare[0] == '|', indent >= 4 && !item && !inText:
			flush()
			m.outline.Skip()
		case inText && !item && level == 0 && !labelled && prose.Wraps(open.Text[strings.LastIndexByte(open.Text, '\n')+1:], bare):
			open.Text = s[open.Start-m.read : end]
		default:
			flush()
			content = strings.TrimLeft(content[level:], " ")
			open = &capture.Block{
				Text: content, Start: m.read + end - len(content), Indent: indent, Heading: level,
				Item: item, Numbered: numbered, AfterBlank: m.afterBlank, Labelled: labelled,
			}
		}
		m.afterBlank = bare == ""
	}
	flush()
	m.read += len(s)
	return blocks
}

func (m *markdown) inCode(line string) bool {
	switch {
	case m.fence != "":
		if strings.HasPrefix(line, m.fence) && strings.Trim(line, m.fence[:1]) == "" {
			m.fence = ""
		}
		return true
	case prose.Fence(line):
		rest := strings.TrimLeft(line, line[:1])
		if !strings.Contains(rest, "```") {
			m.fence = line[:len(line)-len(rest)]
		}
		return true
	}
	return false
}
