package extract

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose/capture"
)

// kindOf gives the type of candidate that a label stands for, or "".
func kindOf(label string) string {
	label = strings.ToLower(strings.Trim(label, "*_ "))
	for _, lead := range []string{"key ", "design ", "final ", "known ", "user ", "project ", "hard "} {
		label = strings.TrimPrefix(label, lead)
	}
	switch label = strings.TrimSuffix(label, " learned"); strings.TrimSuffix(label, "s") {
	case "decision", "decided", "agreed", "entscheidung", "décision", "decisión", "decisão", "решение", "决定", "決定":
		return "decision"
	case "constraint", "rule", "requirement", "invariant", "convention", "policy", "operating rule":
		return "constraint"
	case "preference":
		return "preference"
	case "risk", "gotcha", "caveat", "pitfall":
		return "risk"
	case "fix", "fixe", "workaround":
		return "fix"
	case "finding", "fact", "lesson", "learning", "learned", "root cause", "insight", "takeaway":
		return "finding"
	case "goal":
		return "goal"
	}
	return ""
}

// labelLimit is more bytes than any label has.
const labelLimit = 32

// cutLabel reads "Risk: x", "**Risk:** x" and "**Risk**: x". rest is an end of s.
func cutLabel(s string) (kind, rest string, found bool) {
	colon := strings.IndexAny(s[:min(len(s), labelLimit)], ":：")
	if colon < 0 {
		return "", s, false
	}
	label, after := s[:colon], strings.TrimPrefix(strings.TrimPrefix(s[colon:], ":"), "：")
	if bold := label[:len(label)-len(strings.TrimLeft(label, "*_"))]; !strings.HasSuffix(label, bold) {
		after = strings.TrimPrefix(after, bold)
	}
	rest = strings.TrimLeft(after, " \t")
	glued := s[colon] == ':' && rest == after && rest != "" // as in rule::Name
	if kind = kindOf(label); kind == "" || glued {
		return "", s, false
	}
	return kind, rest, true
}

// labeller finds labelled lines, and the items of a list under a label.
type labeller struct {
	over string // the kind of the list that we are in
}

func (l *labeller) claims(s string, b block) (claims []claim) {
	line := s[b.Start:b.End]
	kind, rest, labelled := cutLabel(line)
	switch {
	case labelled && rest == "":
		l.over = kind
		return nil
	case !labelled && b.item:
		kind = l.over
	case !labelled:
		l.over = ""
		if b.heading || strings.HasPrefix(line, "**") {
			l.over = kindOf(line)
		}
		return nil
	case !b.item:
		l.over = ""
	}
	for kind != "" {
		own, nextKind, next := splitAtLabel(rest)
		start := b.End - len(rest)
		if strings.Count(own, "**") == 1 { // the whole line was bold
			own = strings.TrimSuffix(own, "**")
		}
		if saysSomething(own) {
			c := claim{Span: capture.Span{Start: start, End: start + len(own)}, kind: kind, lead: b.lead, inList: b.item, reason: "it is labelled as a " + kind}
			if strings.HasPrefix(line, "**") && strings.Count(s[b.Start:start], "**") == 1 { // the label's bold ends further on
				c.joined = strings.Replace(own, "**", "", 1)
			}
			claims = append(claims, c)
		}
		kind, rest = nextKind, next
	}
	return claims
}

// splitAtLabel ends a claim where a later sentence of the line has a label of its own.
func splitAtLabel(s string) (own, kind, rest string) {
	for i := 1; i < len(s)-1; i++ {
		if s[i] == ' ' && strings.IndexByte(".;!", s[i-1]) >= 0 {
			if kind, rest, found := cutLabel(s[i+1:]); found {
				return strings.TrimSuffix(s[:i], ";"), kind, rest
			}
		}
	}
	return s, "", ""
}

// claimLimit is the most bytes of one claim.
const claimLimit = 2000

// saysSomething refuses "Risk: low", a question, and the lead of something that is not here.
func saysSomething(s string) bool {
	switch said := strings.TrimSpace(words(s)); said {
	case "", "none", "n a", "tbd", "todo", "low", "medium", "high", "yes", "no", "unknown", "pending", "none identified", "see above", "see below":
		return false
	}
	return len(s) <= claimLimit && !strings.ContainsAny(s[len(s)-1:], "?:{") && (s[0] != '<' || s[len(s)-1] != '>')
}
