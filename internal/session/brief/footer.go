package brief

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
)

const (
	leftOutLead = "Left out for lack of room: "
	headLead    = "Record "

	headRoom   = len("\nRecord 1000000000 events, head 9f2c41d0.")
	countsRoom = len("\n" + leftOutLead + "1000 entries, 10000 turns, 1000 other items; memory_read gives them by key, as in t1000-t10000.")
)

// leftOutRoom is kept free to count what did not fit, and to name some of it.
func leftOutRoom(room host.Room) int { return countsRoom + min(room.Size/16, 1000) }

// footer ends the first part. Each of its lines starts with a line break.
func (b *Brief) footer(room host.Room) (lines string) {
	if len(b.cut.left)+b.dropped+b.said.Earlier > 0 {
		lines = "\n" + b.leftOut(room)
	}
	if b.head.Events > 0 {
		lines += fmt.Sprintf("\n%s%s, head %s.", headLead, prose.Count(int(b.head.Events), "event"), b.head.Hash.Short())
	}
	return lines
}

// leftOut counts what did not fit, names as much of it as there is room for, and gives the call that reads it.
func (b *Brief) leftOut(room host.Room) string {
	var counts []string
	entries, turns := countEntries(b.cut.left), turnNumbers(b.cut.left)
	others := len(b.cut.left) - entries - len(turns) + b.dropped
	for number := range b.said.Earlier {
		turns = append(turns, number+1)
	}
	slices.Sort(turns)
	for _, c := range []struct {
		n    int
		noun string
	}{{entries, "entry"}, {len(turns), "turn"}, {others, "other item"}} {
		if c.n > 0 {
			counts = append(counts, prose.Count(c.n, c.noun))
		}
	}
	reader := "`holdfast resume` gives more"
	switch {
	case len(turns) > 0:
		reader = "memory_read gives them by key, as in " + turnRange(turns[0], turns[len(turns)-1])
	case entries > 0:
		reader = "memory_read gives them by key"
	}
	line := leftOutLead + strings.Join(counts, ", ")
	free := leftOutRoom(room) - len(line+reader+"\n; . () and 10000 more")
	all, fit := append(names(b.cut.left), turnRanges(slices.Compact(turns))...), 0
	for ; fit < len(all) && room.Measure(all[fit])+2 <= free; fit++ {
		free -= room.Measure(all[fit]) + 2
	}
	if fit > 0 {
		line += " (" + prose.List(all, fit) + ")"
	}
	return line + "; " + reader + "."
}

func turnNumbers(items []item) (numbers []int) {
	for _, it := range items {
		if it.turn != nil {
			numbers = append(numbers, it.turn.Number)
		}
	}
	return numbers
}

// turnRanges spells rising numbers as "t2", "t5-t9".
func turnRanges(numbers []int) (ranges []string) {
	for len(numbers) > 0 {
		n := 1
		for n < len(numbers) && numbers[n] == numbers[0]+n {
			n++
		}
		ranges, numbers = append(ranges, turnRange(numbers[0], numbers[n-1])), numbers[n:]
	}
	return ranges
}

func turnRange(first, last int) string {
	if first == last {
		return fmt.Sprintf("t%d", first)
	}
	return fmt.Sprintf("t%d-t%d", first, last)
}

func countEntries(items []item) (n int) {
	for _, it := range items {
		if it.entry {
			n++
		}
	}
	return n
}

func names(items []item) (names []string) {
	for _, it := range items {
		if it.name != "" && (it.entry || !slices.Contains(names, it.name)) {
			names = append(names, it.name)
		}
	}
	return names
}
