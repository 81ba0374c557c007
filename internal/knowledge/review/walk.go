package review

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// A Pile is a part of the queue that a person goes through by itself, so that what they decide does not come round again.
type Pile string

// The piles.
const (
	Unread     Pile = "new"
	Unfinished Pile = "unfinished" // decided, and waiting for its place or for a change to an instruction file
	PutOff     Pile = "deferred"
)

// Piles is the queue, in order.
type Piles map[Pile][]candidate.Group

// ReadPiles gives the whole queue, and its conflicts.
func ReadPiles(p *store.Project) (piles Piles, conflicts []store.Conflict, err error) {
	piles = Piles{}
	err = p.Record.Read(func(tx *record.Tx) error {
		all, err := inQueue(tx, Open)
		if err != nil {
			return err
		}
		for _, g := range candidate.Grouped(all) {
			pile := Unfinished
			switch g[0].State {
			case candidate.Pending:
				pile = Unread
			case candidate.Deferred:
				pile = PutOff
			default:
			}
			piles[pile] = append(piles[pile], g)
		}
		conflicts, err = Conflicts(tx)
		return err
	})
	return piles, conflicts, err
}

// Find gives the pile that has a candidate, and its index there. One that waits for nothing is before the first unread.
func (piles Piles) Find(id string) (Pile, int) {
	has := func(g candidate.Group) bool {
		return slices.ContainsFunc(g, func(c *candidate.Candidate) bool { return c.ID == id })
	}
	for pile, groups := range piles {
		if at := slices.IndexFunc(groups, has); at >= 0 {
			return pile, at
		}
	}
	return Unread, -1
}

// At names the version at an index of a pile, and past either end is empty.
func (piles Piles) At(pile Pile, index int) string {
	if index < 0 || index >= len(piles[pile]) {
		return ""
	}
	return piles[pile][index][0].Ref()
}

// ListGroups gives some groups as [List] does.
func ListGroups(p *store.Project, groups []candidate.Group) (listed []candidate.Listed, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		listed, err = listGroups(tx, groups)
		return err
	})
	return listed, err
}

// Current gives the present version of a candidate, whichever one ref names.
func Current(p *store.Project, ref string) (c *candidate.Candidate, err error) {
	id, _, _ := strings.Cut(ref, "@")
	err = p.Record.Read(func(tx *record.Tx) error {
		if c, err = candidate.View.Get(tx, id); c == nil || c.State == candidate.Erased {
			c, err = candidate.Exact(tx, ref)
		}
		return err
	})
	return c, err
}
