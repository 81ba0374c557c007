package work

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// returnsShown is how many returned packets are still news.
const returnsShown = 2

// Standing is the work in a worktree that concerns one session.
type Standing struct {
	Open     []*Packet // the latest first
	Returned []*Packet
	Seen
	Agenda
	Running []Helper
}

// StateOf covers the time since s, or the session that it goes on from, or the
// oldest open packet began. With no session it covers whatever came last.
func StateOf(tx *record.Tx, place store.Place, s *session.Session) (state Standing, err error) {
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
	if state.Open, err = Unreturned(tx, place); err != nil {
		return state, err
	}
	for _, packet := range state.Open { // a packet is the work of everyone in its worktree
		span = Span{After: min(span.After, packet.Opened.Time)}
	}
	if state.Returned, err = PacketView.In(tx, returnedScope+place.Worktree, returnsShown); err != nil {
		return state, err
	}
	state.Returned = slices.DeleteFunc(state.Returned, func(p *Packet) bool { return p.Time < max(span.After, born(place)) })
	if state.Seen, err = Look(tx, place, span); err != nil {
		return state, err
	}
	if s == nil {
		if s, err = lastSeen(tx, place); s == nil {
			return state, err
		}
	}
	err = state.addOwn(tx, place, s)
	return state, err
}

// lastSeen is the session that last did something in a worktree, or nil.
func lastSeen(tx *record.Tx, place store.Place) (*session.Session, error) {
	trails, err := TrailView.In(tx, place.Worktree, 1)
	if len(trails) == 0 || trails[0].Session == "" || trails[0].Time < born(place) {
		return nil, err
	}
	return session.View.Get(tx, trails[0].Session)
}

// addOwn adds what belongs to a session, in whichever worktree it was.
func (s *Standing) addOwn(tx *record.Tx, place store.Place, of *session.Session) error {
	trails, err := TrailView.Select(tx, record.Named(of.Subject))
	if err != nil {
		return err
	}
	for _, trail := range slices.DeleteFunc(trails, func(t *Trail) bool { return t.Worktree == place.Worktree }) {
		where := "(worktree " + trail.Worktree + ")/"
		if trail.Worktree == store.MainWorktree {
			where = "(main worktree)/"
		}
		for _, f := range trail.Files {
			if !f.Outside {
				f.Path, f.Outside = where+f.Path, true
			}
			s.Files = append(s.Files, f)
		}
	}
	s.Files = newestFiles(s.Files, 0)
	if s.Agenda, err = AgendaOf(tx, of); err != nil {
		return err
	}
	s.Running, err = Helpers(tx, of)
	return err
}

// LeftOver is the work that a new session should know of: open packets with
// what was observed, and returns of the session before that left doubts.
func LeftOver(tx *record.Tx, place store.Place, before *session.Session) (state Standing, err error) {
	if state.Open, err = Unreturned(tx, place); err != nil {
		return state, err
	}
	if before != nil {
		if state.Returned, err = ReturnedAfter(tx, place, before.Started); err != nil {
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
	lines = slices.Concat(s.runLines(), s.failureLines())
	for _, packet := range s.Open {
		var edited []string
		for _, f := range s.Files {
			if f.Time > packet.Opened.Time && !f.Outside && packet.Forbids(f.Path) {
				edited = append(edited, f.Path)
			}
		}
		if len(edited) > 0 {
			lines = append(lines, fmt.Sprintf("forbidden by %s, but edited: %s", packet.ID, prose.List(edited, 6)))
		}
	}
	if c := s.Checkout; c != (store.Checkout{}) && len(lines)+len(s.Files)+len(s.Tasks)+len(s.Plan.Text) > 0 {
		line := fmt.Sprintf("on branch %s, commit %.8s", cmp.Or(c.Branch, "(none)"), cmp.Or(c.Commit, "(none)"))
		if s.Worktree != store.MainWorktree {
			line += ", in the worktree " + s.Worktree
		}
		lines = append(lines, line)
	}
	return lines
}
