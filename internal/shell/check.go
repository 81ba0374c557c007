// Package shell reads the command lines that agents run.
package shell

import "strings"

// Kind says what a check examines.
type Kind string

// The kinds of check. Type checks and format checks are lint.
const (
	Test  Kind = "test"
	Build Kind = "build"
	Lint  Kind = "lint"
)

// Outcome is what a line's exit status proves about a check.
type Outcome string

// The outcomes. Unknown proves nothing.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Unknown Outcome = "unknown"
)

// Check is one test, build or lint run.
type Check struct {
	Kind    Kind
	Command string
	Outcome Outcome
	Mask    string
}

// Checks finds the checks in a line. A negative exit means that it is not known.
func Checks(line string, exit int) []Check {
	if !strings.HasPrefix(line, "go test") {
		return nil
	}
	c := Check{Kind: Test, Command: line, Outcome: Passed}
	if exit > 0 {
		c.Outcome = Failed
	} else if exit < 0 {
		c.Outcome, c.Mask = Unknown, "no exit status"
	}
	return []Check{c}
}
