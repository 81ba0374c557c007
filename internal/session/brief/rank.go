package brief

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
)

// The room for turns that hold no entry, in characters.
const (
	turnsRoom      = 30_000
	backgroundRoom = 6000 // for a subagent
)

// recentTurns are the last few, which say what the work is now.
const recentTurns = 4

// The ranks above every weight, and the one below.
const (
	rankRoutine = -1
	rankRecent  = 101
	rankEntry   = 102
	rankCurrent = 103
)

// turnItems shows the turns that fit their room, most important first, and lists the others.
func turnItems(turns []turn, budget int, room host.Room, in section) (kept, left []item) {
	limit := min(budget, max(room.Parts*room.Size/2-MinSize, MinSize/4))
	items, size := make([]item, len(turns)), 0
	for i, t := range turns {
		items[i] = item{section: in, order: i, text: t.lines(roomy, limit), turn: t.Turn, holds: len(t.entries)}
		size += room.Measure(items[i].text)
	}
	crowded := size > limit
	for i := 0; crowded && i < len(turns)-recentTurns; i++ {
		items[i].text = turns[i].lines(tight, limit)
	}
	ranks := rank(turns, items)
	if crowded {
		raiseSequels(turns, ranks)
	}
	slices.SortFunc(items, func(a, b item) int {
		return cmp.Or(cmp.Compare(ranks[b.order], ranks[a.order]), cmp.Compare(b.order, a.order))
	})
	for _, it := range items {
		it.urgent = ranks[it.order] == rankCurrent
		if slices.ContainsFunc(turns[it.order].entries, func(e *memory.Entry) bool { return !strings.Contains(it.text, Escape(e.Value)) }) {
			left = append(left, it) // it is so long that it was cut
		} else if size := room.Measure(it.text); it.holds > 0 || it.urgent {
			kept = append(kept, it)
		} else if size <= budget {
			kept, budget = append(kept, it), budget-size
		} else {
			left = append(left, it)
		}
	}
	return kept, left
}

// rank says how much each turn deserves its room.
func rank(turns []turn, items []item) []int {
	ranks := make([]int, len(turns))
	for i, t := range turns {
		switch {
		case t.State == session.InProgress || t.State == session.Queued || i == len(turns)-1:
			ranks[i] = rankCurrent
		case len(t.entries) > 0:
			ranks[i] = rankEntry
		case i >= len(turns)-recentTurns:
			ranks[i] = rankRecent
		case i == 0:
			ranks[i] = 100
		case t.Question != "": // said at a moment of decision
			ranks[i] = worth(max(t.Weight, weighty), len(items[i].text))
		case t.Routine || t.Removed:
			ranks[i] = rankRoutine
		default:
			ranks[i] = worth(t.Weight, len(items[i].text))
		}
	}
	return ranks
}

// weighty is the weight from which a turn is likely to last.
const weighty = 70

// worth lowers the weight of a long turn. It takes the room of several short ones, and by chance alone has some sentence that looks weighty.
func worth(weight, size int) int {
	const usual = 200
	return weight * usual / max(size, usual)
}

// raiseSequels keeps later turns about the same thing with a weighty one: "commit it" must not go while "don't commit yet" stays.
func raiseSequels(turns []turn, ranks []int) {
	const sequels, short = 3, 8
	topics := make([][]string, len(turns))
	for i, t := range turns {
		topics[i] = prose.ContentTerms(prose.Head(session.Typed(t.Words), 2000))
	}
	for i, own := range slices.Clone(ranks) {
		topic := topics[i]
		if len(turns[i].entries) > 0 {
			topic = prose.ContentTerms(strings.Join(prose.Names(turns[i].entries, func(e *memory.Entry) string { return e.Value }), " "))
		}
		for later, found := i+1, 0; turns[i].Weight >= weighty && later < len(turns) && found < sequels; later++ {
			shared := 0
			for _, term := range topics[later][:min(len(topics[later]), 4*short)] {
				if slices.Contains(topic[:min(len(topic), 4*short)], term) {
					shared++
				}
			}
			// Half of the shorter is in the other.
			if least := min(len(topic), len(topics[later])); shared > 0 && least <= short && 2*shared >= least {
				ranks[later], found = max(ranks[later], min(own, rankRecent)), found+1
			}
		}
	}
}
