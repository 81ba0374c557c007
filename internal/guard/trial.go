package guard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Trial is what a guard would have done to the commands and edits that are on the record, whether they ran or were stopped.
type Trial struct {
	Calls    int      `json:"calls"`
	Stopped  int      `json:"stopped"`
	Examples []string `json:"examples"`          // the latest that differ
	Partial  bool     `json:"partial,omitempty"` // older calls were left out
}

// The bounds of a trial.
const (
	trialCalls    = 5000
	trialTime     = time.Second
	trialExamples = 3
)

// Try holds each rule against the project's latest calls. The record has no call's folder, so each counts as made at the top.
func Try(p *store.Project, rules ...forbid.Rule) ([]Trial, error) {
	if len(rules) == 0 {
		return nil, nil
	}
	var calls []work.Call
	err := p.Record.Read(func(tx *record.Tx) error {
		ran, ranErr := work.LatestCalls(tx, trialCalls+1)
		stopped, err := stoppedCalls(tx, trialCalls+1)
		calls = slices.Concat(ran, stopped)
		return cmp.Or(ranErr, err)
	})
	slices.SortStableFunc(calls, func(a, b work.Call) int { return cmp.Compare(b.Time, a.Time) })
	trials := make([]Trial, len(rules))
	for i := range trials {
		trials[i].Examples = []string{}
	}
	start, home, read := time.Now(), store.Home(), forbid.ReadAll()
	for n, past := range calls {
		if n == trialCalls || time.Since(start) > trialTime {
			break
		}
		action := read(forbid.Call{Command: past.Command, Edits: past.Edits, Cwd: p.Root, Root: p.Root, Home: home})
		for i, rule := range rules {
			t := &trials[i]
			t.Calls, t.Partial = n+1, n+1 < len(calls)
			if _, breaks := action.Breaks(rule); breaks {
				t.count(cmp.Or(past.Command, "edit "+strings.Join(past.Edits, ", ")))
			}
		}
	}
	return trials, err
}

func (t *Trial) count(call string) {
	if t.Stopped++; len(t.Examples) < trialExamples && !slices.Contains(t.Examples, call) {
		t.Examples = append(t.Examples, call)
	}
}

// Summary says in a sentence how a rule did.
func (t Trial) Summary(rule forbid.Rule) string {
	if t.Calls == 0 {
		return "No command or edit is on record yet to try it on."
	}
	verb, which, reads := "stopped", "the", ""
	if rule.Ask {
		verb = "asked about"
	}
	if t.Partial {
		which = "the latest"
	}
	if rule.Reads {
		reads = " Calls of read tools are not recorded."
	}
	return fmt.Sprintf("It would have %s %d of %s %s in this project.%s", verb, t.Stopped, which, prose.Count(t.Calls, "recorded call"), reads)
}
