package capture

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// readSentences turns the sentences of one line into statements and passages.
// In a list item, statements that follow each other are one.
func (r *reader) readSentences(sentences []sentence, item bool) {
	var open *Statement // reaches the end of the sentence before, and may grow
	flush := func() {
		if open != nil {
			r.hold(*open)
		}
		open = nil
	}
	defer flush()
	for i, s := range sentences {
		if s.assent {
			flush()
			if s.isBareDenial() && i+1 < len(sentences) && !sentences[i+1].assent {
				r.keep(s.Span, weightRemark)
			}
			continue
		}
		r.Substantive = true
		var inherited cue
		if i > 0 && sentences[i-1].isBareDenial() {
			inherited = objects
		}
		s.judge(inherited, troubleIn(sentences[max(i-1, 0):min(i+2, len(sentences))]))
		found, end := s.statements(), s.clauses[len(s.clauses)-1].End
		if open != nil && (s.continues(open.Type) || item && len(found) > 0 && found[0].Start <= s.clauses[0].textFrom) {
			open.End = end
			continue
		}
		flush()
		if i > 0 && len(found) > 0 && found[0].Start == s.Start && sentences[i-1].prepares(found[0].Type, &s.clauses[0]) {
			found[0].Start = r.takeBack(sentences[i-1].Span, s.Start)
		}
		r.keepRemainder(s, found)
		for _, statement := range found {
			flush()
			open = &statement
		}
		if open != nil && open.End != end {
			flush()
		}
	}
}

func troubleIn(sentences []sentence) (found cue) {
	for _, s := range sentences {
		for _, c := range s.clauses {
			if !c.has(orders | asks | polite) {
				found |= c.cues & trouble
			}
		}
	}
	return found
}

func (s *sentence) isBareDenial() bool {
	return s.assent && slices.ContainsFunc(s.clauses, func(c clause) bool { return c.has(denies) })
}

// prepares reports whether s belongs to the statement that opens the next sentence with next.
func (s *sentence) prepares(kind Type, next *clause) bool {
	if s.assent {
		return s.isBareDenial()
	}
	last := &s.clauses[len(s.clauses)-1]
	return s.isFragment() || !s.question && len(s.clauses) <= 2 && last.mood == telling && !last.has(chat|idiom|quoted) &&
		(kind == Correction || next.has(anaphor) || kind == Premise && len(next.body) <= 3)
}

// isFragment reports whether s is a word or three that say little alone: "Wrong repo."
func (s *sentence) isFragment() bool {
	c := &s.clauses[0]
	return !s.question && len(s.clauses) == 1 && len(c.body) <= 3 && c.mood == telling && c.held == "" &&
		!c.has(chat|idiom|trouble|past|hedges|speaker|ruleList|factList)
}

// takeBack withdraws s from Rest and returns its start, or otherwise if part of s is held.
func (r *reader) takeBack(s Span, otherwise int) int {
	if n := len(r.Held); n > 0 && r.Held[n-1].End > s.Start {
		return otherwise
	}
	if n := len(r.Rest); n > 0 && r.Rest[n-1].Span == s {
		r.Rest = r.Rest[:n-1]
	}
	return s.Start
}

// continues reports whether s completes the statement before it, or would make no sense without it.
func (s *sentence) continues(before Type) bool {
	c := &s.clauses[0]
	switch {
	case s.question, len(s.clauses) > 3, s.clauses[len(s.clauses)-1].mood == asking, c.has(filler | polite | chat):
		return false
	case before == Correction && c.held != "" && (c.isLasting() || c.held == Scope):
		// A rule of its own must be kept or forgotten on its own, but "never do that again" is not one.
		return c.has(deictic|anaphor) || listed("again that this it", c.word(len(c.body)-1))
	case before == Correction:
		return c.mood == telling && !c.has(speaker|hedges) || c.held != ""
	}
	return c.held != "" && (c.has(deictic) || c.has(contrasts) && c.mood == requesting) || s.isFragment()
}

// statements grows each held clause over the clauses that qualify it.
func (s *sentence) statements() (found []Statement) {
	cs := s.clauses
	for i, floor := 0, 0; i < len(cs); i++ {
		if cs[i].held == "" {
			continue
		}
		first, kind := i, cs[i].held
		for first > floor && cs[first-1].introduces(&cs[first]) {
			first--
		}
		for i+1 < len(cs) && cs[i+1].extends(kind) {
			i++
			if cs[i].held == Correction || cs[i].held == Scope && kind != Correction || kind == Context && cs[i].held != "" {
				kind = cs[i].held
			}
		}
		for len(cs[i].body) == 0 && !cs[i].has(lasting|taskBound) {
			i--
		}
		statement := Statement{Span: Span{cs[first].textFrom, cs[i].End}, Type: kind}
		if kind == Correction || kind == Premise { // a reply: its "ok" or "but" is part of what it says
			for first > floor && cs[first-1].mood == leading {
				first--
			}
			statement.Start = cs[first].Start
		}
		for _, c := range cs[first : i+1] {
			if kind != Scope {
				statement.weigh(c)
			}
		}
		found, floor = append(found, statement), i+1
	}
	return found
}

// weigh notes how long one of the statement's clauses says that it holds.
func (s *Statement) weigh(c clause) {
	s.Lasting, s.Henceforth = s.Lasting || c.isLasting(), s.Henceforth || c.isLasting() && c.has(lasting)
}

func (c *clause) isLasting() bool {
	return !c.has(taskBound) && (c.has(lasting) || c.has(forever) && c.has(orders|directs|forbids|obliges|advises))
}

// introduces reports whether the statement that starts with next needs c before it.
func (c *clause) introduces(next *clause) bool {
	switch c.mood {
	case leading:
		return c.has(objects | denies | softens)
	case telling:
		return !c.has(quoted) && (c.has(condition) || next.has(anaphor) || !c.has(chat|idiom|trouble|speaker|hedges) || c.breaksOff())
	case requesting:
		return next.has(anaphor) && len(c.body) <= 6 || c.breaksOff()
	}
	return false
}

// breaksOff finds the start of "I would not, for any reason, use it".
func (c *clause) breaksOff() bool {
	last := len(c.body) - 1
	return !c.has(idiom) && (listed("to ever", c.word(last)) || leadInCues(c.body[last:])&negates != 0)
}

// extends reports whether c belongs to the statement before it.
func (c *clause) extends(kind Type) bool {
	switch {
	case c.held != "", c.mood == leading:
		return true
	case c.mood == requesting:
		// After a rule, a bare imperative says what to do instead.
		return kind != Context && kind != Premise && !c.has(polite|sequel)
	}
	return c.mood == telling && !c.has(chat|quoted)
}

// keepRemainder records what the statements leave of a sentence. Where the cut
// may have fallen inside a thought, it records the whole sentence.
func (r *reader) keepRemainder(s sentence, found []Statement) {
	var parts []Passage
	next, whole, adjacent := 0, len(found) == 0, false
	for _, c := range s.clauses {
		for next < len(found) && found[next].End < c.End {
			next++
		}
		if next < len(found) && found[next].Start <= c.textFrom || c.mood == leading && len(found) > 0 {
			adjacent = false
			continue
		}
		whole = whole || c.mood == telling && !c.has(chat|idiom) ||
			// With no article, what looks like a request may be a rule: "commit messages in English".
			c.mood == requesting && !c.has(polite|sequel) && c.position(englishDeterminers) > 2 ||
			next > 0 && (c.mood == requesting && !c.has(polite|sequel) || found[next-1].Type == Correction)
		if !adjacent {
			parts = append(parts, Passage{Span: c.Span})
		}
		part := &parts[len(parts)-1]
		part.End, part.Weight, adjacent = c.End, max(part.Weight, c.weight), true
	}
	if adjacent {
		parts[len(parts)-1].End = s.End
	}
	weight := 0
	for _, part := range parts {
		weight = max(weight, part.Weight)
		if !whole {
			r.keep(part.Span, part.Weight)
		}
	}
	if whole && len(found) > 0 {
		weight = max(weight, weightOverlap)
	}
	if whole {
		r.keep(s.Span, weight)
	}
}

const maxStatement = 8000 // characters

// hold records a statement, or passes it on as history if it is too long for an entry.
func (r *reader) hold(s Statement) {
	r.Substantive = true
	if utf8.RuneCountInString(s.in(r.prompt)) > maxStatement {
		r.keep(s.Span, weightLong)
		return
	}
	r.Held = append(r.Held, s)
}

// keep records a passage, in pieces small enough to be dropped one by one.
func (r *reader) keep(s Span, weight int) {
	const maxPassage = 2000 // bytes
	if n := len(r.Rest); n > 0 {
		s.Start = max(s.Start, r.Rest[n-1].End)
	}
	for s.Start < s.End {
		end := s.End
		if end-s.Start > maxPassage {
			end = s.Start + maxPassage
			if space := strings.LastIndexByte(r.prompt[s.Start:end], ' '); space > maxPassage/2 {
				end = s.Start + space
			}
			for end < s.End && !utf8.RuneStart(r.prompt[end]) {
				end++
			}
		}
		r.Rest = append(r.Rest, Passage{Span{s.Start, end}, weight})
		s.Start = s.End - len(strings.TrimLeft(r.prompt[end:s.End], " "))
	}
}
