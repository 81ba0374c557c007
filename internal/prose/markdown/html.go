package markdown

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/renderer"
	standard "github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/holdfast/holdfast/internal/prose"
)

// Site gives the addresses that a page's links lead to.
type Site struct {
	Page func(title string) string // of a [[link]], or "" if there is no such page
	File func(path string) string  // of a relative link
}

// HTML renders a page so that it is safe to show. Raw HTML stays text, a link
// runs no script, and an image becomes a link, so that nothing is fetched.
func HTML(page string, site Site) string {
	var out strings.Builder
	front, body := CutFrontMatter(printable(page))
	if front != "" {
		out.WriteString("<pre><code>" + html.EscapeString(front) + "</code></pre>\n")
	}
	source := []byte(body)
	own := &markup{Site: site, anchors: map[string]int{}}
	_ = standard.New(standard.WithXHTML(), standard.WithExtensions( // a builder takes every write
		extension.NewStrikethroughHTMLRenderer(),
		// The page's policy allows no style attribute.
		extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		own,
	)).Render(&out, source, parsePage(source))
	return prose.Printable(out.String()) // an entity can spell any character
}

// markup renders the nodes for which goldmark's own way will not do.
type markup struct {
	Site
	anchors map[string]int // how many headings have each
	closing []string       // of the nodes that are open
}

func (m *markup) RendererOptions(*standard.Config) []standard.Option {
	options := []standard.Option{standard.WithNodeRendererDecorator(ast.KindParagraph, withCheckbox)}
	for _, kind := range []ast.NodeKind{ast.KindHeading, ast.KindLink, ast.KindImage, ast.KindAutoLink, kindWikiLink, gfm.KindTable} {
		options = append(options, standard.WithNodeRenderer(kind, standard.NodeRendererFunc(m.render)))
	}
	return options
}

func withCheckbox(paragraph standard.NodeRenderer) standard.NodeRenderer {
	return standard.NodeRendererFunc(func(w io.Writer, source []byte, n ast.Node, entering bool, rc renderer.Context) (ast.WalkStatus, error) {
		status, err := paragraph.Render(w, source, n, entering, rc)
		if entering && err == nil {
			_, err = io.WriteString(w, checkbox(n))
		}
		return status, err
	})
}

func (m *markup) render(w io.Writer, source []byte, n ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
	var tag string
	if entering {
		opening, closing := m.tags(n, source)
		tag, m.closing = opening+html.EscapeString(ownWords(n, source)), append(m.closing, closing)
	} else {
		tag, m.closing = m.closing[len(m.closing)-1], m.closing[:len(m.closing)-1]
	}
	_, err := io.WriteString(w, tag)
	return ast.WalkContinue, err
}

func (m *markup) tags(n ast.Node, source []byte) (opening, closing string) {
	if slices.Contains(m.closing, "</a>") { // links do not nest, so a badge is its words
		return "", ""
	}
	switch n := n.(type) {
	case *ast.Heading:
		level := max(n.Level, 2) // the page around it has the only h1
		return fmt.Sprintf(`<h%d id="%s">`, level, m.anchor(wordsOf(n, source))), fmt.Sprintf("</h%d>\n", level)
	case *gfm.Table: // a wide one scrolls by itself, and the keyboard must be able to reach it
		return `<div class="wide" tabindex="0"><table>`, "</table></div>\n"
	case *ast.Link:
		return m.link(n.Destination, n.Title, source, wordsOf(n, source) != "")
	case *ast.Image:
		return m.link(n.Destination, n.Title, source, wordsOf(n, source) != "")
	case *ast.AutoLink:
		return m.link(n.Destination, text.MultiLineValue{}, source, true)
	case *wikiNode:
		if address := m.Page(n.link(source).Target); address != "" {
			return `<a href="` + html.EscapeString(address) + `">`, "</a>"
		}
		return `<span class="missing" title="No page has this title">`, "</span>"
	}
	return "", ""
}

// anchorPrefix keeps a heading from taking an id of the page around it.
const anchorPrefix = "section-"

// anchor names a heading as GitHub does, since that is what links were written for.
func (m *markup) anchor(heading string) string {
	name := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
	if m.anchors[name]++; m.anchors[name] > 1 {
		name = fmt.Sprint(name, "-", m.anchors[name]-1)
	}
	return anchorPrefix + name
}

// addressLimit is in bytes. A page can repeat one address thousands of times, by reference.
const addressLimit = 2048

func (m *markup) link(destination text.SingleLineValue, hint text.MultiLineValue, source []byte, labelled bool) (opening, closing string) {
	if len(destination.Str(source))+len(hint.Str(source)) > addressLimit {
		return "", ""
	}
	// URLEscape escapes for HTML too.
	written, title := html.UnescapeString(string(util.URLEscape([]byte(destination.Value(source))))), hint.Value(source)
	address, outside := m.address(written)
	opening, closing = `<a href="`+html.EscapeString(address)+`"`, "</a>"
	switch {
	case address == "":
		opening, closing, title = "<span", "</span>", written
	case outside:
		opening += ` rel="noreferrer" class="outside"`
	}
	if title != "" {
		opening += ` title="` + html.EscapeString(title) + `"`
	}
	if !labelled {
		return opening + ">" + html.EscapeString(written), closing
	}
	return opening + ">", closing
}

// address is where a link leads, or "" if it is not safe to follow.
func (m *markup) address(written string) (address string, outside bool) {
	u, err := url.Parse(written)
	switch {
	case err != nil:
		return "", false
	case u.Scheme == "mailto", (u.Scheme == "http" || u.Scheme == "https") && u.Host != "":
		return written, true
	case u.Scheme != "", u.Host != "":
		return "", false
	case u.Path != "":
		address = m.File(u.Path)
	}
	if u.Fragment != "" {
		address += "#" + anchorPrefix + url.PathEscape(strings.ToLower(u.Fragment))
	}
	return cmp.Or(address, "#"), false
}
