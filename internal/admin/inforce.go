package admin

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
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
	Title   string
	Entries []*memory.Entry
	Live    bool // if not, it is the latest, which the next can go on from
}

// PlacedRule is a rule that was promoted to instruction files.
type PlacedRule struct {
	Ref, Text, Files string
	Behind           bool // the files still have words that were since changed
	Ended            bool // or taken back
}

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
		all.Facts, err = facts.InUse(tx, facts.Canon, facts.Fact)
		return err
	})
	if err == nil {
		all.Rules, err = PlacedRules(p)
	}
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
		if live[i].Title, err = brief.Title(tx, live[i].Session); err != nil {
			return nil, err
		}
		if live[i].Entries, err = memory.Own(tx, live[i].Session); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(live, func(a, b LiveSession) int { return cmp.Compare(b.Active, a.Active) })
	return live, nil
}

// FileNames lists instruction files for a person. Those of the personal store are named from the home folder.
func FileNames(p *store.Project, files []string) string {
	return strings.Join(prose.Names(files, func(file string) string {
		if p.IsPersonal() && !filepath.IsAbs(file) {
			return "~/" + file
		}
		return file
	}), ", ")
}

// PlacedRules lists the project's and then the person's. It leaves out a rule that is in none of its files any more.
func PlacedRules(p *store.Project) (rules []PlacedRule, err error) {
	read := func(p *store.Project) error {
		return p.Record.Read(func(tx *record.Tx) error {
			all, err := candidate.In(tx, candidate.Promoted, candidate.Rejected, candidate.Withdrawn)
			for _, c := range all {
				done, _ := c.Placed()
				if slices.ContainsFunc(done.Files, func(f candidate.File) bool { return dream.HasRule(p.Absolute(f.Path), c.Written()) }) {
					rules = append(rules, PlacedRule{c.Ref(), c.Written(), FileNames(p, strings.Split(done.Item, ", ")), c.FilesBehind(), c.Ended()})
				}
			}
			return err
		})
	}
	if err = read(p); err == nil && p.HasPersonal() {
		_ = read(p.Personal()) // the status tells of a fault
	}
	return rules, err
}
