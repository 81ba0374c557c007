package extract

import (
	"iter"
	"strings"

	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/prose/markdown"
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

// block is a paragraph, a heading or an item of a list, without its marks.
type block struct {
	capture.Span
	heading, underlined, item bool
	lead                      capture.Lead
}

// blocks leaves out code, quotations and tables.
func blocks(s string) iter.Seq[block] {
	labelled := func(p markdown.Piece) bool {
		_, _, found := cutLabel(p.Text)
		return found
	}
	return func(yield func(block) bool) {
		var outline capture.Outline
		for p := range markdown.Pieces(s, func(above, next markdown.Piece) bool { return !labelled(next) && markdown.Wraps(above, next) }) {
			if p.Quoted || p.Kind == markdown.Fenced || p.Kind == markdown.Indented || p.Kind == markdown.Table {
				outline.Skip()
				continue
			}
			p.Labelled = labelled(p)
			if !yield(block{capture.Span{Start: p.Start, End: p.Start + len(p.Text)}, p.Heading > 0, p.Underlined, p.Item, outline.Next(p.Block)}) {
				return
			}
		}
	}
}
