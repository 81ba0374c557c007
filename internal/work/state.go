package work

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/text"
)

// returnsShown is how many returned packets are still news.
const returnsShown = 2

// Standing is the work in a worktree that concerns one session.
type Standing struct {
	Open     []*Packet // the latest first
	Returned []*Packet
	Seen
}

// StateOf covers the time since s, or the session that it goes on from, or the
// oldest open packet began. With no session it covers whatever came last.
func StateOf(tx *record.Tx, place project.Place, s *session.Session) (state Standing, err error) {
	var span Span
	if s != nil {
		lineage, err := s.Lineage(tx)
		if err != nil {
			return state, err
		}
		for _, stretch := range lineage {
			span.After, span.Sessions = min(cmp.Or(span.After, never), stretch.Started), append(span.Sessions, stretch.Subject)
		}
	}
	if state.Open, err = Unreturned(tx, place.Worktree); err != nil {
		return state, err
	}
	for _, packet := range state.Open { // a packet is the work of everyone in its worktree
		span = Span{After: min(span.After, packet.Opened.Time)}
	}
	if state.Returned, err = PacketView.In(tx, returnedScope+place.Worktree, returnsShown); err != nil {
		return state, err
	}
	state.Returned = slices.DeleteFunc(state.Returned, func(p *Packet) bool { return p.Time < span.After })
	state.Seen, err = Look(tx, place, span)
	return state, err
}

// LeftOver is the work that a new session should know of: open packets with
// what was observed, and returns of the session before that left doubts.
func LeftOver(tx *record.Tx, place project.Place, before *session.Session) (state Standing, err error) {
	if state.Open, err = Unreturned(tx, place.Worktree); err != nil {
		return state, err
	}
	if before != nil {
		if state.Returned, err = ReturnedAfter(tx, place.Worktree, before.Started); err != nil {
			return state, err
		}
		state.Returned = slices.DeleteFunc(state.Returned, func(p *Packet) bool { return len(p.Assessment.Marks)+len(p.Return.Unproven) == 0 })
		state.Returned = state.Returned[:min(len(state.Returned), returnsShown)]
	}
	if len(state.Open) == 0 {
		return state, nil
	}
	span := Span{After: never}
	for _, packet := range state.Open {
		span.After = min(span.After, packet.Opened.Time)
	}
	state.Seen, err = Look(tx, place, span)
	return state, err
}

// Lines says what was observed, a sentence each.
func (s Standing) Lines() (lines []string) {
	for _, v := range s.Verdicts {
		lines = append(lines, v.String())
	}
	if s.Failed != "" {
		lines = append(lines, s.Failed)
	}
	for _, packet := range s.Open {
		var edited []string
		for _, f := range s.Files {
			if f.Time > packet.Opened.Time && !f.Outside && packet.Forbids(f.Path) {
				edited = append(edited, f.Path)
			}
		}
		if len(edited) > 0 {
			lines = append(lines, fmt.Sprintf("forbidden by %s, but edited: %s", packet.ID, text.List(edited, 6)))
		}
	}
	for _, agent := range s.Running {
		lines = append(lines, fmt.Sprintf("a %s subagent started and has not ended", agent.Type))
	}
	if c := s.Checkout; c != (project.Checkout{}) && len(lines)+len(s.Files) > 0 {
		lines = append(lines, fmt.Sprintf("on branch %s, commit %.8s", cmp.Or(c.Branch, "(none)"), cmp.Or(c.Commit, "(none)")))
	}
	return lines
}
