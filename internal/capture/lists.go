package capture

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A list is what a lead-in such as "Ground rules:" makes of the lines below it.
type list struct {
	kind    Type
	lasting bool
}

// An entry is a line with the lines that it wraps into, and its place in the outline.
type entry struct {
	line      // without its marker
	mark  int // where its marker starts
	item  bool
	under list
	needs bool  // it cannot be parted from a lead-in
	heads *lead // set if lines stand under it
	last  int   // the last entry that cannot be parted from it
}

func (r *reader) readLines(lines []line) {
	entries := r.outline(r.reflow(lines))
	for i := 0; i < len(entries); i++ {
		last := entries[i].last
		if last <= i || !binds(entries[i:last+1]) {
			r.readEntry(entries[i])
			continue
		}
		for j := i; j <= last; j++ {
			last = max(last, entries[j].last)
		}
		r.readBound(entries[i : last+1])
		i = last
	}
}

func (r *reader) outline(lines []line) (entries []entry) {
	var o Outline
	closing := 0 // where the last section starts
	for _, l := range lines {
		if r.prompt[l.Start] == '#' {
			closing = l.Start
		}
	}
	for _, l := range lines {
		text := l.in(r.prompt)
		marker := markerEnd(text)
		b := Block{Text: text[marker:], Start: l.Start + marker, Indent: l.indent, AfterBlank: l.afterBlank}
		if l.leads && !b.announces() {
			b.Text += ":"
		}
		if marker > 0 {
			b.Heading = len(text) - len(strings.TrimLeft(text, "#"))
			b.Item, b.Numbered = b.Heading == 0, isDigit(rune(text[0]))
		}
		if n := len(entries) - 1; n >= 0 && r.hangsFrom(entries[n], l) {
			l.indent = entries[n].indent
			if entries[n].item {
				l.indent += 2
			}
			b.Indent = l.indent
		}
		if l.afterBlock {
			o.Skip()
			// Only a list that would say the opposite goes on past a paste.
			o.open = slices.DeleteFunc(o.open, func(l *lead) bool { return !b.Item || l.sense().bearing != reverses })
		}
		above, needed := o.enter(b)
		// A prompt's closing words are no part of its last section.
		if marker == 0 && l.Start > closing && len(above) > 0 && above[len(above)-1].lapsed {
			o.open, above, needed = o.open[len(above):], nil, 0
		}
		e := entry{line: l, mark: l.Start, item: b.Item, needs: needed < len(above)}
		if e.Start = b.Start; b.Heading == 0 {
			e.under = listUnder(above, needed)
		}
		for at, l := range above {
			if entries[l.index].heads = l; at >= needed && l.sense().bearing != unrelated {
				entries[l.index].last = len(entries)
			}
		}
		entries = append(entries, e)
	}
	return entries
}

// hangsFrom reports whether l, for all that it is not indented, belongs under the item before it or under that one's lead-in.
func (r *reader) hangsFrom(before entry, l line) bool {
	text := before.in(r.prompt)
	if !r.adjoins(l) || l.indent > before.indent || l.leads || endsInColon(l.in(r.prompt)) {
		return false
	}
	if before.item && (before.leads || endsInColon(text)) {
		return true
	}
	first, _ := utf8.DecodeRuneInString(l.in(r.prompt))
	if !before.needs || before.item && (isFinished(text) || unicode.IsUpper(first)) || !before.item && l.indent == before.indent {
		return false
	}
	sentences := r.probe(l.Span)
	return len(sentences) > 0 && !r.movesOn(sentences[0]) && !takesItsSide(l.in(r.prompt), true)
}

func (r *reader) readEntry(e entry) {
	if e.doubted {
		r.Substantive = true
		r.keep(Span{e.mark, e.End}, weightRemark)
		return
	}
	sentences := r.sentences(e.Span)
	last := len(sentences) - 1
	switch {
	case last < 0:
	case e.heads != nil && e.heads.announces():
		r.readSentences(sentences[:last], false)
		if s := e.heads.sense(); len(sentences[last].clauses) == 1 && (s.kind != "" || e.under.kind != "" && e.item) {
			r.Substantive = true
			r.keep(sentences[last].Span, weightRequest)
		} else {
			r.readSentences(sentences[last:], false)
		}
	case e.under.kind == "" || !r.holdItem(sentences, e.under, e.item):
		r.readSentences(sentences, e.item)
	}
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

// holdItem holds a line under a lead-in whole, unless it plainly is no item.
func (r *reader) holdItem(sentences []sentence, under list, bulleted bool) bool {
	first, last := sentences[0], sentences[len(sentences)-1]
	first.judge(0, 0)
	opening := first.clauses[0]
	if first.question || first.assent && !bulleted ||
		!bulleted && opening.held == "" && opening.mood == requesting && opening.has(filler|polite) {
		return false
	}
	item := Statement{Span{first.Start, last.clauses[len(last.clauses)-1].End}, under.kind, under.lasting, under.lasting}
	for _, c := range first.clauses {
		item.weigh(c)
		if under.kind == Context && c.held != "" {
			item.Type = c.held
		}
	}
	r.hold(item)
	return true
}
