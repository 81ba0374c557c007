// Package markdown turns a wiki page into HTML that is safe to put in a page.
//
// It knows headings, lists, code, quotes, tables, rules, emphasis and links. All else, raw HTML
// included, stays text. An image becomes a link, so that showing a page fetches nothing.
package markdown

import (
	"html"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Resolver gives the address of a [[link]]'s target, or "" if there is no such page.
type Resolver func(target string) string

// deepest bounds the nesting of blocks and of spans. What is deeper stays text.
const deepest = 8

type renderer struct {
	strings.Builder
	resolve Resolver
	plain   bool // no markup comes out
	linking bool // links do not nest
}

// HTML renders a document. The page around it has the only h1, so headings start at h2.
func HTML(document string, resolve Resolver) string {
	r := renderer{resolve: resolve}
	return r.document(document)
}

// Plain gives a document's words without their marks, a block to a line. It is text, not HTML.
func Plain(document string) string {
	r := renderer{plain: true, resolve: func(string) string { return "" }}
	return strings.TrimSpace(r.document(document))
}

func (r *renderer) document(s string) string {
	r.blocks(strings.Split(prose.Printable(strings.ToValidUTF8(s, "\uFFFD")), "\n"), 0)
	return r.String()
}

func (r *renderer) text(s string) {
	if !r.plain {
		s = html.EscapeString(s)
	}
	r.WriteString(s)
}

func (r *renderer) within(tag string, content func()) {
	name, _, _ := strings.Cut(tag, " ")
	if r.plain {
		if name == "del" { // without its marks it would say the opposite
			r.text("~~")
			content()
			r.text("~~")
		} else if content(); !prose.OneOf(name, "a span em strong code") && !strings.HasSuffix(r.String(), "\n") {
			r.text("\n")
		}
		return
	}
	r.WriteString("<" + tag + ">")
	content()
	r.WriteString("</" + name + ">")
}

func (r *renderer) blocks(lines []string, depth int) {
	for len(lines) > 0 {
		lines = lines[r.block(lines, depth):]
	}
}

// block renders the block that lines start with, and says how many it took.
func (r *renderer) block(lines []string, depth int) int {
	line := strings.TrimSpace(lines[0])
	title, level := prose.Heading(line)
	switch {
	case line == "":
	case opensCode(line):
		return r.code(lines)
	case level > 0:
		r.within("h"+strconv.Itoa(max(level, 2)), func() { r.spans(title, 0) })
	case isRule(line):
		if !r.plain {
			r.WriteString("<hr/>")
		}
	case depth < deepest && line[0] == '>':
		return r.quote(lines, depth)
	case depth < deepest && itemOf(lines[0]).marker != "":
		return r.list(lines, depth)
	case opensTable(lines):
		return r.table(lines)
	default:
		n := 1
		for n < len(lines) && !interrupts(lines[n:]) {
			n++
		}
		r.within("p", func() { r.spans(strings.TrimSpace(strings.Join(lines[:n], "\n")), 0) })
		return n
	}
	return 1
}

// interrupts reports whether lines start with something that ends a paragraph.
func interrupts(lines []string) bool {
	line := strings.TrimSpace(lines[0])
	_, level := prose.Heading(line)
	return line == "" || level > 0 || opensCode(line) || isRule(line) || line[0] == '>' || itemOf(lines[0]).marker != "" || opensTable(lines)
}

func isRule(line string) bool {
	marks := strings.ReplaceAll(line, " ", "")
	return len(marks) >= 3 && strings.ContainsAny(marks[:1], "-*_") && strings.Trim(marks, marks[:1]) == ""
}

func opensCode(line string) bool {
	return prose.Fence(line) && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

func (r *renderer) code(lines []string) int {
	opening := strings.TrimSpace(lines[0])
	fence := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
	var code []string
	for _, line := range lines[1:] {
		if mark := strings.TrimSpace(line); strings.HasPrefix(mark, fence) && strings.Trim(mark, fence[:1]) == "" {
			break
		}
		code = append(code, dedent(line, indent(lines[0])))
	}
	r.within("pre", func() { r.within("code", func() { r.text(strings.Join(code, "\n")) }) })
	return min(len(code)+2, len(lines))
}

func (r *renderer) quote(lines []string, depth int) int {
	var inner []string
	for _, line := range lines {
		rest, quoted := strings.CutPrefix(strings.TrimSpace(line), ">")
		if !quoted {
			break
		}
		inner = append(inner, strings.TrimPrefix(rest, " "))
	}
	r.within("blockquote", func() { r.blocks(inner, depth+1) })
	return len(inner)
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func dedent(line string, width int) string { return line[min(indent(line), width):] }

// item is the first line of a list's item.
type item struct {
	marker string // empty if the line is none
	number string // empty for a bullet
	rest   string
}

func itemOf(line string) item {
	marker, rest, spaced := strings.Cut(line[indent(line):], " ")
	number := strings.TrimRight(marker, ".)")
	switch {
	case spaced && prose.OneOf(marker, "- * +"):
		return item{marker, "", rest}
	case spaced && len(number) == len(marker)-1 && number != "" && len(number) < 10 && strings.Trim(number, "0123456789") == "":
		return item{marker, number, rest}
	}
	return item{}
}

func (r *renderer) list(lines []string, depth int) (n int) {
	first, tag := itemOf(lines[0]), "ul"
	if first.number != "" {
		tag = `ol start="` + first.number + `"`
	}
	r.within(tag, func() {
		for n < len(lines) {
			it, margin := itemOf(lines[n]), indent(lines[n])
			if it.marker == "" || (it.number == "") != (first.number == "") || isRule(strings.TrimSpace(lines[n])) {
				return
			}
			inner := []string{checkBox(it.rest)}
			for n++; n < len(lines); n++ {
				wraps := strings.TrimSpace(lines[n-1]) != "" && !interrupts(lines[n:])
				if strings.TrimSpace(lines[n]) != "" && indent(lines[n]) <= margin && !wraps {
					break
				}
				inner = append(inner, dedent(lines[n], margin+len(it.marker)+1))
			}
			r.within("li", func() { r.blocks(inner, depth+1) })
		}
	})
	return n
}

func checkBox(s string) string {
	if rest, open := strings.CutPrefix(s, "[ ] "); open {
		return "☐ " + rest
	}
	if rest, done := strings.CutPrefix(s, "[x] "); done {
		return "☑ " + rest
	}
	return s
}

func opensTable(lines []string) bool {
	return len(lines) > 1 && strings.Contains(lines[0], "|") && strings.Contains(lines[1], "|") && prose.TableRule(lines[1])
}

func (r *renderer) table(lines []string) int {
	n, rule := 2, cells(lines[1])
	row := func(line, tag string) {
		r.within("tr", func() {
			for i, cell := range cells(line) {
				r.within(tag+alignment(rule, i), func() { r.spans(cell, 0) })
			}
		})
	}
	// A wide table scrolls by itself, and the keyboard must be able to reach it.
	r.within(`div class="wide" tabindex="0"`, func() {
		r.within("table", func() {
			for row(lines[0], "th"); n < len(lines) && strings.Contains(lines[n], "|"); n++ {
				row(lines[n], "td")
			}
		})
	})
	return n
}

func alignment(rule []string, column int) string {
	switch {
	case column >= len(rule) || !strings.HasSuffix(rule[column], ":"):
		return ""
	case strings.HasPrefix(rule[column], ":"):
		return ` class="centered"`
	}
	return ` class="right"`
}

// cells splits a row at its bars, but not at one that is escaped or is part of a [[target|label]].
func cells(line string) (all []string) {
	line = strings.TrimPrefix(strings.TrimSpace(line), "|")
	start := 0
	for i := 0; i < len(line); i++ {
		if _, length := wikiLink(line[i:]); length > 0 {
			i += length - 1
		} else if line[i] == '\\' {
			i++
		} else if line[i] == '|' {
			all, start = append(all, line[start:i]), i+1
		}
	}
	if start < len(line) {
		all = append(all, line[start:])
	}
	for i, cell := range all {
		all[i] = strings.ReplaceAll(strings.TrimSpace(cell), `\|`, "|")
	}
	return all
}
