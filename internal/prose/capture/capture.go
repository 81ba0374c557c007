// Package capture tells, in a prompt, whose words are whose, and which of them
// are plainly meant to stand. It calls no model and does no I/O.
//
// Start at Read. It sets aside clients' wrappers (blocks.go) and pastes
// (pastes.go), cuts the rest into sentences, and holds those that are rules
// (rules.go) by their words (cues.go). The opening words may ask for later sessions
// too (errand.go). An Outline keeps an item with a lead-in
// that changes its sense, here and for those who read documents.
package capture

import (
	"github.com/holdfast/holdfast/internal/prose"
)

// Type is the kind of a statement.
type Type string

// The kinds of statement.
const (
	Constraint Type = "constraint" // a standing rule or limit
	Premise    Type = "premise"    // a decision that is marked as one
	Scope      Type = "scope"      // what is out of the task
	Context    Type = "context"    // a fact to remember
	Todo       Type = "todo"       // a thing to do later; only an Errand has it
)

// Span is a range of the prompt.
type Span = prose.Span

// Statement is something to hold word for word: a whole sentence, or a list with its lead-in.
type Statement struct {
	Span
	Type       Type
	Lasting    bool // the user says that it holds beyond this task
	Henceforth bool // they say so with "from now on" or its like, not just with "always" or "never"
}

// Reading is what Read makes of a prompt. Each list is in order and does not
// overlap itself.
type Reading struct {
	// Held has the statements, without bullet marker or closing punctuation.
	Held []Statement
	// Errand may overlap them.
	Errand Errand
	// Pasted has pasted blocks, documents, quotations, code, logs, traces and diffs.
	Pasted []Span
	// Foreign has the text that the client wrote.
	Foreign []Span
	// Routine marks a prompt that only moves the work along, such as "ok" or "commit and push".
	Routine bool
	// Weight, from 0 to 100, is how likely the typed words are to matter many turns later.
	Weight int
}

// Read sorts the words of a prompt, in time linear in its length.
func Read(prompt string) (r Reading) {
	lines := splitLines(prompt)
	markPastes(lines)
	for i, l := range lines {
		switch {
		case l.source == client:
			r.Foreign = append(r.Foreign, l.Span)
		case l.source == typed:
		case i > 0 && lines[i-1].pasted():
			r.Pasted[len(r.Pasted)-1].End = l.End
		default:
			r.Pasted = append(r.Pasted, l.Span)
		}
	}
	all := paragraphs(prompt, lines)
	r.Held = held(prompt, all)
	r.Errand = readErrand(prompt, lines, all, r.Held)
	r.Weight = weigh(all)
	if len(r.Held) > 0 || r.Errand.Type != "" {
		r.Weight = weightHeld
	}
	r.Routine = r.Weight == 0 && len(r.Pasted) == 0
	return r
}
