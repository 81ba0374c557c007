package contradict

import (
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Misquote is a clause of the user that a summary repeats in the same words, but for a number or a negation.
type Misquote struct {
	Differs      []prose.Span // in the user's text; none if the summary adds a negation
	Claim        string       // the summary's sentence
	ClaimDiffers []prose.Span // in that; none if it drops one

	at int // where the clause starts in the user's text
}

const (
	// A statement with one of these may forbid a thing without a negation before it.
	adverse = prose.Negations + " avoid avoids avoided avoiding without instead rather stop against refrain forbid forbids forbidden " +
		"prohibited banned disallowed donts rejected mistake wrong wrongly"
	// A statement that opens with one of these holds only there, so it is not cut at its commas.
	limiting = conditions + " in for on during with before after"
	// The number after one of these names a thing, and the next thing has the next number.
	numbered = "step phase stage story epic task issue pr ticket line item option part point round chapter section test"
	counting = "zero one two three four five six seven eight nine ten"
)

// A clause is the least that can be set against another.
type clause struct {
	key      string // its words, less its negation and the values of its numbers
	start    int
	negation []prose.Span
	numbers  []figure
	unsure   bool       // it has no negation, but may stand under one
	within   prose.Span // its statement
}

type figure struct {
	value
	prose.Span
}

// clausesIn leaves out questions.
func clausesIn(text string) (all []clause) {
	underAdverse := false // the heading or lead-in above is one such as "Do not:"
	eachLine(text, func(line string, start int) {
		ws := slices.DeleteFunc(opened(line), func(w word) bool { return prose.OneOf(w.Raw, "* `") })
		for i := range ws {
			ws[i].Start, ws[i].End = ws[i].Start+start, ws[i].End+start
		}
		for _, statement := range ws.Cut(". ! ; 。") {
			if len(statement) == 0 || len(statement) > longestSentence || statement.Has("?") {
				continue
			}
			pauses := `: ( ) — – - " “ ” |`
			if !statement[0].Is(limiting) {
				pauses += " , but and"
			}
			for _, part := range statement.Cut(pauses) {
				for _, c := range readings(slices.Clone(part).Unsigned()) {
					c.unsure = c.negation == nil && (underAdverse || statement.Has(adverse))
					c.within = prose.Span{Start: statement[0].Start, End: statement[len(statement)-1].End}
					all = append(all, c)
				}
			}
		}
		if isLabel(line) || line[0] == '#' {
			underAdverse = ws.Has(adverse)
		}
	})
	return all
}

// readings gives a clause, and the order that it reports: "the user said to never retry".
func readings(ws words) (all []clause) {
	for len(ws) > 0 && ws[0].Is(prose.Fillers) {
		ws = ws[1:]
	}
	for i, w := range ws {
		before := ws.At(i - 1)
		reported := before.Is("to") && ws.At(i-2).Is("said says asked wants told instructed") && !ws.At(i-3).Is(prose.Negations)
		if i == 0 || reported || w.Is("never always") || before.Is("must should") {
			if c, ok := clauseOf(ws[i:]); ok {
				all = append(all, c)
			}
		}
	}
	return all
}

// clauseOf counts only the negation of an order. "The build is not green" may well be green by the time of the summary.
func clauseOf(ws words) (c clause, ok bool) {
	var key []string
	for i, w := range ws {
		v, isNumber := numberAt(ws, i)
		switch before := ws.At(i - 1); {
		case w.Is("always please"), w.Is("do") && ws.At(i+1).Is("not"):
		case w.Is("mustnt shouldnt"):
			key, c.negation = append(key, strings.TrimSuffix(w.Text, "nt")), append(c.negation, w.Span)
		case w.Is(prose.Prohibitions) && !w.Is("no n ne"), w.Is("not") && (i == 0 || before.Is("do must should")):
			c.negation = append(c.negation, w.Span)
		case isNumber && !before.Is(numbered):
			key, c.numbers = append(key, "\t"), append(c.numbers, figure{v, w.Span})
		default:
			key = append(key, w.Text)
		}
	}
	c.key, c.start = strings.Join(key, " "), ws[0].Start
	return c, len(key)-len(c.numbers) >= 2 && len(c.negation) < 2
}

func numberAt(ws words, i int) (value, bool) {
	if ws[i].Is(counting) {
		return value{shape: number, text: strconv.Itoa(slices.Index(strings.Fields(counting), ws[i].Text)), unit: unitOf(ws.At(i + 1).Text)}, true
	}
	v, _ := valueAt(ws, i)
	return v, v.shape == number
}

// against gives the words in which two clauses of one key differ, on either side.
func (c clause) against(o clause) (own, other []prose.Span) {
	if len(c.negation) != len(o.negation) {
		// "Never retry 5 times" and "retry 3 times" can both hold.
		if c.unsure || o.unsure || !slices.EqualFunc(c.numbers, o.numbers, func(a, b figure) bool { return a.agrees(b.value) }) {
			return nil, nil
		}
		return c.negation, o.negation
	}
	for i, n := range c.numbers {
		if n.differs(o.numbers[i].value) {
			own, other = append(own, n.Span), append(other, o.numbers[i].Span)
		}
	}
	return own, other
}

func (c clause) repeats(o clause) bool {
	return c.key == o.key && len(c.negation) == len(o.negation) &&
		slices.EqualFunc(c.numbers, o.numbers, func(a, b figure) bool { return a.agrees(b.value) })
}

// clauseIndex is a summary's clauses by their keys.
type clauseIndex struct {
	text  string
	byKey map[string][]clause

	weighed int // differences that were held against the other turns
}

// The bounds on the work, which a hook does. Only a log or a table comes near them.
const (
	mostVariants = 8 // of one clause in a summary; more are a list of cases
	mostWeighed  = 200
	mostTyped    = 200 << 10 // bytes of the latest turns
)

func indexClauses(summary string) *clauseIndex {
	index := &clauseIndex{text: summary, byKey: map[string][]clause{}}
	for _, c := range clausesIn(summary) {
		index.byKey[c.key] = append(index.byKey[c.key], c)
	}
	return index
}

func (turns Turns) misquotes(turn int, summary *clauseIndex) (all []Misquote) {
	for _, said := range turns[turn].clauses {
		claims := summary.byKey[said.key]
		if len(claims) > mostVariants {
			continue
		}
		for _, claim := range claims {
			own, other := said.against(claim)
			// Beside a true copy, the other clause is likely to be about something else. Not so a second figure for one limit.
			limit := said.negation != nil && claim.negation != nil
			if own == nil && other == nil || !limit && slices.ContainsFunc(claims, said.repeats) {
				continue
			}
			if summary.weighed++; summary.weighed > mostWeighed || turns.allow(turn, said, claim) {
				continue
			}
			m := Misquote{Differs: own, Claim: claim.within.In(summary.text), at: said.start}
			for _, s := range other {
				m.ClaimDiffers = append(m.ClaimDiffers, prose.Span{Start: s.Start - claim.within.Start, End: s.End - claim.within.Start})
			}
			all = append(all, m)
			break
		}
	}
	return all
}

// allow reports whether the user may have said what the summary claims: in those words, or by coming back to the matter.
func (turns Turns) allow(turn int, said, claim clause) bool {
	matter := prose.ContentTerms(said.key)
	for i, t := range turns {
		switch {
		case slices.ContainsFunc(t.clauses, claim.repeats):
			return true
		case i <= turn || slices.ContainsFunc(t.clauses, said.repeats):
		case len(said.negation) != len(claim.negation):
			if 2*len(without(matter, t.terms)) <= len(matter) {
				return true
			}
		default:
			for n, f := range claim.numbers {
				if f.differs(said.numbers[n].value) && slices.ContainsFunc(t.numbers, f.agrees) {
					return true
				}
			}
		}
	}
	return false
}

// misquotedTurns is the contradictions among [Turns.Beside], one for each turn.
func misquotedTurns(summary string, turns []Turn) (all []Contradiction) {
	for i, size := len(turns)-1, 0; i >= 0; i-- {
		if size += len(turns[i].Typed); size > mostTyped {
			turns = turns[i+1:]
			break
		}
	}
	if len(turns) == 0 {
		return nil
	}
	for i, c := range ReadTurns(prose.Names(turns, func(t Turn) string { return t.Typed })).Beside(summary) {
		if at := slices.IndexFunc(c, func(s Sentence) bool { return s.Misquote != nil }); at >= 0 {
			s, t := c[at], turns[i]
			says := `"` + excerpt(s.In(t.Typed), s.Misquote.at-s.Start) + `", from the user in ` + t.Name
			all = append(all, Contradiction{excerpt(s.Misquote.Claim, 0), says, t.Event})
		}
	}
	return all
}

// Overlaps reports whether a finding is about this sentence of the summary.
func (c Contradiction) Overlaps(claim string) bool {
	return strings.Contains(c.Claim, claim) || strings.Contains(claim, c.Claim)
}
