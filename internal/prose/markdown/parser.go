package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// newParser knows GitHub's blocks but for raw HTML, with bounds where goldmark takes more than linear time.
func newParser(more ...parser.Option) parser.Parser {
	return parser.New(append(more,
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized[parser.BlockParser](onlyIf{parser.NewListParser(), shallow}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized[parser.BlockParser](onlyIf{parser.NewBlockquoteParser(), shallow}, 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithExtensions(extension.NewTableParser()), // at 200
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](hideSparse{}, 199), util.Prioritized[parser.ParagraphTransformer](unhide{}, 201)),
	)...)
}

func withComments() parser.Option {
	return parser.WithBlockParsers(util.Prioritized[parser.BlockParser](onlyIf{parser.NewHTMLBlockParser(), wholeComment}, 900))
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

// hideSparse keeps the table parser from a paragraph that would have more cells than bytes,
// since each short row is filled up to the width of the head.
type hideSparse struct{}

var hiddenLines = parser.NewContextKey()

func (hideSparse) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines, size, widest := paragraph.Source(), 0, 0
	for _, line := range lines {
		size, widest = size+line.Len(), max(widest, bytes.Count(line.Bytes(reader.Source()), []byte("|")))
	}
	if len(lines) > 1 && (widest == 0 || widest*len(lines) > size) {
		pc.Set(hiddenLines, lines)
		paragraph.SetSource(nil)
	}
}

// unhide follows the table parser.
type unhide struct{}

func (unhide) Transform(paragraph *ast.Paragraph, _ text.Reader, pc parser.Context) {
	if lines, hidden := pc.Get(hiddenLines).([]text.Segment); hidden {
		paragraph.SetSource(lines)
		pc.Set(hiddenLines, nil)
	}
}
