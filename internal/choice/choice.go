// Package choice lists the names on the record that a shell can complete.
package choice

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/candidate"
	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/history"
	"github.com/holdfast/holdfast/internal/kept"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/review"
	"github.com/holdfast/holdfast/internal/rival"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/source"
	"github.com/holdfast/holdfast/internal/text"
	"github.com/holdfast/holdfast/internal/wiki"
	"github.com/holdfast/holdfast/internal/work"
)

// Choice is a name that a person may type, and what it stands for.
type Choice struct{ Name, About string }

// Lister lists the names of one kind.
type Lister func(*project.Project) ([]Choice, error)

func choices[T any](items []T, err error, choice func(T) Choice) ([]Choice, error) {
	all := make([]Choice, len(items))
	for i, item := range items {
		all[i] = choice(item)
	}
	return all, err
}

// Entries lists the entries in force in a session, by default the worktree's latest.
// An entry whose key does not pass as typable goes by its id.
func Entries(sessionID string, typable func(string) bool) Lister {
	return func(p *project.Project) ([]Choice, error) {
		var entries []*memory.Entry
		err := p.Record.Read(func(tx *record.Tx) error {
			s, err := session.Choose(tx, p.Worktree, sessionID)
			if err == nil {
				entries, err = memory.InForce(tx, s)
			}
			return err
		})
		return choices(entries, err, func(e *memory.Entry) Choice {
			if typable(e.Key) {
				return Choice{e.Key, e.Value}
			}
			return Choice{e.ID, "[" + e.Key + "] " + e.Value}
		})
	}
}

// Sessions lists the latest sessions.
func Sessions(p *project.Project) ([]Choice, error) {
	list, err := history.List(p, 0, 50)
	return choices(list.Sessions, err, func(s history.Listed) Choice {
		return Choice{s.ID, strings.TrimSpace(s.Host + " " + text.Minute(s.Active))}
	})
}

// Candidates lists the candidates in some states, each at its current version.
func Candidates(states ...candidate.State) Lister {
	return func(p *project.Project) ([]Choice, error) {
		queue, err := review.List(p, 200, states...)
		return choices(queue.Candidates, err, func(c candidate.Listed) Choice { return Choice{c.Ref(), cmp.Or(c.Title, c.Text)} })
	}
}

// Packets lists this worktree's packets.
func Packets(p *project.Project) ([]Choice, error) {
	packets, err := work.List(p)
	return choices(packets, err, func(l work.Listed) Choice { return Choice{l.ID, l.Objective} })
}

// Guards lists the guards that are set.
func Guards(p *project.Project) ([]Choice, error) {
	guards, err := guard.List(p)
	return choices(guards, err, func(g *guard.Guard) Choice { return Choice{g.ID, g.Command + g.Path + ": " + g.Reason} })
}

// Pages lists the wiki's pages.
func Pages(p *project.Project) ([]Choice, error) {
	pages, err := wiki.List(p)
	return choices(pages, err, func(page wiki.Page) Choice { return Choice{kept.Slug(page.Title), page.Title} })
}

// Sources lists the latest version of each source.
func Sources(p *project.Project) ([]Choice, error) {
	sources, err := source.List(p, false)
	return choices(sources, err, func(s source.Listed) Choice { return Choice{s.ID, s.Path} })
}

func keptChoices(list func(*record.Tx) ([]*kept.Item, error), choice func(*kept.Item) Choice) Lister {
	return func(p *project.Project) ([]Choice, error) {
		var items []*kept.Item
		err := p.Record.Read(func(tx *record.Tx) (err error) {
			items, err = list(tx)
			return err
		})
		return choices(slices.DeleteFunc(items, func(it *kept.Item) bool { return it.Text == "" }), err, choice)
	}
}

func byID(it *kept.Item) Choice { return Choice{it.ID, cmp.Or(it.Title, it.Statement())} }

// Kept lists the facts or pages that are in use.
func Kept(forms ...kept.Form) Lister {
	return keptChoices(func(tx *record.Tx) ([]*kept.Item, error) { return kept.Of(tx, forms...) }, byID)
}

// Removed lists the facts and pages that can be restored.
func Removed() Lister { return keptChoices(kept.Gone, byID) }

// Canon lists the keys that are set for a target.
func Canon(target string) Lister {
	return keptChoices(func(tx *record.Tx) ([]*kept.Item, error) {
		items, err := kept.Of(tx, kept.Canon)
		return slices.DeleteFunc(items, func(it *kept.Item) bool { return it.Target != target }), err
	}, func(it *kept.Item) Choice { return Choice{it.Key, it.Text} })
}

// Conflicts lists the values of the open conflicts.
func Conflicts(p *project.Project) ([]Choice, error) {
	queue, err := review.List(p, 1)
	var values []rival.Offer
	for _, c := range queue.Conflicts {
		values = append(values, c.Values...)
	}
	return choices(values, err, func(v rival.Offer) Choice { return Choice{v.Event, v.Text} })
}
