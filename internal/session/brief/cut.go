package brief

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
)

// UsualRoom is for a reader that has no cap of its own.
var UsualRoom = host.Room{Parts: 6, Size: 10_000}

// Unlimited is a size that every brief fits.
const Unlimited = math.MaxInt32

// MinSize is the least room in which a brief can still say what it left out.
const MinSize = 300

// layout is a brief as it fits a room.
type layout struct {
	shown []item // in the order of reading
	left  []item
}

// lay shows each entry within its turn. Where such a turn does not fit, the entries stand alone and go first.
func (b *Brief) lay(room host.Room) layout {
	l := b.fit(room, b.ranked(room, true))
	if slices.ContainsFunc(l.left, func(it item) bool { return it.holds > 0 }) {
		return b.fit(room, b.ranked(room, false))
	}
	return l
}

// ranked lists all items, most important first: the entries, the turn in progress, the work, and the other turns.
func (b *Brief) ranked(room host.Room, paired bool) layout {
	turns, alone := pairEntries(b.said.Turns, b.entries)
	if !paired {
		alone = b.entries
		for i := range turns {
			turns[i].entries = nil
		}
	}
	budget, in := turnsRoom, userTurns
	if b.background {
		budget, in = backgroundRoom, background
	}
	said, left := turnItems(turns, budget, room, in)
	var holding, urgent, others []item
	for _, it := range said {
		switch it.pieces = split(it, room); {
		case it.holds > 0:
			holding = append(holding, it)
		case it.urgent:
			urgent = append(urgent, it)
		default:
			others = append(others, it)
		}
	}
	entries := entryItems(alone)
	rules := slices.Concat(entries[userRules], holding, entries[personalRules], entries[teamRules], entries[agentRules])
	notes := slices.Concat(entries[userFacts], entries[teamNotes], entries[agentNotes], entries[threads], entries[withdrawn])
	// Files come last: the model can read those itself.
	work := slices.DeleteFunc(slices.Clone(b.items), func(it item) bool { return it.section == files })
	read := slices.DeleteFunc(slices.Clone(b.items), func(it item) bool { return it.section != files })
	recent := min(len(others), recentTurns)
	return layout{slices.Concat(rules, urgent, notes, others[:recent], work, others[recent:], read), left}
}

// split cuts a long turn into lines that can go into different parts.
func split(it item, room host.Room) (pieces []string) {
	const size = 3000
	rest := it.text
	for room.Parts > 1 && len(rest) > size*3/2 {
		piece := prose.Head(rest, size)
		for _, border := range []string{"\n" + continuation, ". ", "。", " "} {
			if i := strings.LastIndex(piece, border); i > size/2 {
				piece = piece[:i+len(border)]
				break
			}
		}
		rest = rest[len(piece):]
		if len(rest) < size/2 || !strings.Contains(strings.SplitN(rest, "\n"+aside, 2)[0], `"`) {
			rest = piece + rest // that border is past the user's words
			break
		}
		pieces = append(pieces, strings.TrimRight(strings.TrimSuffix(piece, "\n"+continuation), " ")+`"`)
		rest = it.turn.Name() + `, continued: "` + rest
	}
	return append(pieces, rest)
}

// fit takes all of the wanted items if it can, and otherwise each that still fits beside those before it.
func (b *Brief) fit(room host.Room, wanted layout) layout {
	all := slices.SortedStableFunc(slices.Values(wanted.shown), inOrder)
	for i := range all {
		all[i].measure(room)
	}
	footer := headRoom
	if len(wanted.left) > 0 || b.said.Earlier > 0 || b.dropped > 0 {
		footer += leftOutRoom(room)
	}
	if _, fits := b.pack(all, room, footer); fits {
		return layout{all, wanted.left}
	}
	l := layout{left: wanted.left}
	for _, it := range wanted.shown {
		it.measure(room)
		at, _ := slices.BinarySearchFunc(l.shown, it, inOrder)
		l.shown = slices.Insert(l.shown, at, it)
		if _, fits := b.pack(l.shown, room, headRoom+leftOutRoom(room)); !fits {
			l.shown, l.left = slices.Delete(l.shown, at, at+1), append(l.left, it)
		}
	}
	return l
}

func inOrder(a, b item) int {
	return cmp.Or(cmp.Compare(a.section, b.section), cmp.Compare(a.order, b.order))
}

func (it *item) measure(room host.Room) {
	if it.pieces == nil {
		it.pieces = []string{it.text}
	}
	it.sizes = make([]int, len(it.pieces))
	for i, piece := range it.pieces {
		it.sizes[i] = 1 + room.Measure(piece)
	}
}

// pack fills the parts one after the other, so that each reads in order. It gives the count of pieces before each border.
func (b *Brief) pack(items []item, room host.Room, footer int) (borders []int, fits bool) {
	opening := room.Measure(b.firstLine(room.Parts, room.Parts))
	used, last, count := opening+footer, sectionCount, 0
	for i := range items {
		it := &items[i]
		for _, size := range it.sizes {
			heading := 1 + len(headings[it.section])
			cost := size
			if it.section != last {
				cost += heading
			}
			if used += cost; used > room.Size {
				borders, used = append(borders, count), opening+heading+size
			}
			if used > room.Size || len(borders) == room.Parts {
				return nil, false
			}
			last, count = it.section, count+1
		}
	}
	return borders, true
}

// Cut returns the parts that are needed, at most room.Parts, and how many entries had no room. Each
// part stands alone, since a host delivers them in any order. The first names what none could hold.
func (b *Brief) Cut(room host.Room) (parts []string, leftOut int) {
	if b.Empty() {
		return nil, 0
	}
	b.cut = b.lay(room)
	footer := b.footer(room)
	borders, _ := b.pack(b.cut.shown, room, room.Measure(footer))
	lines, last, count := []string{b.firstLine(1, len(borders)+1)}, sectionCount, 0
	finish := func() {
		parts, footer = append(parts, strings.Join(lines, "\n")+footer), ""
		lines, last = []string{b.firstLine(len(parts)+1, len(borders)+1)}, sectionCount
	}
	for _, it := range b.cut.shown {
		for _, piece := range it.pieces {
			if slices.Contains(borders, count) {
				finish()
			}
			if heading := headings[it.section]; heading != "" && it.section != last {
				lines = append(lines, heading)
			}
			lines, last, count = append(lines, piece), it.section, count+1
		}
	}
	finish()
	return parts, countEntries(b.cut.left)
}

// Whole is the brief as one text of at most size characters.
func (b *Brief) Whole(size int) string {
	parts, _ := b.Cut(host.Room{Parts: 1, Size: size})
	return strings.Join(parts, "")
}
