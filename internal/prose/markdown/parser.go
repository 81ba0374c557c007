package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// newParser knows GitHub's blocks but for raw HTML, with bounds where goldmark takes more than linear time.
func newParser(more ...parser.Option) parser.Parser {
	return parser.NewParser(append(more,
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(onlyIf{parser.NewListParser(), shallow}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(onlyIf{parser.NewBlockquoteParser(), shallow}, 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithParagraphTransformers(util.Prioritized(tables{extension.NewTableParagraphTransformer()}, 200)),
	)...)
}

func withComments() parser.Option {
	return parser.WithBlockParsers(util.Prioritized(onlyIf{parser.NewHTMLBlockParser(), wholeComment}, 900))
}

// onlyIf opens a block only where a test allows it.
type onlyIf struct {
	parser.BlockParser
	allows func(parent ast.Node, ahead []byte) bool
}

func (p onlyIf) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if _, at := reader.Position(); !p.allows(parent, reader.Source()[at.Start:]) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// deepest bounds nesting, where a list and its item count as two. What is deeper stays text.
const deepest = 24

func shallow(parent ast.Node, _ []byte) bool {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	return depth < deepest || parent.Kind() == ast.KindList // which must be able to take its next item
}

// wholeComment refuses one that would hide other words: it is never closed, or its last line goes on.
func wholeComment(_ ast.Node, ahead []byte) bool {
	rest, opens := bytes.CutPrefix(bytes.TrimLeft(ahead, " \t"), []byte("<!--"))
	if !opens {
		return false
	}
	inside, _, _ := bytes.Cut(rest, []byte("<!--"))
	end := bytes.Index(inside, []byte("-->"))
	if end < 0 {
		return false
	}
	after, _, _ := bytes.Cut(rest[end+len("-->"):], []byte("\n"))
	return util.IsBlank(after)
}

// tables refuses one with more cells than bytes, since each short row is filled up to the width of the head.
type tables struct{ parser.ParagraphTransformer }

func (t tables) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines, size, widest := paragraph.Lines(), 0, 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		size, widest = size+line.Len(), max(widest, bytes.Count(line.Value(reader.Source()), []byte("|")))
	}
	if widest > 0 && widest*lines.Len() <= size {
		t.ParagraphTransformer.Transform(paragraph, reader, pc)
	}
}
