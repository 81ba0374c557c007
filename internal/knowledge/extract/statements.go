package extract

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/prose/harm"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The scores. They only order the queue: the user's word before anyone else's, what lasts before the task.
const (
	scoreLasting     = 0.9
	scoreRepeated    = 0.85
	scoreUserLabel   = 0.8
	scoreRule        = 0.7
	scoreDecision    = 0.65
	scoreOtherLabel  = 0.55
	scoreInDocument  = 0.45
	scoreBackground  = 0.35
	scoreBoundToTask = 0.2
	scoreInstruction = 0.1
)

// In how many sessions the user must have said something that nothing marks as lasting.
const (
	saidAgain = 2
	saidOften = 3 // if it is not even worded as a rule
	never     = math.MaxInt
)

// plainHarm is the harm score from which a rule need be said only once. Lower scores are common in orders for one step.
const plainHarm = 0.8

// inTurn finds the claims in what somebody said. Only the user's need no label.
func inTurn(said string, author record.Author) (claims []claim) {
	said = withoutOurs(said)
	var l labeller
	for b := range blocks(said) {
		claims = append(claims, l.claims(said, b)...)
	}
	claims = withoutLeadIns(joinDetails(claims, said))
	if author != record.User && (len(claims) == 0 || !strings.Contains(said, "<")) {
		return rate(claims, said, author)
	}
	reading := capture.Read(said)
	others := reading.Foreign
	if author == record.User {
		others = slices.Concat(others, reading.Pasted)
	}
	claims = slices.DeleteFunc(claims, func(c claim) bool { // a claim may quote something, but not be quoted
		return slices.ContainsFunc(others, func(o capture.Span) bool { return o.Start < c.Start && c.Start < o.End })
	})
	claims = rate(claims, said, author)
	if author != record.User {
		return claims
	}
	labelled := claims
	for _, held := range reading.Held {
		if !slices.ContainsFunc(labelled, overlaps(held.Span)) && saysSomething(said[held.Start:held.End]) {
			claims = append(claims, stated(held, said))
		}
	}
	return append(claims, instructions(said, others, claims)...)
}

// instructions finds the typed sentences that say how to work, though not as a rule. Only saying one often makes it a candidate.
func instructions(said string, others []capture.Span, taken []claim) (claims []claim) {
	const shortest, longestTurn = 5, 2500 // words; bytes, beyond which it is a template or a document
	if len(said) > longestTurn {
		return nil
	}
	for _, s := range capture.Sentences(said) {
		c := claim{Span: s, kind: "preference", score: scoreInstruction, reason: "it says how to work", needs: saidOften}
		sentence := s.In(said)
		if len(strings.Fields(sentence)) >= shortest && saysSomething(sentence) && !boundToTask(sentence) && capture.Read(sentence).Instructs() &&
			!slices.ContainsFunc(taken, overlaps(s)) && !slices.ContainsFunc(others, func(o capture.Span) bool { return overlaps(o)(c) }) {
			claims = append(claims, c)
		}
	}
	return claims
}

func rate(labelled []claim, said string, author record.Author) []claim {
	for i := range labelled {
		c := &labelled[i]
		if c.score = scoreOtherLabel; author == record.User {
			c.score = scoreUserLabel
		}
		// An agent labels the parts of every report: its causes, fixes and lists of decisions.
		reports := author == record.Agent && (c.inList || !prose.OneOf(c.kind, "decision constraint preference"))
		switch {
		case boundToTask(c.in(said)):
			c.score, c.needs = scoreBoundToTask, never
		case reports, c.kind == "fix", c.kind == "goal":
			c.needs = saidAgain
		}
	}
	return labelled
}

func stated(s capture.Statement, said string) claim {
	c := claim{Span: s.Span, kind: string(s.Type)}
	switch {
	case s.Lasting:
		c.score, c.reason = scoreLasting, "it is worded to outlast the task"
	case s.Type == capture.Scope, boundToTask(said[s.Start:s.End]):
		c.score, c.reason, c.needs = scoreBoundToTask, "the user said it of one task", never
	case s.Type == capture.Constraint && prose.HasAny(words(s.In(said)), " this project ", " this repo ", " this repository ", " this codebase "):
		c.score, c.reason = scoreRule, "the user stated a rule for the project"
	case s.Type == capture.Constraint && harm.Judge(s.In(said)).Score >= plainHarm:
		c.score, c.reason = scoreRule, "the user stated a rule that prevents serious harm"
	case s.Type == capture.Constraint && general(s.In(said)):
		c.score, c.reason = scoreRule, "the user stated a general rule"
	case s.Type == capture.Constraint:
		c.score, c.reason, c.needs = scoreRule, "the user stated a rule", saidAgain
	case s.Type == capture.Premise:
		c.score, c.reason = scoreDecision, "the user stated a decision"
	default:
		c.score, c.reason = scoreBackground, "the user asked to have it remembered"
	}
	return c
}

// general is for a short ban or duty that points at nothing in the task at hand, such as "No ORMs", and for a list of them.
func general(rule string) bool {
	const longest = 8 // words
	opening, _, _ := strings.Cut(rule, "\n")
	said := strings.FieldsFunc(prose.Fold(opening), func(c rune) bool { return !unicode.IsLetter(c) })
	has := func(among []string, list string) bool {
		return slices.ContainsFunc(among, func(word string) bool { return prose.OneOf(word, list) })
	}
	return len(said) > 0 && len(said) <= longest && (has(said, prose.Negations) || has(said[1:], "must")) && !has(said, "the this that these those it them")
}

func boundToTask(s string) bool {
	s = words(s)
	return slices.ContainsFunc([]string{
		" for now ", " right now ", " for the moment ", " today ", " yet ", " this time ",
		" this task ", " this pr ", " this ticket ", " this session ", " this change ", " this commit ",
	}, func(cue string) bool { return strings.Contains(s, cue) })
}

// inDocument finds the claims in a document.
func inDocument(document string) (claims []claim) {
	var l labeller
	for b := range blocks(document) {
		labelled := rate(l.claims(document, b), document, record.Observed)
		claims = append(claims, labelled...)
		if len(labelled) > 0 || b.heading && !b.underlined { // dashes may only part two rules
			continue
		}
		// Read whole, a document would pass for a paste; and its lines break inside sentences.
		unwrapped := strings.ReplaceAll(document[b.Start:b.End], "\n", " ")
		held := documented(unwrapped)
		if b.item && isRule(b.lead.Type) {
			held = []capture.Statement{{Span: capture.Span{End: len(unwrapped)}, Type: b.lead.Type}}
		}
		for _, s := range held {
			if isRule(s.Type) && saysSomething(unwrapped[s.Start:s.End]) {
				span := capture.Span{Start: b.Start + s.Start, End: b.Start + s.End}
				claims = append(claims, claim{Span: span, kind: string(s.Type), score: scoreInDocument, reason: "the document states a rule or a decision", lead: b.lead})
			}
		}
	}
	return withoutLeadIns(joinDetails(claims, document))
}

// documented finds the rules of a paragraph. "Should" and "we use" are chatter in a prompt, but a document means them.
func documented(paragraph string) []capture.Statement {
	held := capture.Read(paragraph).Held
	for _, s := range capture.Sentences(paragraph) {
		sentence := strings.TrimRight(paragraph[s.Start:s.End], ".!")
		said := words(sentence)
		has := func(cues ...string) bool {
			return slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(said, " "+cue+" ") })
		}
		s.End = s.Start + len(sentence)
		switch {
		case strings.HasSuffix(sentence, "?"), strings.HasSuffix(sentence, ":"):
		case slices.ContainsFunc(held, func(h capture.Statement) bool { return h.Start < s.End && s.Start < h.End }):
		case has("must", "should", "shall", "is never", "are never", "is required", "are required", "not allowed"), has("only") && has("may"):
			held = append(held, capture.Statement{Span: s, Type: capture.Constraint})
		case has("we use", "we chose", "we picked", "we agreed", "we decided"):
			held = append(held, capture.Statement{Span: s, Type: capture.Premise})
		}
	}
	slices.SortFunc(held, func(a, b capture.Statement) int { return a.Start - b.Start })
	return held
}

func isRule(t capture.Type) bool { return t == capture.Constraint || t == capture.Premise }
