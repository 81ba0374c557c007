package capture

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Block is a heading, a paragraph or an item of a list.
type Block struct {
	Text       string // without its marker
	Start      int    // of Text, in the whole of what is read
	Indent     int    // as by Indent
	Heading    int    // its level, or 0
	Item       bool
	Numbered   bool
	AfterBlank bool
	Labelled   bool // it says itself what it is, as "Decision: x" does
}

// Indent returns the width of the white space that a line starts with.
func Indent(line string) int {
	space := line[:len(line)-len(strings.TrimLeftFunc(line, prose.IsBlank))]
	return len([]rune(strings.TrimPrefix(space, "\ufeff"))) + 3*strings.Count(space, "\t")
}

// Outline follows the headings and lead-ins of a text, and decides which of them
// a block cannot be parted from. Give it every block, in order.
type Outline struct {
	open   []*lead // the blocks that the next may stand under, outermost first
	blocks int
}

// Lead is what a block needs before it to keep its sense. It is zero if the block stands alone.
type Lead struct {
	Text  string // such as "Never:", to be followed by a space and the block
	Firm  string // those of its parts that are known to reverse or narrow the block
	Spans []Span // where its parts stand
	Type  Type   // of the statement that it makes of the block, if any
	Topic bool   // it comes from a heading that may only name a subject
}

// Next takes the next block, and returns what it needs.
func (o *Outline) Next(b Block) (needs Lead) {
	above, needed := o.enter(b)
	var parts, firm []string
	for _, l := range above[needed:] {
		if s := l.sense(); s.bearing != unrelated {
			words := strings.Join(strings.Fields(strings.ReplaceAll(l.Text[s.from:], "**", "")), " ")
			parts = append(parts, strings.TrimRight(words, ".:：# ")+":")
			if s.bearing >= qualifies {
				firm = append(firm, parts[len(parts)-1])
			}
			needs.Spans = append(needs.Spans, Span{Start: l.Start + s.from, End: l.Start + len(l.Text)})
			needs.Topic = len(parts) == 1 && l.Heading > 0 && s.bearing == unclear
		}
	}
	needs.Text, needs.Firm, needs.Type = strings.Join(parts, " "), strings.Join(firm, " "), listUnder(above[needed:], 0).kind
	return needs
}

// Unfold puts before each line of a list what reverses or narrows it, so that it can be read alone: "Do not: push".
func Unfold(statement string) string {
	if !strings.Contains(statement, "\n") {
		return statement
	}
	var o Outline
	var unfolded strings.Builder
	fenced, afterBlank := false, false
	for line := range strings.Lines(statement) {
		bare := strings.TrimSpace(line)
		switch fence := strings.Count(bare, "```")%2 == 1; {
		case fence || fenced:
			fenced = fenced != fence
			o.Skip()
		case bare != "":
			b := marked(bare)
			b.Indent, b.AfterBlank = Indent(line), afterBlank
			bare = strings.TrimPrefix(o.Next(b).Firm+" "+b.Text, " ")
		}
		unfolded.WriteString(bare + "\n")
		afterBlank = bare == ""
	}
	return unfolded.String()
}

// marked reads the marker of a trimmed line.
func marked(line string) Block {
	marker := markerEnd(line)
	b := Block{Text: line[marker:], Start: marker}
	if marker > 0 {
		b.Heading = len(line) - len(strings.TrimLeft(line, "#"))
		b.Item, b.Numbered = b.Heading == 0, prose.Digits(line) > 0
	}
	return b
}

// Skip tells of code or a quotation, which is what a lead-in just before it announced.
func (o *Outline) Skip() {
	if n := len(o.open); n > 0 && o.open[n-1].Heading == 0 && o.open[n-1].under == 0 {
		o.open = o.open[:n-1]
	}
}

// A lead is a block, seen as the head of those below it.
type lead struct {
	Block
	index  int    // among the blocks
	under  int    // how many have stood under it
	first  *Block // the first item of its list
	lapsed bool   // a paragraph has come that is no part of its list
	read   *sense
}

// enter returns the leads that b stands under, of which it needs above[needed:].
func (o *Outline) enter(b Block) (above []*lead, needed int) {
	o.blocks++
	if strings.Trim(b.Text, "-=_* ") == "" {
		o.underline(b)
		return nil, 0
	}
	o.closeBefore(b)
	above, needed = slices.Clone(o.open), len(o.open)
	near := true // no heading or neutral lead-in stands between
	for i, l := range slices.Backward(above) {
		l.take(b)
		if b.Heading == 0 && l.isNeededBy(b, near) {
			needed = i
		}
		near = near && l.Heading == 0 && l.sense().bearing != neutral
	}
	o.open = append(o.open, &lead{Block: b, index: o.blocks - 1})
	return above, needed
}

func (o *Outline) closeBefore(b Block) {
	if closed := slices.IndexFunc(o.open, func(l *lead) bool { return !l.reaches(b) }); closed >= 0 {
		o.open = o.open[:closed]
	}
}

// underline makes a heading of the paragraph just above a line of dashes.
func (o *Outline) underline(rule Block) {
	n := len(o.open) - 1
	if n < 0 || rule.AfterBlank || o.open[n].Item || o.open[n].Heading > 0 || o.open[n].under > 0 {
		return
	}
	heading := o.open[n]
	if heading.Heading, o.open = 2, o.open[:n]; strings.HasPrefix(rule.Text, "=") {
		heading.Heading = 1
	}
	o.closeBefore(heading.Block)
	o.open = append(o.open, heading)
}

func (l *lead) reaches(b Block) bool {
	switch {
	case l.Heading > 0:
		return b.Heading == 0 || b.Heading > l.Heading
	case b.Heading > 0:
		return false
	case l.Item && b.Indent > l.Indent:
		return true
	case l.Item: // people do not always indent
		return b.Item && b.Indent == l.Indent && l.announces() &&
			(l.under == 0 || l.first != nil && l.first.Indent == b.Indent && l.first.Numbered == b.Numbered && !b.announces())
	case l.first != nil:
		return b.Indent > l.first.Indent || b.Item && (b.Numbered == l.first.Numbered || !b.AfterBlank)
	}
	return b.Item || l.announces() && (l.under == 0 || b.Indent > l.Indent || !b.AfterBlank && !b.announces())
}

func (l *lead) take(b Block) {
	switch {
	case b.Heading > 0:
		l.first, l.lapsed = nil, true
	case b.Item && l.first == nil:
		l.first = &b
	case !b.Item && l.Heading > 0 && l.under > 0 && b.Indent == 0 && (l.first != nil || b.AfterBlank):
		l.lapsed = true
	}
	l.under++
}

func (l *lead) isNeededBy(b Block, near bool) bool {
	switch s := l.sense(); {
	case s.bearing == reverses && l.Heading > 0:
		title := l.Heading == 1 && !s.points
		return (near || !title) && (b.Item || b.Indent > 0 || l.first == nil)
	case s.bearing == reverses:
		return true
	case s.bearing <= neutral, !near, l.Heading > 0 && !b.Item:
		return false
	case s.bearing == qualifies:
		return true
	}
	return !b.Labelled && !takesItsSide(b.Text, l.Heading > 0)
}

func (l *lead) sense() *sense {
	if l.read == nil {
		l.read = senseOf(l.Block)
	}
	return l.read
}

// Points reports whether b ends in a negation, or speaks of what follows: "Never do this".
func (b Block) Points() bool { return senseOf(b).points }

// Forbids reports whether b is a prohibition in its own words.
func (b Block) Forbids() bool { return takesItsSide(b.Text, false) }

// announces reports whether b has the form of a lead-in.
func (b Block) announces() bool {
	bold := prose.HasAnyPrefix(b.Text, "**", "__") && len(b.Text) > 4 && strings.Index(b.Text[2:], b.Text[:2]) == len(b.Text)-4
	return b.Heading > 0 || bold || endsInColon(b.Text)
}

// listUnder returns what the nearest lead-in makes of its items, or else the outermost that they need.
func listUnder(above []*lead, needed int) list {
	for _, l := range slices.Backward(above) {
		s := l.sense()
		if s.kind != "" && !l.lapsed {
			return s.list
		}
		if !l.Item && l.announces() {
			break
		}
	}
	if needed < len(above) && above[needed].sense().bearing == reverses {
		return above[needed].sense().list
	}
	return list{}
}
