package admin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Choice is a name that a person may type, and what it stands for.
type Choice struct{ Name, About string }

// Lister lists the names of one kind.
type Lister func(*store.Project) ([]Choice, error)

func choices[T any](items []T, err error, choice func(T) Choice) ([]Choice, error) {
	all := make([]Choice, len(items))
	for i, item := range items {
		all[i] = choice(item)
	}
	return all, err
}

// EntryChoices lists the entries in force in a session, by default the worktree's latest.
// An entry whose key does not pass as typable goes by its id.
func EntryChoices(sessionID string, typable func(string) bool) Lister {
	return func(p *store.Project) ([]Choice, error) {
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

// SessionChoices lists the latest sessions.
func SessionChoices(p *store.Project) ([]Choice, error) {
	list, err := history.List(p, history.Filter{}, 0, 50)
	return choices(list.Sessions, err, func(s history.Listed) Choice {
		return Choice{s.ID, strings.TrimSpace(s.Host + " " + prose.Minute(s.Active))}
	})
}

// CandidateChoices lists the candidates in some states, each at its current version.
func CandidateChoices(states ...candidate.State) Lister {
	return func(p *store.Project) ([]Choice, error) {
		queue, err := review.List(p, 200, states...)
		return choices(queue.Candidates, err, func(c candidate.Listed) Choice { return Choice{c.Ref(), cmp.Or(c.Title, c.Text)} })
	}
}

// PacketChoices lists this worktree's packets.
func PacketChoices(p *store.Project) ([]Choice, error) {
	packets, err := work.List(p)
	return choices(packets, err, func(l work.Listed) Choice { return Choice{l.ID, l.Objective} })
}

// GuardChoices lists the guards that are set.
func GuardChoices(p *store.Project) ([]Choice, error) {
	guards, err := guard.List(p)
	return choices(guards, err, func(g *guard.Guard) Choice { return Choice{g.ID, g.Command + g.Path + ": " + g.Reason} })
}

// PageChoices lists the wiki's pages.
func PageChoices(p *store.Project) ([]Choice, error) {
	pages, err := wiki.List(p)
	return choices(pages, err, func(page wiki.Page) Choice { return Choice{facts.Slug(page.Title), page.Title} })
}

// SourceChoices lists the latest version of each source.
func SourceChoices(p *store.Project) ([]Choice, error) {
	sources, err := evidence.List(p, false)
	return choices(sources, err, func(s evidence.Listed) Choice { return Choice{s.ID, s.Path} })
}

func itemChoices(list func(*record.Tx) ([]*facts.Item, error), choice func(*facts.Item) Choice) Lister {
	return func(p *store.Project) ([]Choice, error) {
		var items []*facts.Item
		err := p.Record.Read(func(tx *record.Tx) (err error) {
			items, err = list(tx)
			return err
		})
		return choices(slices.DeleteFunc(items, func(it *facts.Item) bool { return it.Text == "" }), err, choice)
	}
}

func byID(it *facts.Item) Choice { return Choice{it.ID, cmp.Or(it.Title, it.Statement())} }

// FactChoices lists the facts or pages that are in use.
func FactChoices(forms ...facts.Form) Lister {
	return itemChoices(func(tx *record.Tx) ([]*facts.Item, error) { return facts.Of(tx, forms...) }, byID)
}

// RemovedChoices lists the facts and pages that can be restored.
func RemovedChoices() Lister { return itemChoices(facts.Gone, byID) }

// CanonChoices lists the keys that are set for a target.
func CanonChoices(target string) Lister {
	return itemChoices(func(tx *record.Tx) ([]*facts.Item, error) {
		items, err := facts.Of(tx, facts.Canon)
		return slices.DeleteFunc(items, func(it *facts.Item) bool { return it.Target != target }), err
	}, func(it *facts.Item) Choice { return Choice{it.Key, it.Text} })
}

// ConflictChoices lists the values of the open conflicts.
func ConflictChoices(p *store.Project) ([]Choice, error) {
	queue, err := review.List(p, 1)
	var values []store.Offer
	for _, c := range queue.Conflicts {
		values = append(values, c.Values...)
	}
	return choices(values, err, func(v store.Offer) Choice { return Choice{v.Event, v.Text} })
}
