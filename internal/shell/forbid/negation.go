package forbid

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// pointers are the words with which a lead-in speaks of its items.
const pointers = "this these those following of things thing what to commands paths folders directories"

// joinLeadIns reads "Never run these: X" as "Never run X".
func joinLeadIns(part []token) (joined []token) {
	start := 0 // of the clause, in joined
	for i, t := range part {
		if t.isColon() && i+1 < len(part) {
			if lead := leadIn(joined[start:], part[i+1]); lead != nil {
				joined = append(joined[:start], lead...)
				continue
			}
		}
		if joined = append(joined, t); t.role == boundary || t.role == comma {
			start = len(joined)
		}
	}
	return joined
}

// leadIn returns the words that count in a prohibition which the next token goes on with, or nil if it is none.
func leadIn(clause []token, next token) (lead []token) {
	acts := false
	for _, t := range clause {
		word := strings.ToLower(t.text)
		switch {
		case t.role == unknown && prose.OneOf(word, pointers), t.role == pronoun && word != "it":
			continue
		case t.role == unknown && prose.OneOf(word, "don'ts donts forbidden banned prohibited"):
			t.role = negation
		case isVerb(t):
			acts = acts || word != "do"
		case t.role != negation && t.role != offLimits:
			return nil
		}
		lead = append(lead, t)
	}
	// "No: use pnpm" is an answer, and "Never run this: use pnpm" is whole before its colon.
	answers := len(clause) == 1 && prose.OneOf(strings.ToLower(clause[0].text), "no stop não")
	if count(lead, negation)+count(lead, offLimits) == 0 || answers || acts && next.role != literal {
		return nil
	}
	return lead
}

// repeatNegation reads "don't touch X, run Y or read Z" as three prohibitions.
// With "and", or with commas alone, the later verbs may be orders: "don't use npm, use pnpm".
func repeatNegation(part []token) []token {
	var no, verb token // that open the prohibition which goes on
	var waiting, marked []int
	for i, t := range part {
		after := i > 0 && (part[i-1].role == comma || part[i-1].role == joiner)
		switch {
		case t.role == negation && (i == 0 || after || part[i-1].role == boundary) && i+1 < len(part):
			no, verb, waiting = t, part[i+1], nil
		case t.role == boundary, t.role == condition, t.role == exception,
			prose.OneOf(strings.ToLower(t.text), "forget hesitate fail neglect skip need have afraid just only"):
			no = token{}
		case no.role != negation || !after || !isVerb(t) || strings.HasSuffix(t.text, "ing") != strings.HasSuffix(verb.text, "ing"):
		case prose.OneOf(part[i-1].text, "or nor oder o ni ou nem или 或 或者"):
			marked, waiting = append(append(marked, waiting...), i), nil
		case part[i-1].role == comma && t.role != verb.role:
			waiting = append(waiting, i)
		default:
			no = token{}
		}
	}
	repeated := make([]token, 0, len(part)+len(marked))
	for i, t := range part {
		if _, found := slices.BinarySearch(marked, i); found {
			repeated = append(repeated, token{role: negation, repeated: true})
		}
		repeated = append(repeated, t)
	}
	return repeated
}
