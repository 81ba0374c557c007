package capture

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// wrapWidth is the least length, in bytes, at which a line may have been broken only to fit.
const wrapWidth = 60

// unfinishing has the words with which no line ends that says all it has to say.
const unfinishing = `the an of to and or that is are be must should may can could will would not never always your our with into unless
	und oder dass zu que de и или что чтобы`

// reflow puts the line breaks where the sense has them: it joins the lines of
// one sentence, and gives a list that was typed on one line the lines of its own.
func (r *reader) reflow(lines []line) (flowed []line) {
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		l.leads = r.leadsWithoutColon(l, lines[i+1:])
		for from := l.Start; !l.leads && i+1 < len(lines) && r.wraps(l, from, lines[i], lines[i+1]); i++ {
			from, l.End = lines[i].Start, lines[i+1].End
		}
		goesOn := i+1 < len(lines) && r.adjoins(lines[i+1]) && !strings.ContainsAny(lines[i+1].in(r.prompt), ":：")
		if n := len(flowed) - 1; n >= 0 && r.isNextItem(flowed[n], l) {
			l.indent = flowed[n].indent
		}
		flowed = append(flowed, r.unfold(l, goesOn)...)
	}
	return flowed
}

// isNextItem reports whether l has the number after that of before, which may have stood in mid-line.
func (r *reader) isNextItem(before, l line) bool {
	number := func(l line) int {
		text := l.in(r.prompt)
		n, _ := strconv.Atoi(strings.Trim(text[:markerEnd(text)], "(). "))
		return n
	}
	return before.inline && number(before) > 0 && number(l) == number(before)+1
}

// adjoins reports whether nothing but a line break stands before l.
func (r *reader) adjoins(l line) bool {
	return !l.afterBlank && !l.afterBlock && markerEnd(l.in(r.prompt)) == 0
}

// leadsWithoutColon reports whether l negates the lines below it, though neither a colon nor bullets show it.
func (r *reader) leadsWithoutColon(l line, below []line) bool {
	text := l.in(r.prompt)
	if len(below) == 0 || below[0].afterBlock || markerEnd(below[0].in(r.prompt)) > 0 || text[0] == '#' || endsInColon(text) {
		return false
	}
	next := below[0]
	switch {
	case namesWhatFollows(text):
	case isFinished(text):
		return false
	case next.indent > l.indent+markerEnd(text):
	case next.afterBlank:
		n, found := r.negationIn(l.Span)
		return found && len(n.after) == 0 && n.waits()
	case len(below) == 1 || !r.adjoins(below[1]), len(text) >= wrapWidth && next.End-next.Start >= wrapWidth/2:
		return false // over one line, or among full lines, it is a sentence that wraps
	}
	return r.announcesList(l.Span)
}

func (r *reader) announcesList(s Span) bool {
	n, found := r.negationIn(s)
	return found && n.announces()
}

// namesWhatFollows finds "the following" and its like, which unlike "this" seldom point back.
func namesWhatFollows(text string) bool {
	return hasAnyOf(text, "ollowing", "OLLOWING", "these things", "any of these",
		"olgende", "iguiente", "uivant", "eguinte", "ледующ", "以下の", "以下は", "以下を", "以下事", "下列")
}

func isFinished(text string) bool {
	return hasAnySuffix(strings.TrimRight(text, "*_)"), ".", "!", "?", "。", "！", "？")
}

// wraps reports whether next goes on with the sentence of l, whose last line is before. It looks back as far as from.
func (r *reader) wraps(l line, from int, before, next line) bool {
	text := before.in(r.prompt)
	switch {
	case !r.adjoins(next), endsInColon(text):
		return false
	case next.indent > l.indent+1 && markerEnd(l.in(r.prompt)) > 0,
		listed(unfinishing, text[strings.LastIndexByte(text, ' ')+1:]):
		return true
	}
	return !isFinished(text) && r.prompt[l.Start] != '#' && r.partsNegation(Span{from, before.End}, before, next)
}

// partsNegation reports whether the break before next may part a negation from what it is about.
// In doubt it does: two rules held as one lose nothing, and half a prohibition says the opposite.
func (r *reader) partsNegation(above Span, before, next line) bool {
	text, below := before.in(r.prompt), next.in(r.prompt)
	words := splitWords(r.prompt, next.Span)
	if len(words) == 0 {
		return false
	}
	linked := !words[0].capital && (listed(prepositions, words[0].text) || listed(conjunctions, words[0].text))
	n, negated := r.negationIn(above)
	switch {
	case !negated && words[0].capital:
		return false
	case !negated: // "use the live database\nunder no circumstances"
		opening := r.probe(next.Span)[0].Span
		n, negated = r.negationIn(opening)
		return negated && (isFinished(opening.in(r.prompt)) || opening.End == next.End) &&
			(len(n.before) <= 2 && len(n.after) == 0 && !n.closes() && n.cues&negates != 0 ||
				linked && len(words) <= 8 && (len(n.after) <= 1 || words[0].isIdeograph()))
	case n.waits() && len(n.after) == 0:
		return true
	case takesItsSide(below, false):
		return false
	}
	first, _ := utf8.DecodeRuneInString(r.prompt[above.Start+markerEnd(above.in(r.prompt)):])
	prose := len(text) >= wrapWidth || unicode.IsUpper(first) && isFinished(below)
	return n.waits() || linked || hasAnySuffix(text, ",", "，", "、", "—", "–") || prose && !words[0].capital
}

// probe cuts s into sentences and leaves the reader as it was.
func (r *reader) probe(s Span) []sentence {
	p := reader{prompt: r.prompt, latin: r.latin}
	return p.sentences(s)
}

// unfold cuts a line that has a lead-in and its list into the lead-in and the
// items. With goesOn, the next line may be an item too.
func (r *reader) unfold(l line, goesOn bool) []line {
	text := l.in(r.prompt)
	if l.doubted || text[0] == '#' || !hasAnyOf(text, ": ", ":*", "：", " 1. ", "1) ") && !namesWhatFollows(text) {
		return []line{l}
	}
	starts := r.numberedItems(l.Span)
	if len(starts) == 0 {
		starts = r.negatedItems(Span{l.Start + markerEnd(text), l.End}, goesOn)
	}
	lines := []line{l}
	if len(starts) == 0 {
		return lines
	}
	cut := func(next line) {
		last := &lines[len(lines)-1]
		last.End = last.Start + len(strings.TrimRightFunc(r.prompt[last.Start:next.Start], isBlank))
		lines = append(lines, next)
	}
	lines[0].leads = true
	for _, start := range starts {
		cut(line{Span: Span{start, l.End}, indent: l.indent + 2, inline: true})
	}
	last := lines[len(lines)-1].Span
	for i, s := range r.probe(Span{last.Start + markerEnd(last.in(r.prompt)), last.End}) {
		// Past the last number, a prohibition is a rule of its own.
		if i > 0 && (r.movesOn(s) || len(starts) > 1 && s.End == l.End && s.clauses[0].has(forbids)) {
			cut(line{Span: Span{s.Start, l.End}, indent: l.indent, afterBlank: true})
			break
		}
	}
	return lines
}

// movesOn reports whether s is plainly no part of a list before it: a question, "can you", "now".
func (r *reader) movesOn(s sentence) bool {
	first := splitWords(r.prompt, s.Span)[0].text
	return s.question || s.clauses[0].has(polite) || listed("now jetzt ahora maintenant agora теперь", first)
}

// numberedItems returns where "1.", "2." and so on start, after a colon or a negation.
func (r *reader) numberedItems(s Span) (starts []int) {
	for _, w := range splitWords(r.prompt, s) {
		if w.text != strconv.Itoa(len(starts)+1) {
			continue
		}
		start := len(strings.TrimSuffix(r.prompt[:w.Start], "("))
		if start > s.Start && r.prompt[start-1] == ' ' && markerEnd(r.prompt[start:s.End]) > 0 {
			starts = append(starts, start)
		}
	}
	if len(starts) < 2 {
		return nil
	}
	if head := (Span{s.Start, starts[0]}); !endsInColon(strings.TrimSpace(head.in(r.prompt))) && !r.announcesList(head) {
		return nil
	}
	return starts
}

// negatedItems returns where the sentences after a lead-in such as "Never do this:" start.
func (r *reader) negatedItems(s Span, goesOn bool) []int {
	sentences := r.probe(s)
	for i, sentence := range sentences {
		last := i == len(sentences)-1
		if last && !goesOn {
			break
		}
		// Of several colons, the last two are tried: "Rules: never do this: use var: it leaks".
		tries := 2
		for j, c := range slices.Backward(sentence.clauses[:len(sentence.clauses)-1]) {
			if next := sentence.clauses[j+1].Start; c.labels && tries > 0 {
				if tries--; r.announcesList(Span{sentence.Start, next}) {
					return []int{next}
				}
			}
		}
		if !last && namesWhatFollows(sentence.in(r.prompt)) && r.announcesList(sentence.Span) {
			return []int{sentences[i+1].Start}
		}
	}
	return nil
}
