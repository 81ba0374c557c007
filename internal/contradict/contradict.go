// Package contradict finds where a summary disagrees with the record. It calls
// no model and does no I/O. Start at [Find].
//
// A false alarm is worse than a miss, so only a plain statement about the
// present counts: history, plans, conditions, questions and quotations do not.
package contradict

import (
	"slices"
	"strings"
)

// Record is what is known. In each list later items are newer, and the newer stands.
type Record struct {
	Facts []Fact
	Runs  []Run  // the latest run of each check command
	Open  []Task // open packets' objectives, their unmet criteria, unproven claims, todo entries
}

// Fact is a keyed signal (Key "feed version", "feed_version" or "api.port",
// Value "2.7.1") or a memory entry, whose Value may be a whole sentence.
type Fact struct {
	Key, Value string
	Earlier    []string // former values of this key, if known
	Says       string   // how to quote the record in a finding
	Event      string
}

// Run is the latest run of one check command.
type Run struct {
	Kind    string // "test", "build", "lint", or "check" (unknown kind; may be any)
	Command string
	Passed  bool // exit 0, not masked, and still fresh
	Says    string
	Event   string
}

// Task is a piece of work that is not finished.
type Task struct {
	Text  string
	Says  string
	Event string
}

// Contradiction sets a claim of the summary beside the record.
type Contradiction struct {
	Claim  string `json:"claim"`  // the summary's sentence or line, verbatim, at most about 300 characters
	Record string `json:"record"` // the record item's Says
	Event  string `json:"event"`
}

// Find returns the summary's claims that the record contradicts, in the order
// of the summary and at most one for each record item.
func Find(summary string, r Record) []Contradiction {
	lex := sharedLexicon()
	sentences := lex.read(summary)
	all := slices.Concat(
		staleFacts(lex, sentences, r.Facts),
		falsePasses(lex, sentences, r.Runs),
		earlyFinishes(lex, sentences, r.Open),
	)
	slices.SortStableFunc(all, func(a, b finding) int { return a.sentence - b.sentence })
	var out []Contradiction
	for _, f := range all {
		out = append(out, Contradiction{excerpt(sentences[f.sentence].text, f.offset), f.says, f.event})
	}
	return out
}

// A finding ties a record item to a byte offset in a sentence.
type finding struct {
	sentence, offset int
	says, event      string
	narrated         bool // told in the past tense, so a later sentence may take it back
}

// collect drops the record items that have no finding.
func collect(byItem []*finding) []finding {
	var out []finding
	for _, f := range byItem {
		if f != nil {
			out = append(out, *f)
		}
	}
	return out
}

// excerpt cuts a long sentence down to the part around offset.
func excerpt(text string, offset int) string {
	const most = 300
	if len(text) <= most {
		return text
	}
	from := max(0, min(offset-most/2, len(text)-most))
	return strings.TrimSpace(strings.ToValidUTF8(text[from:from+most], ""))
}
