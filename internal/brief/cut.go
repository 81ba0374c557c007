package brief

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/text"
)

// UsualRoom is for a reader that has no cap of its own.
var UsualRoom = host.Room{Parts: 6, Size: 10_000}

// Unlimited is a size that every brief fits.
const Unlimited = math.MaxInt32

// MinSize is the least room in which a brief can still say what it left out.
const MinSize = 300

const (
	headRoom    = len("\nRecord 1000000000 events, head 9f2c41d0.")
	pointerRoom = len("\nThe other parts hold 10000 more entries; memory_read gives them all.")
	countsRoom  = len("\nLeft out for lack of room: 10000 entries, 10000 other items; memory_read or `holdfast resume` gives more.")
)

type part struct {
	items []item
	used  int
	has   [sectionCount]bool
}

type layout struct {
	parts []*part
	left  []item
}

// lay gives each item, most important first, to the first part with room for it.
func (b *Brief) lay(room host.Room) layout {
	footer := headRoom
	if b.dropped > 0 {
		footer += countsRoom
	}
	l := b.layWith(host.Room{Parts: 1, Size: room.Size, Bytes: room.Bytes}, footer)
	if len(l.left) > 0 && room.Parts > 1 {
		l = b.layWith(room, footer+pointerRoom)
	}
	if len(l.left) > 0 {
		l = b.layWith(room, headRoom+min(room.Parts-1, 1)*pointerRoom+countsRoom+min(room.Size/8, 2000))
	}
	return l
}

func (b *Brief) layWith(room host.Room, footer int) (l layout) {
	opening := room.Measure(b.firstLine(room.Parts, room.Parts))
	l.parts = []*part{{used: opening + footer}}
	for _, it := range b.items {
		size, heading := 1+room.Measure(it.text), 1+len(headings[it.section])
		cost := func(p *part) int {
			if p.has[it.section] {
				return size
			}
			return size + heading
		}
		i := slices.IndexFunc(l.parts, func(p *part) bool { return p.used+cost(p) <= room.Size })
		if i < 0 && len(l.parts) < room.Parts && opening+size+heading <= room.Size {
			i, l.parts = len(l.parts), append(l.parts, &part{used: opening})
		}
		if i < 0 {
			l.left = append(l.left, it)
			continue
		}
		p := l.parts[i]
		p.used += cost(p)
		p.items, p.has[it.section] = append(p.items, it), true
	}
	return l
}

func (b *Brief) firstLine(number, of int) string {
	if of == 1 {
		return Voice + b.opening
	}
	return fmt.Sprintf("%s%s Part %d of %d.", Voice, b.opening, number, of)
}

// Cut returns the parts that are needed, at most room.Parts. Each stands alone,
// since a host delivers them in any order. The first names what none could hold.
func (b *Brief) Cut(room host.Room) (parts []string, leftOut int) {
	if b.Empty() {
		return nil, 0
	}
	l := b.lay(room)
	b.left = l.left
	for i, p := range l.parts {
		lines := append([]string{b.firstLine(i+1, len(l.parts))}, p.lines()...)
		if i == 0 {
			lines = append(lines, b.footer(l, room, room.Size-room.Measure(strings.Join(lines, "\n")))...)
		}
		parts = append(parts, strings.Join(lines, "\n"))
	}
	return parts, countEntries(l.left)
}

// Whole is the brief as one text of at most size characters.
func (b *Brief) Whole(size int) string {
	parts, _ := b.Cut(host.Room{Parts: 1, Size: size})
	return strings.Join(parts, "")
}

func (p *part) lines() (lines []string) {
	slices.SortStableFunc(p.items, func(a, b item) int {
		return cmp.Or(cmp.Compare(a.section, b.section), cmp.Compare(a.order, b.order))
	})
	for i, it := range p.items {
		if heading := headings[it.section]; heading != "" && (i == 0 || p.items[i-1].section != it.section) {
			lines = append(lines, heading)
		}
		lines = append(lines, it.text)
	}
	return lines
}

const (
	pointerLead = "The other parts hold "
	leftOutLead = "Left out for lack of room: "
	headLead    = "Record "
)

func (b *Brief) footer(l layout, room host.Room, free int) (lines []string) {
	elsewhere := 0
	for _, p := range l.parts[1:] {
		elsewhere += countEntries(p.items)
	}
	if elsewhere > 0 {
		more := strings.Replace(text.Count(elsewhere, "entry"), " ", " more ", 1)
		lines, free = append(lines, pointerLead+more+"; memory_read gives them all."), free-pointerRoom
	}
	if len(l.left) > 0 || b.dropped > 0 {
		lines = append(lines, b.leftOut(l.left, room, free-headRoom-countsRoom))
	}
	if b.head.Events > 0 {
		lines = append(lines, fmt.Sprintf("%s%s, head %s.", headLead, text.Count(int(b.head.Events), "event"), b.head.Hash.Short()))
	}
	return lines
}

// leftOut counts what did not fit, and names as much of it as free allows.
func (b *Brief) leftOut(left []item, room host.Room, free int) string {
	var counts []string
	entries := countEntries(left)
	reader := "`holdfast log` has them"
	if entries > 0 {
		counts, reader = append(counts, text.Count(entries, "entry")), "memory_read gives them by key"
	}
	if others := len(left) - entries + b.dropped; others > 0 {
		counts = append(counts, text.Count(others, "other item"))
	}
	all, fit := names(left), 0
	for free -= len(" () and 10000 more"); fit < len(all) && room.Measure(all[fit])+2 <= free; fit++ {
		free -= room.Measure(all[fit]) + 2
	}
	line := leftOutLead + strings.Join(counts, ", ")
	if fit > 0 {
		line += " (" + text.List(all, fit) + ")"
	}
	return line + "; " + reader + "."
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
