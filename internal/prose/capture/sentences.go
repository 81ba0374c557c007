package capture

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// wrapWidth is the least length, in bytes, at which a line may have been broken only to fit.
const wrapWidth = 60

// Sentences cuts a text into sentences, each with its closing punctuation and
// without its bullet. A sentence goes on over a line break that only wraps it.
func Sentences(text string) (all []Span) {
	for _, p := range paragraphs(text, appendLines(nil, text, Span{0, len(text)})) {
		for _, s := range p.sentences() {
			all = append(all, Span{p.Start + s.Start, p.Start + s.End})
		}
	}
	return all
}

// A paragraph is a typed line, with the lines that it wraps into.
type paragraph struct {
	Block
	follows source // of the line before it
}

func (p paragraph) end() int { return p.Start + len(p.Text) }

func paragraphs(text string, lines []line) (all []paragraph) {
	before := line{source: client}
	for _, l := range lines {
		switch last := len(all) - 1; {
		case l.source != typed:
		case before.source == typed && all[last].Heading == 0 && wraps(before, l):
			all[last].Text = text[all[last].Start:l.End]
		default:
			b := marked(l.text)
			b.Start, b.Indent, b.AfterBlank = l.Start+b.Start, l.indent, l.afterBlank
			all = append(all, paragraph{b, before.source})
		}
		before = l
	}
	return all
}

// wraps reports whether next goes on with the sentence of the line before it. In doubt it
// does: two rules held as one lose nothing, and half a prohibition may say the opposite.
func wraps(before, next line) bool {
	if next.afterBlank || markerEnd(next.text) > 0 || isFinished(before.text) || endsInColon(before.text) || strings.Trim(next.text, "-=") == "" {
		return false
	}
	if dangling.in(spell(before.text[max(len(before.text)-wrapWidth, 0):])) || next.indent > before.indent {
		return true
	}
	first, _ := utf8.DecodeRuneInString(next.text)
	if takesItsSide(next.text, false) && strings.Count(next.text, " ") != 2 || unicode.IsUpper(first) && len(before.text) < wrapWidth {
		return false
	}
	opens := spell(next.text[:min(len(next.text), wrapWidth)])
	return markerEnd(before.text) == 0 && !openingRule.in(opens) || !unicode.IsUpper(first) && !openingRule.in(opens)
}

func isFinished(text string) bool {
	return hasAnySuffix(strings.TrimRight(text, `*_)"”`), ".", "!", "?", "。", "！", "？")
}

// sentences gives offsets into p.Text.
func (p paragraph) sentences() (all []Span) {
	words, start := splitWords(p.Text, Span{0, len(p.Text)}), 0
	for i := 1; i < len(words); i++ {
		w, gap := words[i-1], p.Text[words[i-1].End:words[i].Start]
		space := strings.IndexFunc(gap, isBlank)
		number := len(w.text) <= 2 && isDigit(rune(w.text[0])) && (w.Start == start || i > 1 && listed("am zum vom dem der den", words[i-2].text))
		stop := space > 0 && strings.ContainsAny(gap[:space], ".!?") && (!strings.HasPrefix(gap, "..") || unicode.IsUpper(rune(p.Text[words[i].Start]))) && !isAbbreviation(w.in(p.Text)) && !number
		if !stop && !strings.ContainsAny(gap, "。！？") {
			continue
		}
		if space < 0 {
			space = len(gap)
		}
		all = append(all, Span{start, w.End + space})
		start = len(p.Text) - len(strings.TrimLeftFunc(p.Text[w.End+space:], isBlank))
	}
	return append(all, Span{start, len(p.Text)})
}

// A clause is a stretch of a sentence between commas or conjunctions.
type clause struct {
	said   string // as by spell, without the fillers that open it
	start  int    // in the sentence
	labels bool   // a colon follows
	joined bool   // by "and" or "but", so it may share the subject of the clause before it
}

func clauses(sentence string) (all []clause) {
	words, first := splitWords(sentence, Span{0, len(sentence)}), 0
	for i, w := range words {
		gap := sentence[w.End:]
		if i+1 < len(words) {
			gap = sentence[w.End:words[i+1].Start]
			if !endsClause(gap) && !listed(conjunctions, words[i+1].text) {
				continue
			}
		}
		all = append(all, clause{fillers.trim(join(words[first : i+1])), words[first].Start, strings.ContainsAny(gap, ":："), listed("and but", words[first].text)})
		first = i + 1
	}
	return all
}

func endsClause(gap string) bool {
	return gap != " " && (strings.ContainsAny(gap, ",;—–，、；：:…。!") || hasAnyOf(gap, ". ", " - ", "-- ", " ("))
}

// markerEnd returns the length of the bullet, number, check box or heading mark that opens text.
func markerEnd(text string) int {
	marker, rest, _ := strings.Cut(text, " ")
	number := strings.TrimRight(strings.TrimPrefix(marker, "("), ".)")
	numbered := len(number) < len(marker) && len(marker) <= 5 && strings.ContainsAny(marker[len(marker)-1:], ".)") &&
		(strings.TrimFunc(number, isDigit) == "" || len(number) == 1 && strings.HasSuffix(marker, ")"))
	switch {
	case strings.HasPrefix(text, "・"):
		rest = text[len("・"):]
	case rest == "", !numbered && !listed("- * + • – — ◦ # ## ### #### ##### ######", marker):
		return 0
	}
	rest = strings.TrimLeft(rest, " \t")
	rest = strings.TrimPrefix(strings.TrimPrefix(rest, "[ ] "), "[x] ")
	return len(text) - len(rest)
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, "*_")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}
