package work

import (
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store/record"
)

// commandsRead is how far back a failure is still news.
const commandsRead = 150

// failures lists the latest commands that failed and were not made to pass, oldest first.
// It leaves out failed checks, which have verdicts.
func failures(tx *record.Tx, trails []*Trail, after record.Time) ([]Command, error) {
	events, err := eventsOn(tx, trails, record.Filter{Kinds: []record.Kind{KindCommand, KindRun}, After: after, Newest: commandsRead})
	if err != nil {
		return nil, err
	}
	events = slices.DeleteFunc(events, erased)

	type failure struct {
		Command
		deed shell.Deed
	}
	var open []failure
	for _, e := range events[max(len(events)-commandsRead, 0):] {
		var c Command
		if err := e.Decode(&c); err != nil {
			return nil, err
		}
		if c.Exit == nil || !c.Failed() && len(open) == 0 {
			continue
		}
		deeds, asks := shell.Deeds(c.script())
		if c.Failed() {
			if asks || len(deeds) == 0 || slices.ContainsFunc(c.Checks, func(check Check) bool { return check.Outcome == shell.Failed }) {
				continue
			}
			deeds = deeds[len(deeds)-1:] // the line has not got past its last
		}
		open = slices.DeleteFunc(open, func(f failure) bool { return slices.ContainsFunc(deeds, f.deed.Repeats) })
		if c.Failed() {
			open = append(open, failure{c, deeds[0]})
		}
	}
	var failed []Command
	for _, f := range open {
		failed = append(failed, f.Command)
	}
	return failed, nil
}

// failuresShown is how many failed commands are named. The earlier ones are counted.
const failuresShown = 3

func (s Seen) failureLines() (lines []string) {
	earlier := max(len(s.Failed)-failuresShown, 0)
	if earlier > 0 {
		lines = append(lines, prose.Count(earlier, "earlier command")+" also failed, with no pass since")
	}
	for _, c := range s.Failed[earlier:] {
		lines = append(lines, fmt.Sprintf("`%s` failed with exit status %d, and has not passed since", prose.Line(c.Line, commandShown), *c.Exit))
	}
	return lines
}
