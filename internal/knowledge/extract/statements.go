package extract

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The scores. They only order the queue: the user's word before anyone else's, what lasts before the task.
const (
	scoreLasting     = 0.9
	scoreUserLabel   = 0.8
	scoreRule        = 0.7
	scoreDecision    = 0.65
	scoreOtherLabel  = 0.55
	scoreInDocument  = 0.45
	scoreBackground  = 0.35
	scoreBoundToTask = 0.2
)

// inTurn finds the claims in what somebody said. Only the user's need no label.
func inTurn(said string, author record.Author) (claims []claim) {
	said = withoutOurs(said)
	var l labeller
	for b := range blocks(said) {
		claims = append(claims, l.claims(said, b)...)
	}
	claims = withoutLeadIns(joinDetails(claims, said))
	if author != record.User && (len(claims) == 0 || !strings.Contains(said, "<")) {
		return rate(claims, said, scoreOtherLabel)
	}
	reading := capture.Read(said)
	others, score := reading.Foreign, scoreOtherLabel
	if author == record.User {
		others, score = slices.Concat(others, reading.Pasted), scoreUserLabel
	}
	claims = slices.DeleteFunc(claims, func(c claim) bool { // a claim may quote something, but not be quoted
		return slices.ContainsFunc(others, func(o capture.Span) bool { return o.Start < c.Start && c.Start < o.End })
	})
	claims = rate(claims, said, score)
	if author != record.User {
		return claims
	}
	labelled := claims
	for _, held := range reading.Held {
		if !slices.ContainsFunc(labelled, overlaps(held.Span)) && saysSomething(said[held.Start:held.End]) {
			claims = append(claims, stated(held, said))
		}
	}
	return claims
}

func rate(labelled []claim, said string, score float64) []claim {
	for i, c := range labelled {
		labelled[i].score = score
		if boundToTask(said[c.Start:c.End]) {
			labelled[i].score = scoreBoundToTask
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
		c.score, c.reason = scoreBoundToTask, "the user said it of one task"
	case s.Type == capture.Constraint:
		c.score, c.reason = scoreRule, "the user stated a rule"
	case s.Type == capture.Premise:
		c.score, c.reason = scoreDecision, "the user stated a decision"
	default:
		c.score, c.reason = scoreBackground, "the user gave it as background"
	}
	return c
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
		labelled := rate(l.claims(document, b), document, scoreOtherLabel)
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
