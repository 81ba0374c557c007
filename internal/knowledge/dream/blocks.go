package dream

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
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
	code bool
	line int
}

// pieces joins wrapped lines. In an index, a line stands alone unless it plainly goes on with the one before.
func pieces(markdown string, index bool) (all []piece) {
	var before string // the last line, if the next may go on with it
	fenced, afterBlank := false, false
	for n, line := range strings.Split(markdown, "\n") {
		bare, indent, last := strings.TrimSpace(line), capture.Indent(line), len(all)-1
		words, item, numbered := prose.Bullet(bare)
		heading, level := prose.Heading(line)
		_, _, _, links := link(words)
		next := piece{capture.Block{Text: words, Indent: indent, Item: item, Numbered: numbered, AfterBlank: afterBlank, Labelled: links}, false, n}
		switch {
		case prose.Fence(line):
			fenced, before = !fenced, ""
		case fenced && bare == "":
		case fenced && before != "":
			all[last].Text += "; " + bare
		case fenced:
			all, before = append(all, piece{capture.Block{Text: bare}, true, n}), bare
		case bare == "", strings.HasPrefix(bare, "<!--") && strings.HasSuffix(bare, "-->"):
			before = ""
		case level > 0:
			next.Text, next.Heading = heading, level
			all, before = append(all, next), ""
		case isRule(words):
			all, before = append(all, next), ""
		case before != "" && !item && !explains(words) && all[last].goesOn(before, next, index):
			all[last].Text, all[last].line, before = all[last].Text+" "+words, n, bare
		default:
			all, before = append(all, next), bare
		}
		afterBlank = bare == ""
	}
	return all
}

func (p piece) goesOn(before string, next piece, index bool) bool {
	switch {
	case p.Item && next.Indent > p.Indent:
		return true
	case p.Item || index:
		return !next.Labelled && prose.Wraps(before, next.Text)
	}
	return !strings.HasSuffix(strings.TrimRight(before, "*_"), ":") || prose.Wraps(before, next.Text)
}

func isRule(line string) bool { return strings.Trim(line, "-=*_|: ") == "" }

// blocks splits Markdown. It leaves out headings, and lead-ins that stand before each of their items.
func blocks(markdown string) []block { return withLeads(pieces(markdown, false)) }
