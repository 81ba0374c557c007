package work

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store/record"
)

// needed reports whether a run says what no later one does: it is the latest
// of its kind with a result, or it failed and was not made to pass.
func (r Run) needed(later []Run) bool {
	switch r.Outcome {
	case shell.Failed:
		return !slices.ContainsFunc(later, func(l Run) bool { return l.Outcome == shell.Passed && shell.Covers(l.Command, r.Command) })
	case shell.Passed:
		return !slices.ContainsFunc(later, func(l Run) bool { return l.Kind == r.Kind && l.Outcome != shell.Unknown })
	default:
		return false
	}
}

// addRun puts a run in place of the last of its command. Where room is short, the oldest that is not needed goes.
func addRun(runs []Run, run Run) []Run {
	runs = renew(runs, run, func(r Run) string { return r.Command }, runsKept+1)
	if len(runs) <= runsKept {
		return runs
	}
	for i, r := range runs[:len(runs)-runsRecent] {
		if !r.needed(runs[i+1:]) {
			return slices.Delete(runs, i, i+1)
		}
	}
	return runs[1:]
}

// newestRuns merges the runs of several trails after a time, oldest first.
func newestRuns(runs []Run, after record.Time) (kept []Run) {
	slices.SortStableFunc(runs, func(a, b Run) int { return cmp.Compare(a.Time, b.Time) })
	for _, run := range runs {
		if run.Time > after {
			kept = addRun(kept, run)
		}
	}
	return kept
}

// runLines names the runs that are fresh or needed, and counts the other stale ones. A run of which nothing is known gets no line.
func (s Seen) runLines() (lines []string) {
	var later []Run
	spent := 0
	named := false // only the latest stale run lists the files that changed
	for _, v := range slices.Backward(s.Verdicts) {
		switch {
		case v.Outcome == shell.Unknown:
		case v.Stale && !v.needed(later):
			spent++
		case len(v.Changed) > 0 && named:
			lines = append(lines, v.Result()+", now stale")
		default:
			lines, named = append(lines, v.String()), named || len(v.Changed) > 0
		}
		later = append(later, v.Run)
	}
	if spent > 0 {
		lines = append(lines, prose.Count(spent, "other recent run")+", now stale, left no failure open")
	}
	slices.Reverse(lines)
	return lines
}
