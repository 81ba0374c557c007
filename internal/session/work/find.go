package work

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// born is where a worktree's past begins. What is older under its name is of one that was removed.
func born(place store.Place) record.Time { return record.Time(place.Born().UnixMicro()) }

// of reports whether the packet is work in this very worktree. A teammate's can be older than the checkout that takes it up.
func (p *Packet) of(place store.Place) bool {
	return p.Worktree == place.Worktree && (p.Opened.Teammate != "" || p.Opened.Time >= born(place))
}

// Unreturned lists a worktree's packets that have not come back, the latest first.
func Unreturned(tx *record.Tx, place store.Place) ([]*Packet, error) {
	open, err := PacketView.In(tx, openScope+place.Worktree, record.All)
	return slices.DeleteFunc(open, func(p *Packet) bool { return !p.of(place) }), err
}

// Out is [Unreturned] for all worktrees.
func Out(tx *record.Tx) ([]*Packet, error) { return PacketView.Select(tx, record.Under(openScope)) }

// ReturnedAfter lists a worktree's packets that came back after a time, the latest first.
func ReturnedAfter(tx *record.Tx, place store.Place, after record.Time) ([]*Packet, error) {
	return PacketView.Select(tx, record.In(returnedScope+place.Worktree).Above(int64(max(after, born(place)))))
}

// All lists a worktree's packets, those that are out first. A teammate's
// worktrees are not this machine's, so their open packets are listed in every one.
func All(tx *record.Tx, place store.Place) ([]*Packet, error) {
	out, err := Out(tx)
	if err != nil {
		return nil, err
	}
	out = slices.DeleteFunc(out, func(p *Packet) bool { return !p.of(place) && p.Opened.Teammate == "" })
	back, err := ReturnedAfter(tx, place, 0)
	return append(out, back...), err
}

// Find takes a packet's id, or in this worktree the start of one. No id means the only packet that is out.
func Find(tx *record.Tx, place store.Place, id string) (*Packet, error) {
	id = strings.TrimSpace(id)
	if p, err := PacketView.Get(tx, id); err != nil || p != nil && p.Objective != "" {
		return p, err
	}
	all, err := All(tx, place)
	if err != nil {
		return nil, err
	}
	matches := slices.DeleteFunc(slices.Clone(all), func(p *Packet) bool {
		return !strings.HasPrefix(p.ID, id) || id == "" && p.State() == Returned
	})
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return nil, fmt.Errorf("say which packet: %s", named(matches))
	case id == "":
		return nil, errors.New("no packet is open in this worktree; open one first")
	case len(all) == 0:
		return nil, fmt.Errorf("there is no packet %q, and none in this worktree; open one first", id)
	}
	near := prose.Suggest(id, prose.Names(all, func(p *Packet) string { return p.ID }))
	return nil, fmt.Errorf("there is no packet %q%s; this worktree has %s", id, near, named(all))
}

func named(packets []*Packet) string {
	names := make([]string, len(packets))
	for i, p := range packets {
		names[i] = fmt.Sprintf("%s (%s)", p.ID, prose.Line(p.Objective, 40))
	}
	return prose.List(names, 5)
}
