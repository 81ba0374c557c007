package candidate

import (
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

// A Group is the candidates that say the same. The first stands for all.
type Group []*Candidate

// Grouped gathers the undecided candidates of one state that repeat each other. Of groups that rank alike, the more often said is first.
func Grouped(ranked []*Candidate) (groups []Group) {
	for _, alike := range prose.Restatements(ranked, func(c *Candidate) string {
		if !c.undecided() || c.Type == Page {
			return "" // like no other
		}
		return c.Text
	}) {
		first := len(groups)
		for _, c := range alike {
			if i := slices.IndexFunc(groups[first:], func(g Group) bool { return g[0].State == c.State }); i >= 0 {
				groups[first+i] = append(groups[first+i], c)
			} else {
				groups = append(groups, Group{c})
			}
		}
	}
	type rank struct {
		state   State
		urgency float64
	}
	place := map[rank]int{}
	for i, c := range slices.Backward(ranked) {
		place[rank{c.State, c.urgency()}] = i
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		if by := place[rank{a[0].State, a[0].urgency()}] - place[rank{b[0].State, b[0].urgency()}]; by != 0 {
			return by
		}
		return b.times() - a.times()
	})
	return groups
}

func (c *Candidate) undecided() bool { return c.State == Pending || c.State == Deferred }

// GroupOf returns c, and then its repeats.
func GroupOf(tx *record.Tx, c *Candidate) (Group, error) {
	if !c.undecided() {
		return Group{c}, nil
	}
	all, err := In(tx, c.State)
	isC := func(other *Candidate) bool { return other.ID == c.ID }
	for _, g := range Grouped(all) {
		if slices.ContainsFunc(g, isC) {
			return append(Group{c}, slices.DeleteFunc(g, isC)...), nil
		}
	}
	return Group{c}, err
}

func (g Group) times() (n int) {
	for _, c := range g {
		n += c.times()
	}
	return n
}

// times counts the places where it was found. A page's evidence is its parts.
func (c *Candidate) times() int {
	if c.Type == Page {
		return 1
	}
	return max(len(c.Evidence), 1)
}

// Listed gives the first candidate's public form, with the others as its repeats.
func (g Group) Listed() Listed {
	l := g[0].Listed()
	l.Times, l.Repeats = g.times(), List(g[1:])
	return l
}
