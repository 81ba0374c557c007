package prose

import "slices"

// These tests lean to no: a wrong no shows a person a rule twice, and a wrong yes hides one.

// A claim is one thing that a text asks for, forbids or states.
type claim struct {
	concepts  []concept
	forbids   bool
	directive bool // as opposed to a plain fact
	core      bool // the rule itself, as opposed to its reasons and advice
}

// A concept is a word, with its synonyms folded into one.
type concept struct {
	name  string
	role  role
	phase int8 // -1 if it must come first, 1 if afterwards
}

type role uint8

const (
	plainWord   role = iota
	literalWord      // a path or a word of a command
	flagWord
	scopeWord // a branch, an environment or an exception
)

// Same reports whether two rules are paraphrases. Rules about different
// commands, paths or objects, or on opposite sides, are not.
func (g Gist) Same(other Gist) bool {
	a, ok := g.missingFrom(other)
	if !ok {
		return false
	}
	// A word missing from each is a substitution, and so another object.
	b, ok := other.missingFrom(g)
	return ok && a+b <= 1
}

// SaidBy reports whether a line or a short paragraph already says this rule,
// perhaps among other things. A mention of the topic does not.
func (g Gist) SaidBy(line Gist) bool {
	missing, ok := g.missingFrom(line)
	return ok && missing == 0 || g.Same(line)
}

// Summarises reports whether a line only puts a longer text in fewer words. It is looser than
// [Gist.SaidBy], for a line that is known to point at the text.
func (g Gist) Summarises(whole []Gist) bool {
	var all claim
	for _, part := range whole {
		for _, c := range part.claims() {
			all.concepts = append(all.concepts, c.concepts...)
		}
	}
	return !slices.ContainsFunc(g.claims(), func(c claim) bool { return c.core && !c.drawsOn(all) })
}

// drawsOn asks for most words of a rule, and a third of a description. Another command, flag or scope is news.
func (c claim) drawsOn(all claim) bool {
	shared, own := 0, 0
	for _, con := range c.concepts {
		switch found := all.index(con.name) >= 0; {
		case con.role == scopeWord && (found || !all.has(scopeWord)):
		case found:
			shared++
		case con.role == plainWord:
			own++
		default:
			return false
		}
	}
	return own == 0 || shared > own || !c.directive && 2*shared >= own
}

// missingFrom counts the words of the rule that the other text lacks, if it makes each claim at all.
func (g Gist) missingFrom(other Gist) (total int, ok bool) {
	for _, c := range g.claims() {
		if !c.core {
			continue
		}
		best := -1
		for _, o := range other.claims() {
			if n, ok := c.missingFrom(o); ok && (best < 0 || n < best) {
				best = n
			}
		}
		if best < 0 {
			return 0, false
		}
		total += best
	}
	return total, len(g.claims()) > 0
}

// longClaim is the number of concepts from which one may go unsaid.
const longClaim = 5

func (c claim) missingFrom(other claim) (missing int, ok bool) {
	if c.forbids != other.forbids || c.directive && !other.directive {
		return 0, false
	}
	for _, want := range c.concepts {
		i := other.index(want.name)
		switch {
		case i >= 0 && want.phase*other.concepts[i].phase < 0:
			return 0, false
		case i >= 0:
		case want.role != plainWord || missing > 0 || len(c.concepts) < longClaim:
			return 0, false
		default:
			missing++
		}
	}
	// "Never push to main" and "never push --force" say less than "never push".
	narrower := other.has(scopeWord) && !c.has(scopeWord) || other.has(flagWord) && !c.has(flagWord) && !c.has(literalWord)
	return missing, !narrower && !other.flagsExtend(c)
}

// flagsExtend reports whether a flag that the shorter claim lacks directly follows one of its words.
func (c claim) flagsExtend(shorter claim) bool {
	for i, con := range c.concepts {
		if i > 0 && con.role == flagWord && shorter.index(con.name) < 0 && shorter.index(c.concepts[i-1].name) >= 0 {
			return true
		}
	}
	return false
}

func (c claim) index(name string) int {
	return slices.IndexFunc(c.concepts, func(con concept) bool { return con.name == name })
}

func (c claim) has(r role) bool {
	return slices.ContainsFunc(c.concepts, func(con concept) bool { return con.role == r })
}
