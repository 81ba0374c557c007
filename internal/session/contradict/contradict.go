// Package contradict finds where a summary disagrees with the record. It calls
// no model and does no I/O. Start at [Find], and for the user's own words at [ReadTurns].
//
// A false alarm is worse than a miss. So only a plain statement about the present
// counts, the summary's last word on a matter stands, and not knowing is no contradiction.
package contradict

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/shell"
)

// Record is what is known.
type Record struct {
	Facts []Fact
	Turns []Turn
	Runs  []Run // the latest run of each check command, oldest first
	Open  []Task
}

// Fact is a signal or a memory entry. Its Value is a value alone ("2.7.1") or whole sentences.
type Fact struct {
	Key, Value string
	Earlier    []string // the values that it replaced
	Time       int64
	Says       string // how to quote the record in a finding
	Event      string
}

// Turn is something that the user said. It can overtake a fact.
type Turn struct {
	Text  string
	Typed string // the part of it that a summary can misquote
	Time  int64
	Name  string
	Event string
}

// Run is the latest run of one check command.
type Run struct {
	Kind    shell.Kind // one that shell does not know may be any
	Command string
	Outcome shell.Outcome
	Stale   bool // files have changed since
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

// Find returns the summary's claims that the record contradicts, at most one for each
// record item: in the order of the summary, and then the misquoted turns.
func Find(summary string, r Record) []Contradiction {
	sentences := read(summary, plain)
	found := report(sentences, staleFacts(sentences, r.Facts, r.Turns), wrongResults(sentences, r.Runs), earlyFinishes(sentences, r.Open))
	for _, m := range misquotedTurns(summary, r.Turns) {
		if !slices.ContainsFunc(found, func(c Contradiction) bool { return c.Overlaps(m.Claim) }) {
			found = append(found, m)
		}
	}
	return found
}

// A finding ties a record item to a byte offset in a sentence.
type finding struct {
	sentence, offset int
	says, event      string
}

// findings has a place for each item of one of the record's lists.
type findings []*finding

// note keeps the first finding against an item.
func (fs findings) note(item int, f finding) {
	if fs[item] == nil {
		fs[item] = &f
	}
}

func report(sentences []sentence, lists ...findings) (out []Contradiction) {
	all := slices.DeleteFunc(slices.Concat(lists...), func(f *finding) bool { return f == nil })
	slices.SortStableFunc(all, func(a, b *finding) int { return a.sentence - b.sentence })
	for _, f := range all {
		out = append(out, Contradiction{excerpt(sentences[f.sentence].text, f.offset), f.says, f.event})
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
