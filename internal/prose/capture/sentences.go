package capture

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
)

// wrapWidth is the least length, in bytes, at which a line may have been broken only to fit.
const wrapWidth = 60

// Sentences cuts a text into sentences, each with its closing punctuation and
// without its bullet. A sentence goes on over a line break that only wraps it.
func Sentences(text string) (all []Span) {
	for _, p := range paragraphs(text, appendLines(nil, text, Span{Start: 0, End: len(text)})) {
		for _, s := range prose.Sentences(p.Text) {
			all = append(all, Span{Start: p.Start + s.Start, End: p.Start + s.End})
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
	if dangling.In(prose.Spell(before.text[max(len(before.text)-wrapWidth, 0):])) || next.indent > before.indent {
		return true
	}
	first, _ := utf8.DecodeRuneInString(next.text)
	if takesItsSide(next.text, false) && strings.Count(next.text, " ") != 2 || unicode.IsUpper(first) && len(before.text) < wrapWidth {
		return false
	}
	opens := prose.Spell(next.text[:min(len(next.text), wrapWidth)])
	return markerEnd(before.text) == 0 && !openingRule.In(opens) || !unicode.IsUpper(first) && !openingRule.In(opens)
}

func isFinished(text string) bool {
	return prose.HasAnySuffix(strings.TrimRight(text, `*_)"”`), ".", "!", "?", "。", "！", "？")
}

// A clause is a stretch of a sentence between commas or conjunctions.
type clause struct {
	said   string // as by [prose.Spell], without the fillers that open it
	start  int    // in the sentence
	labels bool   // a colon follows
	joined bool   // by "and" or "but", so it may share the subject of the clause before it
}

func clauses(sentence string) (all []clause) {
	words, first := prose.Split(sentence).Unsigned(), 0
	for i, w := range words {
		gap := sentence[w.End:]
		if i+1 < len(words) {
			gap = sentence[w.End:words[i+1].Start]
			if !endsClause(gap) && !words[i+1].Is(conjunctions) {
				continue
			}
		}
		all = append(all, clause{fillers.Trim(words[first : i+1].Spell()), words[first].Start, strings.ContainsAny(gap, ":："), words[first].Is("and but")})
		first = i + 1
	}
	return all
}

func endsClause(gap string) bool {
	return gap != " " && (strings.ContainsAny(gap, ",;—–，、；：:…。!") || prose.HasAny(gap, ". ", " - ", "-- ", " ("))
}

// markerEnd returns the length of the bullet, number, check box or heading mark that opens text.
func markerEnd(text string) int {
	marker, rest, _ := strings.Cut(text, " ")
	number := strings.TrimRight(strings.TrimPrefix(marker, "("), ".)")
	numbered := len(number) < len(marker) && len(marker) <= 5 && strings.ContainsAny(marker[len(marker)-1:], ".)") &&
		(prose.Digits(number) == len(number) || len(number) == 1 && strings.HasSuffix(marker, ")"))
	switch {
	case strings.HasPrefix(text, "・"):
		rest = text[len("・"):]
	case rest == "", !numbered && !prose.OneOf(marker, "- * + • – — ◦ # ## ### #### ##### ######"):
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
