package markdown

import (
	"bytes"
	"cmp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/holdfast/holdfast/internal/prose"
)

// pageParser also reads what is within a line. It is for texts of a page's size.
var pageParser = sync.OnceValue(func() parser.Parser {
	return newParser(
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized[parser.InlineParser](wikiLinkParser{}, 150),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewEmphasisParser(), 500),
		),
		parser.WithExtensions(extension.NewTaskListItemParser(), extension.NewStrikethroughParser(), extension.NewLinkifyParser()),
		parser.WithParagraphTransformers(util.Prioritized(parser.LinkReferenceParagraphTransformer, 100)),
	)
})

// parsePage hides the bar of each [[target|label]] from the parser, where it would end a table's cell.
func parsePage(source []byte) ast.Node {
	hidden := bytes.Clone(source)
	for at := range hidden {
		link := hidden[at : at+wikiLinkLength(hidden[at:])]
		if bar := bytes.IndexByte(link, '|'); bar >= 0 {
			link[bar] = '/'
		}
	}
	return pageParser().Parse(hidden)
}

// WikiLink is a [[target]] or a [[target|label]].
type WikiLink struct {
	Start, End    int // of what is between the brackets
	Target, Label string
	InTable       bool
}

// WikiLinks finds a page's links outside code.
func WikiLinks(page string) (links []WikiLink) {
	if !strings.Contains(page, "[[") {
		return nil
	}
	source := []byte(page)
	_ = ast.Walk(parsePage(source), func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor returns no error
		if n, ok := n.(*wikiNode); ok && entering {
			links = append(links, n.link(source))
		}
		return ast.WalkContinue, nil
	})
	return links
}

var kindWikiLink = ast.NewNodeKind("WikiLink")

type wikiNode struct {
	ast.BaseInline
	start, end int
}

func (*wikiNode) Kind() ast.NodeKind { return kindWikiLink }

func (n *wikiNode) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

func (n *wikiNode) link(source []byte) WikiLink {
	target, label, _ := strings.Cut(string(source[n.start:n.end]), "|")
	return WikiLink{n.start, n.end, strings.TrimSuffix(target, `\`), label, within(n, gfm.KindTable)}
}

func within(n ast.Node, kind ast.NodeKind) bool {
	for n = n.Parent(); n != nil; n = n.Parent() {
		if n.Kind() == kind {
			return true
		}
	}
	return false
}

type wikiLinkParser struct{}

func (wikiLinkParser) Trigger() []byte { return []byte("[") }

func (wikiLinkParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, at := block.PeekLine()
	length := wikiLinkLength(line)
	if length == 0 {
		return nil
	}
	block.Advance(length)
	n := &wikiNode{start: at.Start + len("[["), end: at.Start + length - len("]]")}
	n.Init(n)
	return n
}

// wikiLinkLength measures the link that s starts with, or is 0. "[[1]](address)" is an ordinary link.
func wikiLinkLength(s []byte) int {
	rest, opens := bytes.CutPrefix(s, []byte("[["))
	if !opens {
		return 0
	}
	end := bytes.IndexAny(rest, "[]`\n")
	if end < 0 || util.IsBlank(rest[:end]) || !bytes.HasPrefix(rest[end:], []byte("]]")) || bytes.HasPrefix(rest[end:], []byte("]](")) {
		return 0
	}
	return end + len("[[]]")
}

// Plain gives a page's words without their marks, a block to a line. It is text, not HTML.
func Plain(page string) string {
	source := []byte(printable(page))
	return prose.Printable(wordsOf(parsePage(source), source))
}

func printable(s string) string { return prose.Printable(strings.ToValidUTF8(s, "\uFFFD")) }

func wordsOf(root ast.Node, source []byte) string {
	var b strings.Builder
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor returns no error
		switch {
		case n.Kind() == gfm.KindStrikethrough: // without its marks it would say the opposite
			b.WriteString("~~")
		case entering:
			b.WriteString(ownWords(n, source))
		case isBlock(n) && !strings.HasSuffix(b.String(), "\n"):
			b.WriteString("\n")
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(b.String())
}

func isBlock(n ast.Node) bool {
	_, ok := n.(ast.BlockNode)
	return ok
}

func ownWords(n ast.Node, source []byte) string {
	switch n := n.(type) {
	case *ast.Text:
		if n.SoftLineBreak() || n.HardLineBreak() {
			return n.Value.Value(source) + "\n"
		}
		return n.Value.Value(source)
	case *ast.CodeSpan:
		return n.Value.Value(source)
	case *ast.AutoLink:
		return n.Label.Value(source)
	case *ast.CodeBlock:
		return n.Value.Str(source)
	case *wikiNode:
		link := n.link(source)
		return cmp.Or(link.Label, link.Target)
	case *ast.Paragraph:
		return checkbox(n)
	}
	return ""
}

// checkbox is what stands before the first paragraph of a task.
func checkbox(paragraph ast.Node) string {
	switch status, isTask := extension.TaskStatusOf(paragraph.Parent()); {
	case !isTask || paragraph.PreviousSibling() != nil:
		return ""
	case status == extension.TaskStatusCompleted:
		return "☑ "
	}
	return "☐ "
}
