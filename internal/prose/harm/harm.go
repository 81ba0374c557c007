// Package harm scores whether a session that lacks a note could repeat a
// failure. Start at [Judge].
//
// Words fall into classes (lexicon.go), classes that meet make a hazard
// (hazards.go), and the way the note speaks raises or lowers it (this file).
package harm

import (
	"fmt"
	"math"
)

// Kind is a kind of failure.
type Kind string

// The kinds of failure.
const (
	None     Kind = "none"
	Security Kind = "security"
	DataLoss Kind = "data-loss"
	Workflow Kind = "workflow"
)

// Verdict is what Judge makes of a note.
type Verdict struct {
	Score   float64  // 0 to 1; 0.5 is the default threshold
	Harm    Kind     // the likeliest, None if there is no sign of any
	Reasons []string // short, for a person, quoting the words that count
}

// Harmful reports whether the note is critical at the default threshold.
func (v Verdict) Harmful() bool { return v.Score >= 0.5 }

// Weights are in points, and a note with this many scores 0.5.
const threshold = 2.45

// manners are the ways a note can speak. They count only beside a hazard, so
// emphasis alone scores nothing. A harmless sign counts more when it recurs.
var manners = [...]struct {
	class  class
	points float64
	reason string
}{
	{forbid | require | imperative, 1, "sets a rule"},
	{order, 0.5, "sets an order or a condition"},
	{warn, 0.6, "warns of a consequence"},
	{incident, 0.7, "has gone wrong before"},
	{style, -1.2, "but is about style"},
	{taste, -0.8, "but is a preference"},
	{speed, -1.3, "but is a tip"},
	{status, -1.1, "but reports a status"},
	{past, -0.7, "but tells of the past"},
	{closed, -1.8, "but is closed"},
	{fact, -0.7, "but describes the project"},
	{benign, -1.5, "but says it is harmless"},
}

// Judge scores a sentence, or a whole note in Markdown with its Why and How to
// apply parts. It reads the first 8 KiB.
func Judge(note string) Verdict {
	r := read(note)
	found := r.hazards()
	if len(found) == 0 {
		return Verdict{Harm: None}
	}
	points := found[0].points
	reasons := []string{found[0].String()}
	for _, f := range found[1:] {
		// A second hazard corroborates only when it rests on other words.
		if f.classes&found[0].classes == 0 {
			points += 0.3 * f.points
			reasons = append(reasons, f.String())
			break
		}
	}
	for _, m := range manners {
		first, count := r.find(m.class, anywhere)
		// Beside a rule or an incident, the past is how the rule was learned.
		if count == 0 || m.class == past && r.all&(forbid|require|imperative|incident) != 0 {
			continue
		}
		weight := m.points
		if count > 1 && weight < 0 {
			weight *= 1.5
		}
		// A fact or a closed finding beside a rule is the rule's background.
		if m.class&(fact|closed|status) != 0 && r.all&(forbid|require) != 0 {
			weight /= 3
		}
		points += weight
		reasons = append(reasons, fmt.Sprintf("%s: %q", m.reason, first))
	}
	score := 1 / (1 + math.Exp(threshold-points))
	return Verdict{math.Round(score*100) / 100, found[0].kind, reasons}
}
