package markdown

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// checkBoxes reads the [ ] or [x] that starts a list's item.
type checkBoxes struct{}

func (checkBoxes) Trigger() []byte { return []byte("[") }

func (checkBoxes) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	first := !parent.HasChildren() && parent.PreviousSibling() == nil && parent.Parent() != nil && parent.Parent().Kind() == ast.KindListItem
	if !first || len(line) < 3 || line[2] != ']' || !bytes.ContainsAny(line[1:2], " xX") {
		return nil
	}
	block.Advance(len(line) - len(bytes.TrimLeft(line[3:], " \t")))
	return gfm.NewTaskCheckBox(line[1] != ' ')
}

// strikes reads what is between one or two tildes.
type strikes struct{}

func (strikes) Trigger() []byte                           { return []byte("~") }
func (strikes) IsDelimiter(c byte) bool                   { return c == '~' }
func (strikes) CanOpenCloser(a, b *parser.Delimiter) bool { return a.Char == b.Char }
func (strikes) OnMatch(int) ast.Node                      { return gfm.NewStrikethrough() }

func (s strikes) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, at := block.PeekLine()
	if before == '~' {
		return nil
	}
	tildes := parser.ScanDelimiter(line, before, 1, s)
	if tildes == nil || tildes.OriginalLength > 2 {
		return nil
	}
	tildes.Segment = at.WithStop(at.Start + tildes.OriginalLength)
	block.Advance(tildes.OriginalLength)
	pc.PushDelimiter(tildes)
	return tildes
}

// bareLinks reads a web or mail address that stands by itself.
type bareLinks struct{}

// A space also stands for the start of a line.
const beforeLink = " *_~("

var bareLink = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:(?:https?|ftp)://|www\.)[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/#?][!-;=?-~]*)?|([\w.+-]{1,64}@)[\w-]+(?:\.[\w-]+)+)`)
})

func (bareLinks) Trigger() []byte { return []byte(beforeLink) }

func (bareLinks) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := block.PeekLine()
	lead := 0
	if bytes.ContainsAny(line[:1], beforeLink) {
		lead = 1
	}
	found := bareLink().FindSubmatch(line[lead:])
	if found == nil || pc.IsInLinkLabel() {
		return nil
	}
	const closingSigns = `?!.,:;*_~'"`
	address := bytes.TrimRight(found[0], closingSigns)
	for spare := bytes.Count(address, []byte(")")) - bytes.Count(address, []byte("(")); spare > 0 && bytes.HasSuffix(address, []byte(")")); spare-- {
		address = bytes.TrimRight(address[:len(address)-1], closingSigns)
	}
	if lead > 0 {
		ast.MergeOrAppendTextSegment(parent, at.WithStop(at.Start+lead))
	}
	block.Advance(lead + len(address))
	link := ast.NewAutoLink(ast.AutoLinkURL, ast.NewTextSegment(text.NewSegment(at.Start+lead, at.Start+lead+len(address))))
	if found[1] != nil {
		link.AutoLinkType = ast.AutoLinkEmail
	} else if bytes.HasPrefix(address, []byte("www.")) {
		link.Protocol = []byte("http")
	}
	return link
}
