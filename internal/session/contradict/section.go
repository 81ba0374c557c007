package contradict

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
)

// A mode is what a heading, a label or a check box says of the text under it.
type mode int

const (
	plain    mode = iota
	finished      // lists work that is done
	planned       // goals and work to come
	history       // requests, and what went wrong on the way
	binding       // the record's own text, where an order states how things are
)

// A section is a heading, label or list item that is still open.
type section struct {
	rank int // a line closes every section of its own rank or higher
	mode mode
}

// Ranks above the six of headings. Indentation adds to them.
const (
	labelRank = 10 + iota
	numberedRank
	itemRank
	indentRank = 3
)

// read splits Markdown into sentences, without its code blocks and block quotes.
func read(text string, outermost mode) (sentences []sentence) {
	open := []section{{-1, outermost}}
	text, afterLabel := WithoutAnalysis(text), false
	for p := range markdown.Pieces(text, func(_, _ markdown.Piece) bool { return false }) {
		if p.Kind == markdown.Fenced || p.Quoted {
			continue
		}
		raw := text[p.Last().Start : p.Start+len(p.Text)]
		line, content := strings.TrimSpace(raw), p.Text
		if tag, rest, ok := strings.Cut(line, ">"); ok && tag[0] == '<' { // some hosts have XML tags for headings
			open, line, content = open[:1], strings.TrimSpace(rest), strings.TrimSpace(rest)
			if !strings.HasPrefix(tag, "</") {
				open = append(open, section{0, titleMode(strings.ReplaceAll(tag, "_", " "), outermost)})
			}
		}
		if i := strings.LastIndex(content, "</"); i >= 0 && strings.HasSuffix(content, ">") {
			line, content = strings.TrimSuffix(line, content[i:]), content[:i]
		}
		rank := rankOf(p, isLabel(content), p.AfterBlank && !afterLabel)
		if rank >= labelRank {
			rank += indentRank * (len(raw) - len(strings.TrimLeft(raw, " \t")))
		}
		for open[len(open)-1].rank >= rank {
			open = open[:len(open)-1]
		}
		m := lineMode(line, content, rank < labelRank, open[len(open)-1].mode)
		open, afterLabel = append(open, section{rank, m}), isLabel(line)
		for _, s := range prose.Sentences(content) {
			sentences = append(sentences, parse(s.In(content), m))
		}
	}
	return sentences
}

// WithoutAnalysis drops the model's scratch work, in either form a host keeps it.
func WithoutAnalysis(s string) string {
	for _, p := range [][2]string{{"<analysis>", "</analysis>"}, {"<analysis>", "<summary>"}, {"<scratchpad>", "</scratchpad>"}, {"Analysis:\n", "\nSummary:"}} {
		before, rest, _ := strings.Cut(s, p[0])
		if _, after, ok := strings.Cut(rest, p[1]); ok {
			s = before + "\n" + after
		}
	}
	return s
}

func isLabel(s string) bool {
	return strings.HasSuffix(strings.TrimRight(s, "*_"), ":") ||
		strings.HasPrefix(s, "**") && strings.HasSuffix(s, "**") && strings.Count(s, "**") == 2
}

// rankOf ranks a line by its marker.
func rankOf(p markdown.Piece, label, afterBlank bool) int {
	switch {
	case p.Heading > 0:
		return p.Heading
	case p.Numbered && label, !p.Item && (label || afterBlank):
		return labelRank
	case p.Numbered:
		return numberedRank
	}
	return itemRank
}

func lineMode(line, content string, heading bool, parent mode) mode {
	start := strings.ToLower(strings.TrimLeft(line, "-*+•.)0123456789 "))
	opens := func(marks string) bool {
		for mark := range strings.SplitSeq(marks, ",") {
			if strings.HasPrefix(start, mark) {
				return true
			}
		}
		return false
	}
	title, _, labelled := strings.Cut(content, ":")
	switch {
	case parent == history:
	case opens("[ ],[todo],[in progress],[in_progress],[pending],☐,⏳,🚧,❌,~~"):
		return planned
	case opens("[x],[done],[completed],✅,✓,✔,☑"):
		return finished
	case parent != planned && (heading || isLabel(content) || labelled && len(strings.Fields(title)) <= 3):
		return titleMode(title, parent)
	}
	return parent
}

func titleMode(title string, parent mode) mode {
	ws := split(title)
	switch {
	case parent == binding || len(ws) > 8:
	case ws.Has("history previously earlier before intent messages prompts debugging"), ws.Has("error errors") && ws.Has("fixes"),
		ws.Has("user") && ws.Has("request requests asked said message"):
		return history
	case ws.Has("pending next todo todos to-do remaining outstanding plan plans planned goal goals objective future criteria " +
		"requirement requirements definition questions left not incomplete blocked options alternatives example follow-up expected"),
		ws.Has("in") && ws.Has("progress"), ws.Has("to") && ws.Has("do"), ws.Has("open") && ws.Has("items tasks work"), ws.Has(conditions):
		return planned
	case ws.Has("completed done finished accomplished implemented shipped") && !ws.Has(hedges):
		return finished
	}
	return parent
}
