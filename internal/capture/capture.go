// Package capture finds, in a prompt, what the user stated that still matters
// after the turn. It calls no model and does no I/O.
//
// Start at Read. It sets aside the text that the user did not type (blocks.go,
// pastes.go), mends the line breaks of the rest (wraps.go), cuts it into
// sentences and clauses, marks each clause with the grammatical cues of its
// language (grammar.go) and judges it (judge.go).
// An Outline keeps an item with a lead-in that changes its sense, here and for
// those who read documents. Key names a statement, and Claim compares two of them.
package capture

// Type is the kind of a statement.
type Type string

// The kinds of statement.
const (
	Constraint Type = "constraint" // a standing rule or limit
	Premise    Type = "premise"    // a decision already made
	Scope      Type = "scope"      // what is in or out of the task
	Context    Type = "context"    // a background fact
	Correction Type = "correction" // a fact or a behaviour put right
)

// Span is a range of byte offsets into the prompt, on rune boundaries.
type Span struct{ Start, End int }

// Statement is something to hold word for word. It has at most 8,000 characters.
type Statement struct {
	Span
	Type       Type
	Lasting    bool // the user says that it holds beyond this task
	Henceforth bool // they say so with "from now on" or its like, not just with "always" or "never"
}

// Passage is a stretch of the user's other words.
type Passage struct {
	Span
	Weight int // 1 to 100: how likely it is to matter later
}

// Reading is what Read makes of a prompt. Each list is in order and does not
// overlap itself.
type Reading struct {
	// Held has the statements, without bullet marker or closing punctuation.
	Held []Statement
	// Rest has the user's words that Held does not cover, bare acknowledgements
	// aside. A passage overlaps a statement where cutting it could lose sense.
	Rest []Passage
	// Pasted has pasted blocks, quotations, code, logs, traces and diffs.
	Pasted []Span
	// Foreign has the text that the host wrote.
	Foreign []Span
	// Substantive is false for a bare follow-up such as "ok go ahead", for a greeting,
	// and when no words are the user's.
	Substantive bool
	// Routine marks a prompt that only moves the work along, such as "ok" or "commit and push".
	Routine bool
	// Weight, from 0 to 100, is how likely the typed words are to matter many turns later.
	Weight int
}

// Read sorts the words of a prompt, in time linear in its length.
func Read(prompt string) Reading {
	r := reader{prompt: prompt}
	typed := r.setBlocksAside()
	r.readLines(r.setPastesAside(typed))
	r.Routine = !r.Substantive
	for _, rest := range r.Rest {
		r.Weight = max(r.Weight, rest.Weight)
	}
	return r.Reading
}

// reader is a Reading in the making.
type reader struct {
	Reading
	prompt string
	latin  *grammar // the language of the last line in Latin script
}

func (s Span) in(text string) string { return text[s.Start:s.End] }
