package dream

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/prose/markdown"
)

// block is a paragraph, a list item or a piece of code, on one line.
type block struct {
	text     string
	lead     string // such as "Never run:", without which it would say something else
	firm     string // the parts of the lead that are known to reverse or narrow it
	reasons  string // what stands under it, a line each
	ban      string // its prohibition, without the details
	absorbed bool   // it is a part of the rule that it stands under
	topic    bool   // the lead may only name a subject
	nested   bool   // it explains the block before it
	code     bool
	line     int // its last, from 0
}

// A piece is a block or a heading as it stands in the file.
type piece struct {
	capture.Block
	code       bool
	underlined bool // a heading, unless the dashes were meant to part two notes
	line       int
}

// pieces puts each on one line. In an index, a line stands alone unless it plainly goes on with the one before.
func pieces(document string, index bool) (all []piece) {
	goesOn := func(above, next markdown.Piece) bool {
		switch {
		case explains(next.Text), isRule(next.Text):
			return false
		case above.Item && next.Indent > above.Indent:
			return true
		case above.Item || index:
			return !links(next.Text) && markdown.Wraps(above, next)
		}
		return !strings.HasSuffix(strings.TrimRight(above.Last().Text, "*_"), ":") || markdown.Wraps(above, next)
	}
	line, at := 0, 0
	for p := range markdown.Pieces(document, goesOn) {
		line, at = line+strings.Count(document[at:p.Last().At], "\n"), p.Last().At
		code, between := p.Kind == markdown.Fenced, " "
		if code {
			between = "; "
		}
		p.Text, p.Labelled = strings.Join(prose.Names(p.Lines, func(l markdown.Line) string { return l.Text }), between), links(p.Lines[0].Text)
		all = append(all, piece{p.Block, code, p.Underlined, line})
	}
	return all
}

func links(s string) bool {
	_, _, _, found := link(s)
	return found
}

func isRule(line string) bool { return strings.Trim(line, "-=*_|: ") == "" }

// blocks splits Markdown. It leaves out headings, and lead-ins that stand before each of their items.
func blocks(document string) []block { return withLeads(pieces(document, false)) }
