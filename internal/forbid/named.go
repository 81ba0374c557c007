package forbid

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/text"
)

// forms are the clauses that forbid, spelled in roles: "never touch X",
// "X nicht anfassen", "leave X alone". Any other word in a clause may narrow
// or reverse it, so such a clause gives nothing.
const forms = "NVX XNV NXV VNX VXN XVN NX XN XO OX LXA"

// Named finds the literal commands and paths that a person's words forbid
// outright. In doubt it finds nothing, since its rules stop tool calls unasked.
func Named(sentence string) []Rule {
	var rules []Rule
	var previous []token
	seen := map[Rule]bool{}
	for rest := tokens(sentence); len(rest) > 0; {
		var current []token
		current, rest = cut(rest, string(stop))
		resolvePronouns(current, previous)
		for _, r := range sentenceRules(current) {
			if !seen[r] && r.Check() == nil {
				rules, seen[r] = append(rules, r), true
			}
		}
		previous = current
	}
	return rules
}

// cut splits at the first token with one of the roles. A question mark ends a
// sentence too, but stays in it.
func cut(all []token, roles string) (before, after []token) {
	for i, t := range all {
		if strings.IndexByte(roles, t.role) >= 0 {
			return all[:i], all[i+1:]
		}
		if t.role == condition && text.OneOf(t.text, "? ？") {
			return all[:i+1], all[i+1:]
		}
	}
	return all, nil
}

// resolvePronouns reads "it" as the literal that opens this sentence or the
// one before, if no other has been named since.
func resolvePronouns(current, previous []token) {
	var subject token
	for _, sentence := range [...][]token{previous, current} {
		for i, t := range sentence {
			switch {
			case t.role == pronoun && subject.role == literal:
				sentence[i] = subject
			case t.role == literal && i == 0:
				subject = t
			case t.role == literal && t.text != subject.text:
				subject = token{}
			}
		}
	}
}

func sentenceRules(sentence []token) []Rule {
	if n := len(sentence); n == 0 || text.OneOf(sentence[n-1].text, "? ？") {
		return nil
	}
	var rules []Rule
	for len(sentence) > 0 {
		var part []token
		part, sentence = cut(sentence, string(reason))
		if len(part) == 0 || part[0].role == place {
			continue
		}
		if text.OneOf(part[0].text, "unless except") {
			return nil
		}
		if slices.ContainsFunc(part, func(t token) bool { return t.role == condition }) {
			continue
		}
		for part = joinLists(part); len(part) > 0; {
			var clause []token
			clause, part = cut(part, string([]byte{comma, joiner, boundary}))
			// What follows may still narrow it: "never run X (in production)".
			if len(part) == 0 || part[0].role != place {
				rules = append(rules, clauseRules(clause)...)
			}
		}
	}
	return rules
}

// joinLists drops the commas and conjunctions between literals, and between verbs.
func joinLists(part []token) []token {
	var joined []token
	for i := 0; i < len(part); i++ {
		next := i
		for next < len(part) && next < i+2 && (part[next].role == comma || part[next].role == joiner) {
			next++
		}
		if next > i && i > 0 && next < len(part) {
			a, b := part[i-1], part[next]
			// In "a/, b/ is fine" the second begins a new clause.
			subject := next+1 < len(part) && part[next+1].role == copula
			if a.role == literal && b.role == literal && !subject || isVerb(a) && isVerb(b) {
				i = next
			}
		}
		joined = append(joined, part[i])
	}
	return joined
}

func isVerb(t token) bool {
	return t.role == change || t.role == read || t.role == run || t.role == use || t.role == partial
}

func clauseRules(clause []token) []Rule {
	var form []byte
	for _, t := range clause {
		if isVerb(t) {
			t.role = change
		}
		form = append(form, t.role)
	}
	// French says its no twice: "ne lance jamais X".
	shape := strings.Replace(string(slices.Compact(form)), "NVNX", "NVX", 1)
	if !text.OneOf(shape, forms) {
		return nil
	}
	has := func(role byte) bool {
		return slices.ContainsFunc(clause, func(t token) bool { return t.role == role })
	}
	reading, running, using, declared := has(read), has(run), has(use), has(offLimits)
	changing := has(change) || has(leave) || declared
	verbless := !slices.ContainsFunc(clause, isVerb) && !has(leave)
	var rules []Rule
	for _, t := range clause {
		name, _, _ := strings.Cut(t.text, " ")
		switch {
		case t.role != literal, verbless && text.OneOf(t.text, "go make fly"): // "don't go"
		case t.path && (changing || reading):
			rules = append(rules, Rule{Path: t.text, Reads: reading})
		case t.command && running,
			t.command && (using || verbless) && (text.OneOf(name, programs) || strings.Contains(t.text, " --")):
			rules = append(rules, Rule{Command: t.text})
		}
	}
	return rules
}
