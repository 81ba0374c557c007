package admin

import (
	"cmp"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// InForce is all that binds or informs an agent in a project now.
type InForce struct {
	Personal []*memory.Entry
	Entries  []*memory.Entry
	Sessions []LiveSession
	Guards   []*guard.Guard
	Rules    []PlacedRule
	Facts    []*facts.Item
}

// LiveSession is a session with its own entries.
type LiveSession struct {
	*session.Session
	Entries []*memory.Entry
	Live    bool // if not, it is the latest, which the next can go on from
}

// PlacedRule is a rule that was promoted to instruction files.
type PlacedRule struct{ Ref, Text, Files string }

// liveFor is how long a silent session counts as live, since a host that is killed reports no end.
const liveFor = 24 * time.Hour

// InForceIn reads what is in force, with the live sessions of every worktree.
func InForceIn(p *store.Project) (all InForce, err error) {
	err = p.Record.Read(func(tx *record.Tx) (err error) {
		if all.Entries, err = memory.InForce(tx, nil); err != nil {
			return err
		}
		all.Personal, _ = memory.Personal(tx) // the status tells of a fault
		if all.Sessions, err = liveSessions(tx, p.Place); err != nil {
			return err
		}
		if all.Guards, err = guard.Attributed(tx); err != nil {
			return err
		}
		if all.Rules, err = placedRules(tx, p.Place); err != nil {
			return err
		}
		all.Facts, err = facts.InUse(tx, facts.Canon, facts.Fact)
		return err
	})
	return all, err
}

func liveSessions(tx *record.Tx, here store.Place) (live []LiveSession, err error) {
	since := record.Time(time.Now().Add(-liveFor).UnixMicro())
	for _, place := range append(here.OtherWorktrees(), here) {
		sessions, err := session.ActiveAfter(tx, place.Worktree, since)
		if err != nil {
			return nil, err
		}
		for _, s := range sessions {
			if !s.Ended && s.Active > since {
				live = append(live, LiveSession{Session: s, Live: true})
			}
		}
	}
	if len(live) == 0 {
		latest, err := session.Latest(tx, here.Worktree)
		if latest == nil {
			return nil, err
		}
		live = []LiveSession{{Session: latest}}
	}
	for i := range live {
		if live[i].Entries, err = memory.Own(tx, live[i].Session); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(live, func(a, b LiveSession) int { return cmp.Compare(b.Active, a.Active) })
	return live, nil
}

// placedRules leaves out a rule that is in none of its files any more.
func placedRules(tx *record.Tx, place store.Place) (rules []PlacedRule, err error) {
	promoted, err := candidate.In(tx, candidate.Promoted)
	for _, c := range promoted {
		done, _ := c.Placed()
		if slices.ContainsFunc(done.Files, func(f candidate.File) bool { return dream.HasRule(place.Absolute(f.Path), c.Written()) }) {
			rules = append(rules, PlacedRule{c.Ref(), c.Text, done.Item})
		}
	}
	return rules, err
}
