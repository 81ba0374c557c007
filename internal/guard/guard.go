// Package guard stops tool calls, since a rule that is loaded can still be
// ignored. A guard always stops or asks; a reminder stops a call once. A person can allow one call past either.
//
// Start at [Sheet].
package guard

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The kinds of event whose subject is a guard. Both are a person's, on the shared chain.
const (
	KindAdd    record.Kind = "guard.add"
	KindRemove record.Kind = "guard.remove"
)

// Content is the body of [KindAdd].
type Content struct {
	forbid.Rule
	Reason string `json:"reason"` // the rule in words, which a stopped call quotes
	By     string `json:"by"`
}

// Guard is the state of one guard, and its form in the JSON output.
type Guard struct {
	ID string `json:"id"`
	Content
	Removed bool `json:"removed,omitempty"`

	Time     record.Time `json:"time"`
	Event    string      `json:"event"`
	Teammate string      `json:"teammate,omitempty"`
}

func (g *Guard) attribute(tx *record.Tx) (err error) {
	g.Teammate, err = tx.Attribute(g.Event, new(record.User))
	return err
}

func (g *Guard) watches(rule forbid.Rule) bool {
	rule.Ask = g.Ask
	return g.Rule == rule
}

// Enforces reports whether the guard is this rule, or denies what the rule would ask about.
func (g *Guard) Enforces(rule forbid.Rule) bool { return g.watches(rule) && (rule.Ask || !g.Ask) }

const activeScope = "active"

// View keeps the guards that are set.
var View = &record.View[Guard]{
	Name: "guard", Version: 1, Kinds: []record.Kind{KindAdd, KindRemove},
	Fold: func(g *Guard, e record.Event) error {
		g.ID, g.Time, g.Removed = e.Subject, e.Time, e.Kind == KindRemove || e.Body == nil
		if e.Kind == KindAdd {
			g.Event, g.Content = e.ID(), Content{}
			return e.Decode(&g.Content)
		}
		return nil
	},
	Place: func(g *Guard) record.Place {
		if g.Removed {
			return record.Place{}
		}
		return record.Place{Scope: activeScope, Rank: int64(g.Time)}
	},
}

// Active lists the guards that are set, oldest first.
func Active(tx *record.Tx) ([]*Guard, error) {
	guards, err := View.In(tx, activeScope, record.All)
	slices.Reverse(guards)
	return guards, err
}

// Attributed is [Active] with the teammates' names.
func Attributed(tx *record.Tx) ([]*Guard, error) {
	guards, err := Active(tx)
	for i := 0; i < len(guards) && err == nil; i++ {
		err = guards[i].attribute(tx)
	}
	return guards, err
}

// List is [Attributed] on a snapshot of its own.
func List(p *store.Project) (guards []*Guard, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		guards, err = Attributed(tx)
		return err
	})
	return append([]*Guard{}, guards...), err
}

// reasonLimit, in bytes, leaves a denial room in any host.
const reasonLimit = 2000

// patternLimit, in bytes, bounds what each tool call pays for a guard.
const patternLimit = 1000

// Add sets a guard. The same rule again only changes its reason, and whether it asks.
func Add(p *store.Project, rule forbid.Rule, reason string) (g *Guard, err error) {
	// Within the project a path is relative, so that it holds in every worktree.
	rule.Command, rule.Path = strings.TrimSpace(rule.Command), strings.TrimPrefix(strings.TrimSpace(rule.Path), p.Root+"/")
	switch {
	case len(reason) > reasonLimit:
		return nil, fmt.Errorf("the reason has %d bytes and the limit is %d; shorten it", len(reason), reasonLimit)
	case len(rule.Command)+len(rule.Path) > patternLimit:
		return nil, fmt.Errorf("the pattern is over the limit of %d bytes; shorten it", patternLimit)
	case mask.Text(rule.Command) != rule.Command:
		return nil, errors.New("the pattern holds what looks like a secret, which is never stored; put * in its place")
	}
	if err := rule.Check(); err != nil {
		return nil, err
	}
	content := Content{rule, reason, p.Person("")}
	err = p.Record.Write(record.Durable, func(tx *record.Tx) error {
		guards, err := Active(tx)
		if err != nil {
			return err
		}
		id := record.NewSubject('g')
		if i := slices.IndexFunc(guards, func(g *Guard) bool { return g.watches(rule) }); i >= 0 {
			if g, id = guards[i], guards[i].ID; g.Reason == reason && g.Ask == rule.Ask {
				return nil
			}
		}
		g, err = change(tx, id, KindAdd, content)
		return err
	})
	return g, err
}

// Remove takes a guard away, by its id or the start of it.
func Remove(p *store.Project, id string) (g *Guard, err error) {
	find := func(tx *record.Tx) error {
		if g, err = View.ByPrefix(tx, id); err == nil && (g == nil || g.Removed) {
			err = fmt.Errorf("no guard %q is set%s; `holdfast guard list` shows them", id, View.Suggest(tx, id, func(g *Guard) string { return g.ID }))
		}
		return err
	}
	if err := p.Record.Read(find); err != nil {
		return nil, err
	}
	err = p.Record.Write(record.Durable, func(tx *record.Tx) error {
		if err = find(tx); err == nil {
			g, err = change(tx, g.ID, KindRemove, struct{}{})
		}
		return err
	})
	return g, err
}

func change(tx *record.Tx, id string, kind record.Kind, body any) (*Guard, error) {
	if _, err := tx.Append(record.Draft{Chain: record.Shared, Kind: kind, Author: record.User, Subject: id, Body: body}); err != nil {
		return nil, err
	}
	return View.Get(tx, id)
}
