package work

import (
	"fmt"
	"slices"
	"strings"
)

// Finding is what holdfast found of a claim.
type Finding string

// The findings. A criterion that a return leaves open is no claim, and is [NotMet].
const (
	Verified     Finding = "verified"
	Unchecked    Finding = "unchecked"
	Contradicted Finding = "contradicted"
	NotMet       Finding = "not met"
)

// Tone is how a badge is coloured. The empty one is neutral.
type Tone string

// The tones.
const (
	Good Tone = "good"
	Warn Tone = "warn"
	Bad  Tone = "bad"
	Info Tone = "info"
)

// Tone is good only for what was verified.
func (f Finding) Tone() Tone {
	switch f {
	case Verified:
		return Good
	case Contradicted:
		return Bad
	case NotMet:
		return Warn
	default:
		return ""
	}
}

func (f Finding) among(claims []Claim) int {
	return len(slices.DeleteFunc(slices.Clone(claims), func(c Claim) bool { return c.Finding != f }))
}

// Claim is a criterion of a returned packet, or a statement in its return. The
// record has neither a criterion's text nor the evidence here: that is in the [Assessment].
type Claim struct {
	Criterion int     `json:"criterion,omitempty"` // counted from 1
	Text      string  `json:"text,omitempty"`
	Finding   Finding `json:"verdict"`
	Evidence  string  `json:"evidence,omitempty"`
}

// String says the claim and its evidence, without the finding.
func (c Claim) String() string { return fmt.Sprintf("%q: %s", c.Text, c.Evidence) }

const elsewhere = "as seen on the machine that returned it"

// Claims gives each criterion and each statement of the return, as they were found when it was made.
func (p *Packet) Claims() []Claim {
	claims := []Claim{}
	if p.Return.Summary == "" { // it is still out, or the return was erased
		return claims
	}
	for i, text := range p.Criteria {
		claim := Claim{i + 1, text, Unchecked, "it was returned by a version that did not check each claim"}
		if !p.Met(i + 1) {
			claim.Finding, claim.Evidence = NotMet, "the return does not claim it"
		}
		claims = append(claims, claim)
	}
	for i, c := range p.Return.Claims {
		if c.Finding != Verified && c.Finding != Contradicted {
			c.Finding = Unchecked
		}
		switch {
		case p.Returned.Teammate != "":
			c.Evidence = elsewhere
		case i < len(p.Assessment.Grounds):
			c.Evidence = p.Assessment.Grounds[i]
		default:
			c.Evidence = "the evidence is no longer on the record"
		}
		if n := c.Criterion; n == 0 {
			claims = append(claims, c)
		} else if 0 < n && n <= len(p.Criteria) && p.Met(n) {
			claims[n-1].Finding, claims[n-1].Evidence = c.Finding, c.Evidence
		}
	}
	var trespasses []string
	for _, mark := range p.Assessment.Marks {
		if strings.HasPrefix(mark, forbiddenMark) {
			trespasses = append(trespasses, mark)
		} else if len(p.Return.Claims) == 0 {
			claims = append(claims, Claim{Text: "The checks pass", Finding: Unchecked, Evidence: mark})
		}
	}
	if len(trespasses) > 0 || slices.Contains(p.Return.Marked, forbiddenMark) {
		claims = append(claims, Claim{Text: "The forbidden paths are untouched", Finding: Contradicted, Evidence: strings.Join(trespasses, "; ")})
	}
	return claims
}

// Badge says in a few words how a packet stands.
type Badge struct {
	Text string `json:"text"`
	Tone Tone   `json:"tone,omitempty"`
}

// Badge gives the worst news first. It is good only if there are criteria, all is verified, and nothing fails or is in doubt.
func (p *Packet) Badge() Badge {
	if state := p.State(); state == Held {
		return Badge{"on hold", Warn}
	} else if state != Returned {
		return Badge{string(state), Info}
	}
	claims := p.Claims()
	count := func(f Finding) int { return f.among(claims) }
	returned := func(tone Tone, format string, args ...any) Badge {
		return Badge{"returned, " + fmt.Sprintf(format, args...), tone}
	}
	switch {
	case count(Contradicted) > 0:
		return returned(Bad, "%d contradicted", count(Contradicted))
	case p.Return.Failing:
		return returned(Bad, "a check failed")
	case count(NotMet) > 0:
		return returned(Warn, "%d of %d not met", count(NotMet), len(p.Criteria))
	case count(Unchecked) > 0 && len(p.Return.Marked)+len(p.Assessment.Marks) > 0:
		return returned(Warn, "%d unchecked", count(Unchecked))
	case count(Unchecked) > 0:
		return returned("", "%d unchecked", count(Unchecked))
	case len(p.Return.Unproven) > 0:
		return returned(Warn, "%d unproven", len(p.Return.Unproven))
	case len(claims) == 0:
		return returned("", "nothing checked")
	case len(p.Criteria) == 0:
		return returned("", "%d verified", len(claims))
	}
	return returned(Good, "verified")
}

// Tally counts claims by their findings: "1 contradicted, 2 verified".
func Tally(claims []Claim) string {
	var parts []string
	for _, f := range []Finding{Contradicted, NotMet, Unchecked, Verified} {
		if n := f.among(claims); n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", f))
		}
	}
	return strings.Join(parts, ", ")
}
