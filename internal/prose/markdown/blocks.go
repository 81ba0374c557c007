// Package markdown is the one reader of Markdown, on goldmark.
//
// Start at [Blocks], which gives a document's structure. [Pieces] and [Passages]
// cut it for those who look for rules and for search, and [HTML] shows it.
// HTML in a document is text, apart from comments.
package markdown

import (
	"bytes"
	"cmp"
	"iter"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/holdfast/holdfast/internal/prose"
)

// Kind is what a block is.
type Kind int

// The kinds.
const (
	Paragraph Kind = iota + 1
	Heading
	Fenced   // code between fences
	Indented // code by its indentation
	Table
	Rule // a line across the page
	Comment
	FrontMatter
)

// Block is a part of a document that holds no other. Lists and quotations show in the blocks within them.
type Block struct {
	Kind       Kind
	Start, End int    // offsets of its whole lines, without a closing fence
	Lines      []Line // those that have its text
	Level      int    // of a heading
	Underlined bool   // a heading that has no #
	Depth      int    // how many lists it is in
	Item       bool   // it opens an item of a list
	Numbered   bool
	Quoted     bool
}

// Line is one line of a block.
type Line struct {
	Start int    // of the whole line
	At    int    // of Text
	Text  string // without the block's marks and the space around it
}

// Text is the block's lines on one.
func (b Block) Text() string {
	words := make([]string, len(b.Lines))
	for i, line := range b.Lines {
		words[i] = line.Text
	}
	return strings.Join(words, " ")
}

// window is how many bytes are parsed at once, since a tree takes many times the memory of its text.
const window = 256 << 10

// Blocks gives a document's blocks in order, in linear time. One that is longer than a window comes in parts.
func Blocks(document string) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		front := frontMatter(document)
		if front.End > 0 && !yield(front) {
			return
		}
		r := reader{document: document, at: front.End}
		for r.at < len(document) {
			for _, b := range r.next() {
				if !yield(b) {
					return
				}
			}
		}
	}
}

// First is a document's first block, or zero.
func First(document string) Block {
	for b := range Blocks(document) {
		return b
	}
	return Block{}
}

// CutFrontMatter splits off what stands between two lines of dashes at a document's start.
func CutFrontMatter(document string) (front, body string) {
	b := frontMatter(document)
	return document[b.Start:b.End], document[b.End:]
}

func frontMatter(document string) Block {
	start := len(document) - len(strings.TrimLeft(document, "\n"))
	at := start
	for line := range strings.Lines(prose.Head(document[start:], window)) {
		dashes := strings.TrimRight(line, " \t\r\n") == "---"
		if dashes && strings.Contains(document[start:at], ":") { // with no key between them, they are two rules
			return Block{Kind: FrontMatter, Start: start, End: at + len(line)}
		}
		if dashes != (at == start) {
			break
		}
		at += len(line)
	}
	return Block{}
}

// blockParser leaves alone what is within a line, which is where hostile text is slow to parse.
var blockParser = sync.OnceValue(func() parser.Parser { return newParser(withComments()) })

// reader parses a document window by window.
type reader struct {
	document string
	at       int    // where the next window starts
	fence    string // the line that opened the code which the last window ended in

	source []byte // the fence and the window
	base   int    // makes an offset in the document of one in source
}

// next reads one window. Its last block may go on beyond it, and so starts the next.
func (r *reader) next() (blocks []Block) {
	part := cmp.Or(prose.Head(r.document[r.at:], window), r.document[r.at:r.at+1])
	if lastLine := strings.LastIndexByte(part, '\n') + 1; lastLine > 0 && r.at+len(part) < len(r.document) {
		part = part[:lastLine]
	}
	r.source, r.base = append(append(r.source[:0], r.fence...), part...), r.at-len(r.fence)
	end := r.at + len(part)
	r.walk(blockParser().Parse(r.source), Block{}, &blocks)
	for i := len(blocks) - 1; i > 0 && end < len(r.document); i-- {
		if b := blocks[i]; b.Start > r.at && !b.Quoted && (b.Depth == 0 || b.Depth == 1 && b.Item) {
			r.at, r.fence = b.Start, ""
			return blocks[:i]
		}
	}
	if last := len(blocks) - 1; last < 0 || blocks[last].Kind != Fenced || blocks[last].End < end || blocks[last].Depth > 0 || blocks[last].Quoted {
		r.fence = ""
	} else if r.fence == "" {
		opening, _, _ := strings.Cut(r.document[blocks[last].Start:end], "\n")
		r.fence = prose.Head(opening, 100) + "\n"
	}
	r.at = end
	return blocks
}

func (r *reader) walk(parent ast.Node, around Block, blocks *[]Block) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		b := around
		switch n := n.(type) {
		case *ast.List:
			b.Depth, b.Numbered = b.Depth+1, n.IsOrdered()
			r.walk(n, b, blocks)
		case *ast.ListItem:
			b.Item = true
			r.walk(n, b, blocks)
		case *ast.Blockquote:
			b.Quoted = true
			r.walk(n, b, blocks)
		default:
			b.Numbered = b.Numbered && b.Item
			*blocks = append(*blocks, r.leaf(n, b))
		}
		around.Item = false
	}
}

func (r *reader) leaf(n ast.Node, b Block) Block {
	var segments []text.Segment
	first := n.Pos()
	switch n := n.(type) {
	case *ast.Paragraph:
		b.Kind, segments, first = Paragraph, n.Source(), n.Source()[0].Start // one of a single line has no Pos
	case *ast.Heading:
		b.Kind, b.Level, b.Underlined, segments = Heading, n.Level, n.HeadingKind == ast.HeadingKindSetext, n.Source()
	case *ast.CodeBlock:
		if b.Kind, segments = Indented, n.Value.Segments(); n.CodeBlockKind == ast.CodeBlockKindFenced {
			b.Kind = Fenced
		}
	case *ast.ThematicBreak:
		b.Kind, segments = Rule, []text.Segment{r.restOfLine(first)}
	case *ast.HTMLBlock:
		b.Kind, segments = Comment, n.Value.Segments()
	case *gfm.Table:
		b.Kind, segments = Table, []text.Segment{r.restOfLine(n.FirstChild().Pos())}
		if body, ok := n.LastChild().(*gfm.TableBody); ok {
			for row := range body.Children() {
				segments = append(segments, r.restOfLine(row.Pos()))
			}
		}
	}
	last := first
	for _, s := range segments {
		whole := r.document[r.base+s.Start : r.base+s.Stop]
		words := strings.TrimLeft(whole, " \t")
		b.Lines = append(b.Lines, Line{r.lineStart(s.Start), r.base + s.Stop - len(words), strings.TrimRight(words, " \t\r\n")})
		first, last = min(first, s.Start), s.Start
	}
	end := r.restOfLine(last).Stop
	if b.Underlined {
		end = r.restOfLine(end).Stop
	}
	b.Start, b.End = r.lineStart(first), r.base+end
	return b
}

func (r *reader) lineStart(at int) int {
	return max(r.base+bytes.LastIndexByte(r.source[:min(at, len(r.source))], '\n')+1, r.at)
}

func (r *reader) restOfLine(at int) text.Segment {
	at = min(at, len(r.source))
	line, _, _ := bytes.Cut(r.source[at:], []byte("\n"))
	return text.NewSegment(at, min(at+len(line)+1, len(r.source)))
}
