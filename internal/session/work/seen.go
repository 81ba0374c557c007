package work

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// trailsRead is how many of a worktree's latest trails say what state it is in.
const trailsRead = 10

// commandShown is how many characters of a command name it in a sentence.
const commandShown = 160

// Verdict is a run, and what it still proves.
type Verdict struct {
	Run
	Stale     bool
	Changed   []string // since the run, as far as they can be named
	Unwatched bool     // the worktree is too large to notice every change from outside the agent
}

// Proves reports whether the check passes on the files as they are.
func (v Verdict) Proves() bool { return v.Outcome == shell.Passed && !v.Stale }

// Result says how the check ended, and what failed.
func (c Check) Result() string {
	said := fmt.Sprintf("`%s` %s", prose.Line(c.Command, commandShown), c.Outcome)
	if c.Failing != "" {
		said += " in " + c.Failing
	}
	return said
}

// String says the verdict in a sentence.
func (v Verdict) String() string {
	said := v.Result()
	switch {
	case v.Outcome == shell.Unknown:
		return fmt.Sprintf("`%s` ran, but proves nothing: its result is masked or unknown (%s)", v.Command, v.Mask)
	case len(v.Changed) > 0:
		return said + ", now stale. Edited since: " + prose.List(v.Changed, 4)
	case v.Stale && v.Tree == lateTree:
		return said + ", but was recorded late and may be stale"
	case v.Stale:
		return said + ", now stale: files were moved, removed or replaced since"
	case v.Unwatched:
		return said + ", and the agent has edited nothing since"
	}
	return said + ", and no file has changed since"
}

// Seen is the state of a worktree, as observed.
type Seen struct {
	Checkout store.Checkout
	Worktree string
	Verdicts []Verdict // the latest run of each check, oldest first
	Files    []Touch   // oldest first
	Failed   []Command // other commands that were not made to pass, oldest first
}

// Span says which part of a worktree's past matters.
type Span struct {
	After    record.Time
	Sessions []string // whose files and commands count; nil for everyone's
}

// Look merges a worktree's trails, and holds each run against the files as they are now.
func Look(tx *record.Tx, place store.Place, span Span) (seen Seen, err error) {
	span.After = max(span.After, born(place))
	trails, err := TrailView.Select(tx, record.In(place.Worktree).Above(int64(span.After)).Limit(trailsRead))
	if err != nil {
		return seen, err
	}
	var edits []Touch
	var runs []Run
	var counted []*Trail
	for _, trail := range trails {
		edits, runs = append(edits, trail.Files...), append(runs, trail.Runs...)
		if span.Sessions == nil || slices.Contains(span.Sessions, trail.Session) {
			seen.Files, counted = append(seen.Files, trail.Files...), append(counted, trail)
		}
	}
	seen.Files = newestFiles(seen.Files, span.After)
	runs = newestRuns(runs, span.After)
	if len(runs) > 0 {
		now := scanTree(place, runs[0].Time)
		for _, run := range runs {
			seen.Verdicts = append(seen.Verdicts, judge(run, edits, now))
		}
	}
	if len(counted) > 0 {
		seen.Checkout, seen.Worktree = place.Checkout(), place.Worktree
		seen.Failed, err = failures(tx, counted, span.After)
	}
	return seen, err
}

// newestFiles keeps the latest edit of each file after a time, oldest first.
func newestFiles(files []Touch, after record.Time) (kept []Touch) {
	slices.SortStableFunc(files, func(a, b Touch) int { return cmp.Compare(a.Time, b.Time) })
	for _, f := range files {
		if f.Time > after {
			kept = renew(kept, f, func(f Touch) string { return f.Path }, filesKept)
		}
	}
	return kept
}

func judge(run Run, edits []Touch, now scan) Verdict {
	v := Verdict{Run: run, Unwatched: run.Tree == "" || now.sum == ""}
	v.Stale = !v.Unwatched && run.Tree != now.sum
	if v.Stale || v.Unwatched { // where the fingerprints agree, a file's time in the future is no change
		edits = slices.Concat(edits, now.changed)
	}
	for _, edit := range edits {
		if edit.Time > run.Time && !edit.Outside && !incidental(edit.Path) {
			v.Changed = append(v.Changed, edit.Path)
		}
	}
	slices.Sort(v.Changed)
	v.Changed = slices.Compact(v.Changed)
	v.Stale = v.Stale || len(v.Changed) > 0 || run.Tree == lateTree
	return v
}
