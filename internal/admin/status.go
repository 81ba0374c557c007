package admin

import (
	"github.com/holdfast/holdfast/internal/admin/team"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Status is a project at a glance.
type Status struct {
	Project       string          `json:"project"`
	Store         string          `json:"store"`
	Moving        bool            `json:"moving,omitempty"` // the store has yet to leave the git dir
	News          string          `json:"news,omitempty"`
	Enabled       bool            `json:"enabled"`
	Events        int64           `json:"events"`
	Head          record.Hash     `json:"head"`
	Entries       int             `json:"project_entries"`
	Unreviewed    int             `json:"unreviewed_entries"`
	Personal      int             `json:"personal_rules"`
	PersonalFault string          `json:"personal_fault,omitempty"`
	Spooled       int             `json:"spooled"`
	Sessions      []SessionStatus `json:"sessions"` // the latest in this worktree

	Sync      *team.Standing `json:"sync,omitempty"`
	Conflicts int            `json:"conflicts"`

	Readiness
	Next string `json:"next"` // the command to run
	Why  string `json:"-"`
}

// SessionStatus is one session at a glance.
type SessionStatus struct {
	ID          string `json:"id"`
	Host        string `json:"host"`
	Turns       int    `json:"turns"`
	Entries     int    `json:"entries"`
	Compactions int    `json:"compactions"`
	Active      string `json:"active"`
	Ended       bool   `json:"ended"`

	Model  string `json:"model,omitempty"`
	Tokens int    `json:"tokens,omitempty"`      // in use at the last reading
	Limit  int    `json:"token_limit,omitempty"` // at which the host compacts, if known
}

const statusSessions = 5

// StatusOf reads a project's status.
func StatusOf(p *store.Project) (Status, error) {
	status := Status{
		Project: p.Root, Store: p.Store, Moving: p.Leaving(), News: p.News(), Enabled: p.Settings.Enabled,
		Spooled: len(store.Spooled(p.Place)), Sessions: []SessionStatus{},
	}
	err := p.Record.Read(func(tx *record.Tx) error {
		head, err := tx.Head()
		if err != nil {
			return err
		}
		entries, err := memory.InForce(tx, nil)
		if err != nil {
			return err
		}
		status.Events, status.Head, status.Entries = head.Events, head.Hash, len(entries)
		for _, e := range entries {
			if e.Unreviewed() {
				status.Unreviewed++
			}
		}
		rules, fault := memory.Personal(tx)
		if status.Personal = len(rules); fault != nil {
			status.PersonalFault = fault.Error()
		}
		if status.Readiness, err = readinessOf(tx); err != nil {
			return err
		}
		if status.Sync, err = team.StandingOf(tx, p); err != nil {
			return err
		}
		conflicts, err := review.Conflicts(tx)
		status.Conflicts = len(conflicts)
		if err != nil {
			return err
		}
		if status.Next, status.Why, err = status.next(tx); err != nil {
			return err
		}
		return status.addSessions(tx, p.Worktree)
	})
	if behind, fault := search.Behind(p); fault != nil {
		status.IndexFault = fault.Error()
	} else {
		status.Behind = behind
	}
	return status, err
}

func (status *Status) addSessions(tx *record.Tx, worktree string) error {
	sessions, err := session.Newest(tx, worktree, statusSessions)
	if err != nil {
		return err
	}
	for _, s := range sessions {
		entries, err := memory.View.Count(tx, s.Subject)
		if err != nil {
			return err
		}
		status.Sessions = append(status.Sessions, SessionStatus{
			ID: s.ID, Host: s.Host, Turns: s.Turn(), Entries: entries,
			Compactions: s.Compactions, Active: s.Active.RFC3339(), Ended: s.Ended,
			Model: s.Context.Last.Model, Tokens: s.Context.Last.Tokens, Limit: s.Context.Last.Limit,
		})
	}
	return nil
}
