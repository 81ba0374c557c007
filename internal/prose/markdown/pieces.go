package markdown

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
)

// Piece is what may say one thing: a heading, a row, a block of code, or some lines of a paragraph.
// Notes are looser than Markdown: a line may stand for itself with no empty one
// above it, a bullet may be "•", and a list may be indented like code.
type Piece struct {
	capture.Block // as an outline takes it; its text is the document's own, from the first line to the last

	Kind       Kind
	Lines      []Line
	Quoted     bool
	Underlined bool
}

// Last is the piece's last line.
func (p Piece) Last() Line { return p.Lines[len(p.Lines)-1] }

// Pieces leaves out comments and front matter. goesOn says whether a paragraph's next line belongs to the piece above it.
func Pieces(document string, goesOn func(above, next Piece) bool) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for b := range Blocks(document) {
			if b.Kind == Comment {
				continue
			}
			if b.Kind == Heading && len(b.Lines) > 1 { // a paragraph with a rule close under it
				b.Kind, b.Level, b.Underlined = Paragraph, 0, false
			}
			var open Piece
			for i, line := range b.Lines {
				if line.Text == "" {
					continue
				}
				next := pieceOf(document, b, i)
				wraps := b.Kind != Table && !next.Item && !next.AfterBlank && next.Quoted == open.Quoted
				if open.Lines != nil && (b.Kind == Fenced || wraps && goesOn(open, next)) {
					open.Text, open.Lines = document[open.Start:line.At+len(line.Text)], append(open.Lines, line)
					continue
				}
				if open.Lines != nil && !yield(open) {
					return
				}
				open = next
			}
			if open.Lines != nil && !yield(open) {
				return
			}
		}
	}
}

func pieceOf(document string, b Block, index int) Piece {
	line := b.Lines[index]
	margin := document[line.Start:line.At]
	p := Piece{Kind: b.Kind, Quoted: strings.Contains(margin, ">"), Underlined: b.Underlined}
	p.Heading, p.Indent = b.Level, capture.Indent(document[line.Start:line.At+len(line.Text)])
	p.AfterBlank = line.Start > 0 && strings.HasSuffix(strings.TrimRight(document[:line.Start-1], " \t\r"), "\n")
	p.Text, p.Item, p.Numbered = line.Text, b.Item && index == 0, b.Numbered && index == 0
	if b.Kind == Paragraph || b.Kind == Indented {
		if !p.Item {
			p.Text, p.Item, p.Numbered = prose.Bullet(p.Text)
		}
		if p.Item {
			p.Kind, p.Text = Paragraph, strings.TrimPrefix(strings.TrimPrefix(p.Text, "[ ] "), "[x] ")
		}
	}
	p.Start = line.At + len(line.Text) - len(p.Text)
	p.Lines = []Line{{line.Start, p.Start, p.Text}}
	return p
}

// Wraps reports whether a line goes on with the sentence of the piece above it.
func Wraps(above, next Piece) bool {
	const width = 60 // the least at which a line may have been broken only to fit
	last, line := above.Last(), next.Text
	first, _ := utf8.DecodeRuneInString(line)
	switch {
	case last.Text == "", strings.ContainsAny(last.Text[len(last.Text)-1:], ".!?:"), strings.HasSuffix(last.Text, ":**"):
		return false
	case unicode.IsLower(first), strings.HasSuffix(last.Text, ","):
		return true
	}
	leadIn := strings.HasSuffix(line, ":") || strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**")
	return last.At-last.Start+len(last.Text) >= width && !leadIn
}
