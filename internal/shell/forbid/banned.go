package forbid

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// forms are the clauses that forbid, spelled in roles: "never touch X",
// "X nicht anfassen", "leave X alone". Any other word in a clause may narrow
// or reverse it, so such a clause gives nothing.
const forms = "NVX XNV NXV VNX VXN XVN NX XN XO OX LXA"

// Banned finds the literal commands and paths that a person's words forbid.
// Its rules stop tool calls unasked, so one that is narrowed or has an exception
// gives nothing. A condition does not narrow: only the model can tell if it holds.
func Banned(words string) []Rule { return find(words, banned) }

// find collects the rules that one way of reading gives for each sentence.
func find(words string, reading func(sentence []token) []Rule) []Rule {
	var rules []Rule
	var previous []token
	seen := map[Rule]bool{}
	for rest := tokens(words); len(rest) > 0; {
		var current []token
		current, rest = cut(rest, string(stop))
		resolvePronouns(current, previous)
		question := len(current) > 0 && isQuestionMark(current[len(current)-1])
		for _, r := range reading(current) {
			if !question && !seen[r] && r.Check() == nil {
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
		if isQuestionMark(t) {
			return all[:i+1], all[i+1:]
		}
	}
	return all, nil
}

func (t token) isColon() bool { return t.role == boundary && prose.OneOf(t.text, ": ：") }

func isQuestionMark(t token) bool { return t.role == doubt && prose.OneOf(t.text, "? ？") }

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

func banned(sentence []token) (rules []Rule) {
	for len(sentence) > 0 {
		var part []token
		part, sentence = cut(sentence, string(reason))
		if opens(part, exception) {
			return nil
		}
		found, aside := forbidding(part, func(clause, rest []token) []Rule {
			// What follows may still narrow it: "never run X (in production)".
			if opens(rest, place) {
				return nil
			}
			return clauseRules(clause)
		})
		if !opens(part, place) && count(part, exception) == 0 && count(part, doubt) == count(aside, doubt) {
			rules = append(rules, found...)
		}
		rules = slices.DeleteFunc(rules, func(r Rule) bool { return excepts(aside, r) })
	}
	return rules
}

// forbidding reads each clause of a part of a sentence, and sets the words of its conditions aside.
func forbidding(part []token, reading func(clause, rest []token) []Rule) (rules []Rule, aside []token) {
	for part = repeatNegation(joinLeadIns(joinLists(part))); len(part) > 0; {
		var clause []token
		whole := part
		clause, part = cut(part, string([]byte{comma, joiner, boundary}))
		at := slices.IndexFunc(clause, func(t token) bool { return t.role == condition })
		if at < 0 {
			rules = append(rules, reading(clause, part)...)
			continue
		}
		found := reading(clause[:at], nil)
		if len(found) == 0 {
			part = afterCondition(whole[at:])
		}
		rules, aside = append(rules, found...), append(aside, whole[at:len(whole)-len(part)]...)
	}
	return rules, aside
}

// afterCondition skips a condition that may have several clauses: "if you edit X but don't run Y, ...".
func afterCondition(words []token) []token {
	for i, t := range words {
		if rest := words[i+1:]; t.text == "then" || t.isColon() || t.role == comma && !opens(rest, joiner) && !opens(rest, boundary) {
			return rest
		}
	}
	return nil
}

// excepts reports whether a condition picks out some of a rule's calls: "without --dry-run", "unless it is web/a.md".
func excepts(aside []token, r Rule) bool {
	return slices.ContainsFunc(aside, func(t token) bool {
		if r.Path != "" {
			return t.path && t.text != r.Path && disk.MatchGlob(r.Path, t.text)
		}
		return t.role == option || t.command && strings.HasPrefix(t.text, r.Command+" ")
	})
}

func opens(words []token, role byte) bool { return len(words) > 0 && words[0].role == role }

func count(words []token, role byte) (n int) {
	for _, t := range words {
		if t.role == role {
			n++
		}
	}
	return n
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
	return t.role == change || t.role == read || t.role == run || t.role == use || t.role == remove || t.role == partial
}

// forbids reports whether a clause has one of the [forms].
func forbids(clause []token) bool {
	var form []byte
	for _, t := range clause {
		if isVerb(t) {
			t.role = change
		}
		form = append(form, t.role)
	}
	// French says its no twice: "ne lance jamais X".
	return prose.OneOf(strings.Replace(string(slices.Compact(form)), "NVNX", "NVX", 1), forms)
}

func clauseRules(clause []token) []Rule {
	if !forbids(clause) {
		return nil
	}
	has := func(role byte) bool { return count(clause, role) > 0 }
	reading, running, using, declared, removing := has(read), has(run), has(use), has(offLimits), has(remove)
	changing := has(change) || has(leave) || declared
	verbless := !slices.ContainsFunc(clause, isVerb) && !has(leave)
	var rules []Rule
	for _, t := range clause {
		name, _, _ := strings.Cut(t.text, " ")
		switch {
		case t.role != literal, verbless && prose.OneOf(t.text, "go make fly"): // "don't go"
		case t.path && (changing || reading):
			rules = append(rules, Rule{Path: t.text, Reads: reading})
		case t.path && removing:
			rules = append(rules, Rule{Command: removal, Path: t.text})
		case t.command && running,
			t.command && (using || verbless) && (prose.OneOf(name, programs) || strings.Contains(t.text, " --")):
			rules = append(rules, Rule{Command: t.text})
		}
	}
	return rules
}
