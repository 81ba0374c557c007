package capture

import "strings"

// A list is the state that a lead-in such as "Ground rules:" sets for the lines below it.
type list struct {
	kind     Type
	lasting  bool
	items    int
	bulleted bool
	binds    bool // the items mean nothing, or the opposite, without it: "Never:"
	start    int
}

func (r *reader) readLines(lines []line) {
	var under list
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		for ; i+1 < len(lines) && r.wraps(lines[i], lines[i+1], l); i++ {
			l.End = lines[i+1].End
		}
		if l.doubted {
			r.Substantive, under = true, list{}
			r.keep(l.Span, weightRemark)
			continue
		}
		text := l.in(r.prompt)
		marker := markerEnd(text)
		if l.afterBlock || under.items > 0 && marker == 0 && (under.bulleted || l.afterBlank) {
			under = list{}
		}
		sentences := r.sentences(Span{l.Start + marker, l.End})
		if len(sentences) == 0 {
			continue
		}
		last := len(sentences) - 1
		heads := i+1 < len(lines) && !lines[i+1].afterBlock && (endsInColon(text) || text[0] == '#')
		switch {
		case heads && (marker == 0 || text[0] == '#' || under.kind == ""):
			r.readSentences(sentences[:last], false)
			under = r.readLeadIn(sentences[last])
		case under.kind != "" && r.holdItem(sentences, under, marker > 0):
			under.items, under.bulleted = under.items+1, marker > 0
		default:
			r.readSentences(sentences, marker > 0)
		}
	}
}

// wraps reports whether next goes on with the sentence of the line before it.
func (r *reader) wraps(before, next, first line) bool {
	text := before.in(r.prompt)
	if next.afterBlank || next.afterBlock || markerEnd(next.in(r.prompt)) > 0 || endsInColon(text) {
		return false
	}
	return next.indented && !first.indented && markerEnd(first.in(r.prompt)) > 0 ||
		listed("the an of and or that is are be must should not never always your our with into unless", text[strings.LastIndexByte(text, ' ')+1:])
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
	case rest == "", !numbered && !listed("- * + • – — ◦ # ## ### ####", marker):
		return 0
	}
	rest = strings.TrimLeft(rest, " \t")
	rest = strings.TrimPrefix(strings.TrimPrefix(rest, "[ ] "), "[x] ")
	return len(text) - len(rest)
}

// readLeadIn reads the sentence that heads a list.
func (r *reader) readLeadIn(s sentence) list {
	var cues cue
	for _, c := range s.clauses {
		cues |= c.cues
	}
	last := s.clauses[len(s.clauses)-1]
	under := list{lasting: cues&lasting != 0}
	switch {
	case last.has(orders) && !last.has(lasting|scopes|notes):
	case last.has(scopes) || last.word(0) == "scope":
		under.kind = Scope
	case last.has(decides) || strings.HasPrefix(last.word(len(last.body)-1), "decision"):
		under.kind = Premise
	case last.has(ruleList | lasting | forbids | obliges | prefers | forever):
		under.kind = Constraint
	case last.has(factList | notes):
		under.kind = Context
	}
	under.binds, under.start = under.kind == Scope || under.kind == Constraint && last.has(forbids|forever) && !last.has(ruleList), s.Start
	if under.kind != "" && len(s.clauses) == 1 || under.binds {
		r.Substantive = true
		r.keep(s.Span, weightRequest)
		return under
	}
	r.readSentences([]sentence{s}, false)
	return under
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
	if n := len(r.Held); under.binds && item.End-under.start <= maxStatement {
		item.Start = under.start
		if n > 0 && r.Held[n-1].Start == under.start {
			r.Held = r.Held[:n-1]
		}
	}
	r.hold(item)
	return true
}
