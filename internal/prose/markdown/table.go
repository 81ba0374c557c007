package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// GitHub's additions to Markdown are here and in github.go. Goldmark has them too, in a
// package whose regular expressions would cost every hook a tenth of its time.

// tables makes a table of a paragraph, from the line before a row of dashes on.
type tables struct{}

func (tables) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	source, lines := reader.Source(), paragraph.Lines().Sliced(0, paragraph.Lines().Len())
	for i := 1; i < len(lines); i++ {
		columns := alignments(lines[i], source)
		if len(columns) == 0 {
			continue
		}
		// Each short row is filled up to the width of the head, so there could be far more cells than bytes.
		if len(cells(lines[i-1], source)) != len(columns) || len(columns)*(len(lines)-i) > lines[len(lines)-1].Stop-lines[i-1].Start {
			return
		}
		table, head := gfm.NewTable(), gfm.NewTableHeader(row(lines[i-1], columns, source))
		table.Alignments = columns
		table.SetPos(lines[i-1].Start)
		head.SetPos(lines[i-1].Start)
		table.AppendChild(table, head)
		for _, line := range lines[i+1:] {
			table.AppendChild(table, row(line, columns, source))
		}
		parent := paragraph.Parent()
		if parent.InsertAfter(parent, paragraph, table); i == 1 {
			parent.RemoveChild(parent, paragraph)
			return
		}
		paragraph.Lines().SetSliced(0, i-1)
		paragraph.Lines().Set(i-2, lines[i-2].TrimRightSpace(source))
		return
	}
}

// alignments is empty unless the line is a row of dashes.
func alignments(line text.Segment, source []byte) (columns []gfm.Alignment) {
	if whole := line.Value(source); len(bytes.Trim(whole, "-|: \t\r\n")) > 0 || !bytes.ContainsAny(whole, "|:") {
		return nil
	}
	for _, cell := range cells(line, source) {
		dashes, left := bytes.CutPrefix(cell.Value(source), []byte(":"))
		dashes, right := bytes.CutSuffix(dashes, []byte(":"))
		alignment := gfm.AlignNone
		switch {
		case len(dashes) == 0 || len(bytes.Trim(dashes, "-")) > 0:
			return nil
		case left && right:
			alignment = gfm.AlignCenter
		case left:
			alignment = gfm.AlignLeft
		case right:
			alignment = gfm.AlignRight
		}
		columns = append(columns, alignment)
	}
	return columns
}

func cells(line text.Segment, source []byte) (found []text.Segment) {
	trim := func(s text.Segment) text.Segment {
		s = s.TrimLeftSpace(source)
		return s.TrimRightSpace(source)
	}
	line = trim(line)
	start := line.Start
	for at := start; at < line.Stop; at++ {
		if source[at] != '|' || at > line.Start && source[at-1] == '\\' {
			continue
		}
		if at > line.Start {
			found = append(found, trim(text.NewSegment(start, at)))
		}
		start = at + 1
	}
	if start < line.Stop {
		found = append(found, trim(text.NewSegment(start, line.Stop)))
	}
	return found
}

func row(line text.Segment, columns []gfm.Alignment, source []byte) *gfm.TableRow {
	r, written := gfm.NewTableRow(columns), cells(line, source)
	r.SetPos(line.Start)
	for i, alignment := range columns {
		cell := gfm.NewTableCell()
		if cell.Alignment = alignment; i < len(written) {
			cell.Lines().Append(written[i])
		}
		r.AppendChild(r, cell)
	}
	return r
}

// escapedBars takes the backslash off each bar in a table's code.
type escapedBars struct{}

func (escapedBars) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor returns no error
		if code, ok := n.(*ast.Text); ok && entering && n.Parent().Kind() == ast.KindCodeSpan && within(n, gfm.KindTable) {
			if i := bytes.Index(code.Value(reader.Source()), []byte(`\|`)); i >= 0 {
				n.Parent().InsertAfter(n.Parent(), n, ast.NewRawTextSegment(code.Segment.WithStart(code.Segment.Start+i+1)))
				code.Segment.Stop = code.Segment.Start + i
			}
		}
		return ast.WalkContinue, nil
	})
}

// tableTags aligns by attribute, since the page's policy allows no style.
func tableTags(n ast.Node) (opening, closing string) {
	switch n := n.(type) {
	case *gfm.TableHeader:
		if n.NextSibling() != nil {
			return "<thead><tr>", "</tr></thead><tbody>\n"
		}
		return "<thead><tr>", "</tr></thead>\n"
	case *gfm.TableRow:
		if n.NextSibling() == nil {
			return "<tr>", "</tr></tbody>\n"
		}
		return "<tr>", "</tr>\n"
	case *gfm.TableCell:
		tag, align := "td", ""
		if n.Parent().Kind() == gfm.KindTableHeader {
			tag = "th"
		}
		if n.Alignment != gfm.AlignNone {
			align = ` align="` + n.Alignment.String() + `"`
		}
		return "<" + tag + align + ">", "</" + tag + ">\n"
	}
	// A wide one scrolls by itself, and the keyboard must be able to reach it.
	return `<div class="wide" tabindex="0"><table>`, "</table></div>\n"
}
