// Package capture finds, in a prompt, what the user stated that still matters after the turn.
package capture

import "strings"

// Type is the kind of a statement.
type Type string

// The kinds of statement.
const (
	Constraint Type = "constraint"
	Premise    Type = "premise"
	Scope      Type = "scope"
	Context    Type = "context"
	Correction Type = "correction"
)

// Span is a range of byte offsets into the prompt, on rune boundaries.
type Span struct{ Start, End int }

// Statement is something to hold word for word.
type Statement struct {
	Span
	Type    Type
	Lasting bool
}

// Passage is a stretch of the user's other words.
type Passage struct {
	Span
	Weight int
}

// Reading is what Read makes of a prompt.
type Reading struct {
	Held        []Statement
	Rest        []Passage
	Pasted      []Span
	Foreign     []Span
	Substantive bool
}

// Read sorts the words of a prompt.
func Read(prompt string) Reading {
	var r Reading
	at := 0
	for line := range strings.Lines(prompt) {
		text := strings.Trim(line, " \r\n.-")
		start := at + strings.Index(line, text)
		at += len(line)
		span, lower := Span{start, start + len(text)}, strings.ToLower(text)
		switch {
		case text == "":
		case strings.Contains(lower, "never ") || strings.Contains(lower, "always ") || strings.HasPrefix(lower, "no "):
			r.Held = append(r.Held, Statement{Span: span, Type: Constraint})
		default:
			r.Rest = append(r.Rest, Passage{span, 50})
		}
	}
	r.Substantive = len(strings.Fields(prompt)) > 2
	return r
}

// Key names a statement.
func Key(text string) string {
	words := append(strings.Fields(strings.ToLower(text)), "note")
	return strings.Join(words[:min(2, len(words))], "-")
}

// Claim is a statement prepared for comparison.
type Claim struct{ text string }

// Parse prepares a statement for comparison.
func Parse(text string) Claim { return Claim{strings.ToLower(text)} }

// Repeats reports whether c says the same as earlier.
func (c Claim) Repeats(earlier Claim) bool { return c.text == earlier.text }

// Reverses reports whether c plainly reverses earlier.
func (c Claim) Reverses(earlier Claim) bool { return c.text == "not "+earlier.text }
