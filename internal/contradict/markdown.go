package contradict

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/passage"
)

// A mode is what a heading or a check box says of the text under it.
type mode int

const (
	plain     mode = iota
	completed      // lists finished work
	narrative      // tells what went wrong on the way
	ignored        // plans, requests and history
)

type sentence struct {
	text   string
	tokens []token
	mode   mode
	topic  []token // the nearest heading or parent item, which may name the owner of a value
}

// A scope is a heading, label or list item that is still open.
type scope struct {
	rank  int // a line closes every scope of its own rank or higher
	mode  mode
	topic []token
}

// Ranks above the six of headings; indentation adds to them.
const (
	labelRank = 10 + iota
	numberedRank
	itemRank
	indentRank = 3
)

type reader struct {
	*lexicon
	out    []sentence
	scopes []scope
	header []string // of the table being read
}

// read splits a Markdown summary into the sentences that may hold a claim.
func (l *lexicon) read(summary string) []sentence {
	r := reader{lexicon: l}
	fence, blank := "", false
	lines := strings.Split(WithoutAnalysis(summary), "\n")
	for i, line := range lines {
		text := strings.TrimSpace(line)
		if !strings.HasPrefix(text, "|") {
			r.header = nil
		}
		switch {
		case fence != "":
			if strings.HasPrefix(text, fence) {
				fence = ""
			}
		case (strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")) && !strings.Contains(text[3:], "```"):
			fence = text[:3]
		case text == "" || text[0] == '>' || passage.TableRule(text):
		case text[0] == '|':
			r.row(text, i+1 < len(lines) && passage.TableRule(lines[i+1]))
		default:
			r.line(text, len(line)-len(strings.TrimLeft(line, " \t")), blank)
		}
		blank = text == "" && i > 0 && !isLabel(strings.TrimSpace(lines[i-1]))
	}
	return r.out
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

// enter closes the scopes that a line of this rank ends, and returns its parent.
func (r *reader) enter(rank int) scope {
	for n := len(r.scopes); n > 0; n-- {
		if r.scopes[n-1].rank < rank {
			r.scopes = r.scopes[:n]
			return r.scopes[n-1]
		}
	}
	r.scopes = nil
	return scope{}
}

// untag treats XML tags around a line as headings.
func (r *reader) untag(text string) string {
	for strings.HasPrefix(text, "<") {
		tag, rest, ok := strings.Cut(text[1:], ">")
		if !ok || len(tag) > 40 {
			break
		}
		r.scopes, text = nil, strings.TrimSpace(rest)
		if !strings.HasPrefix(tag, "/") {
			r.scopes = []scope{{mode: headingMode(r.tokens(strings.ReplaceAll(tag, "_", " ")))}}
		}
	}
	if i := strings.LastIndex(text, "</"); i >= 0 && strings.HasSuffix(text, ">") {
		text = text[:i]
	}
	return text
}

func (r *reader) line(text string, indent int, afterBlank bool) {
	if text = r.untag(text); text == "" {
		return
	}
	text, rank := unmark(text, afterBlank)
	heading := rank < labelRank || isLabel(text)
	if rank >= labelRank {
		rank += indent * indentRank
	}
	parent := r.enter(rank)
	own := scope{rank: rank, mode: parent.mode}
	label, _, inline := strings.Cut(text, ":")
	words := r.tokens(label)
	if len(words) <= 6 && (heading || inline) || rank <= numberedRank && len(words) <= 3 {
		own.topic = words
		if m := headingMode(words); m != plain && (heading || m != narrative) {
			own.mode = m
		} else if len(words) > 0 && oneOf(words[0].word, "current status") && rank < itemRank {
			own.mode = plain
		}
	} else if heading && slices.ContainsFunc(words, func(t token) bool { return t.is(unreal | condition | partial) }) {
		own.mode = ignored
	}
	if m, ok := checkBox(text); ok {
		own.mode = m
	}
	r.scopes = append(r.scopes, own)
	if own.mode == ignored {
		return
	}
	for _, s := range splitSentences(text) {
		r.add(s, s, own.mode, parent.topic)
	}
}

// unmark strips a heading or list marker, and ranks the line by it.
func unmark(text string, afterBlank bool) (string, int) {
	marker, rest, _ := strings.Cut(text, " ")
	rest = strings.TrimSpace(rest)
	n := leadingDigits(marker)
	switch {
	case strings.Trim(marker, "#") == "":
		return rest, min(len(marker), 6)
	case oneOf(marker, "- * + •"):
		return rest, itemRank
	case n > 0 && oneOf(marker[n:], ". )"):
		return rest, numberedRank
	case isLabel(text) || afterBlank:
		return text, labelRank
	}
	return text, itemRank
}

func checkBox(text string) (mode, bool) {
	lower := strings.ToLower(strings.TrimLeft(text, "*"))
	for box := range strings.SplitSeq("[x] [done] [completed] [complete] [✓] ✅ ✓ ✔ ☑", " ") {
		if strings.HasPrefix(lower, box) {
			return completed, true
		}
	}
	for box := range strings.SplitSeq("[ ],[todo],[in progress],[in_progress],[pending],[blocked],[-],[~],☐,⏳,🚧,~~", ",") {
		if strings.HasPrefix(lower, box) {
			return ignored, true
		}
	}
	return plain, false
}

func headingMode(words []token) mode {
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(t token) bool { return oneOf(t.word, list) })
	}
	switch {
	case has("pending next todo todos remaining remains outstanding plan plans planned goal goals objective objectives intent future " +
		"upcoming criteria criterion acceptance definition requirements questions history previously before earlier left not backlog " +
		"unfinished incomplete blocked options alternatives example follow-up follow-ups to-do expected when"),
		has("user") && has("messages message requests request asked said prompts"),
		has("in") && has("progress"), has("to") && has("do"), has("open") && has("items tasks work"):
		return ignored
	case has("completed done finished accomplished accomplishments implemented shipped delivered merged") && !has("partially partly"):
		return completed
	case has("errors error fixes problem problems debugging"):
		return narrative
	}
	return plain
}

// row reads each cell of a table as "first cell, column: cell".
func (r *reader) row(text string, header bool) {
	cells := strings.Split(strings.Trim(text, "|"), "|")
	cells = cells[:min(len(cells), 12)]
	if header {
		r.header = cells
		return
	}
	parent := r.enter(1 << 30)
	if parent.mode == ignored || len(text) > 2000 {
		return
	}
	for i := 1; i < len(cells); i++ {
		column := ""
		if i < len(r.header) {
			column = strings.ToLower(strings.TrimSpace(r.header[i]))
		}
		if oneOf(column, "result state outcome after notes") || len(column) > 40 {
			column = ""
		}
		if !oneOf(column, "target goal from") {
			r.add(text, cells[0]+" "+column+": "+cells[i], plain, parent.topic)
		}
	}
}

func (r *reader) add(text, reading string, m mode, topic []token) {
	ts := r.tokens(reading)
	markMood(ts, m == completed)
	r.out = append(r.out, sentence{text, ts, m, topic})
}

// splitSentences keeps a quotation whole, so that all of it stays a quotation.
func splitSentences(text string) []string {
	var out []string
	from, quoted := 0, false
	paired := strings.Count(text, `"`)%2 == 0
	for i, r := range text {
		end := i + 1
		switch r {
		case '"', '“', '”':
			quoted = paired && !quoted
			continue
		case '。', '？':
			end = i + utf8.RuneLen(r)
		case '.', '!', '?':
			if !strings.HasPrefix(text[end:], " ") || oneOf(text[max(0, i-3):i], "e.g i.e") {
				continue
			}
		default:
			continue
		}
		if !quoted {
			out, from = append(out, strings.TrimSpace(text[from:end])), end
		}
	}
	if rest := strings.TrimSpace(text[from:]); rest != "" {
		out = append(out, rest)
	}
	return out
}
