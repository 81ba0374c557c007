package cli

import (
	"strings"
)

// print gives a result as JSON, or for a person. [Run] reports a write that failed.
func (a *app) print(result any, forPerson func()) {
	if a.json {
		a.out.encode(result)
	} else {
		forPerson()
	}
}

// show prints the result with which a command succeeds.
func (a *app) show(result any, forPerson func()) error { return a.showVerdict(result, true, forPerson) }

// showVerdict prints the result with which a command ends, with status 1 unless it is ok.
func (a *app) showVerdict(result any, ok bool, forPerson func()) error {
	a.print(result, forPerson)
	if !ok {
		return errFinding
	}
	return nil
}

func (a *app) warn(warnings []string) {
	for _, warning := range warnings {
		a.err.line("holdfast: warning: %s.", warning)
	}
}

// field prints a labelled line for each value that is not empty.
func (a *app) field(label styled, values ...string) {
	for _, value := range values {
		if value != "" {
			a.out.labelled(label, plain(value))
		}
	}
}

func (a *app) printDiff(diff string) {
	for line := range strings.Lines(diff) {
		style := plain
		switch line[0] {
		case '+':
			style = green
		case '-':
			style = red
		}
		a.out.hanging("", 2, a.out.render(style(strings.TrimSuffix(line, "\n"))))
	}
}
