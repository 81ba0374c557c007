package capture

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// binds is false for a long list of which it is only feared that it needs its lead-in.
func binds(entries []entry) bool {
	const maxItems, maxBytes = 40, 4000
	return entries[0].heads.sense().bearing == reverses ||
		len(entries) <= maxItems && entries[len(entries)-1].End-entries[0].Start <= maxBytes
}

// readBound reads a lead-in and the lines that cannot be parted from it. What is
// held of them is one statement with the lead-in, and what is left one passage.
func (r *reader) readBound(entries []entry) {
	head, s := entries[0], entries[0].heads.sense()
	r.readSentences(r.sentences(Span{head.Start, head.Start + s.from}), false)
	head.Start += s.from
	all := Span{head.Start, entries[len(entries)-1].End}
	part := reader{prompt: r.prompt, latin: r.latin}
	part.readEntry(head)
	whole := Statement{Span: Span{head.Start, head.Start}, Type: s.kind}
	heldHead, limit := len(part.Held) > 0 && head.heads.announces(), r.statementLimit(all)
	for _, e := range entries[1:] {
		before := len(part.Held)
		if e.End <= limit || takesItsSide(e.in(r.prompt), true) {
			part.readEntry(e)
		}
		if e.End <= limit && e.needs && !e.doubted && (heldHead || len(part.Held) > before) {
			whole.End = e.Start + len(strings.TrimRight(e.in(r.prompt), ".,;!。"))
		}
	}
	r.Substantive, r.latin = true, part.latin
	inside := 0
	for ; inside < len(part.Held) && part.Held[inside].Start < whole.End; inside++ {
		held := part.Held[inside]
		whole.Type, whole.End = cmp.Or(whole.Type, held.Type), max(whole.End, held.End)
		whole.Lasting, whole.Henceforth = whole.Lasting || held.Lasting, whole.Henceforth || held.Henceforth
	}
	if inside > 0 {
		r.hold(whole)
	}
	r.Held = append(r.Held, part.Held[inside:]...)
	rest := Passage{Span: all}
	for _, p := range part.Rest {
		// A lead-in of several clauses may ask for something too.
		if p.Start >= whole.End || cmp.Or(s.kind, head.under.kind) == "" || s.compound && p.Start < head.End {
			rest.Weight = max(rest.Weight, p.Weight)
		}
	}
	if all.End > limit {
		rest.End, rest.Weight = min(all.End, r.nextForeign(all.Start)), weightLong
	}
	if rest.Weight > 0 {
		r.Rest = append(r.Rest, rest)
	}
}

// statementLimit returns how much of s one statement can hold.
func (r *reader) statementLimit(s Span) int {
	s.End = min(s.End, r.nextForeign(s.Start))
	for n := 0; n < maxStatement && s.Start < s.End; n++ {
		_, size := utf8.DecodeRuneInString(s.in(r.prompt))
		s.Start += size
	}
	return s.Start
}

// nextForeign returns where the host's next text starts, or the prompt ends.
func (r *reader) nextForeign(from int) int {
	next, _ := slices.BinarySearchFunc(r.Foreign, from, func(s Span, at int) int { return cmp.Compare(s.Start, at) })
	if next == len(r.Foreign) {
		return len(r.prompt)
	}
	return r.Foreign[next].Start
}
