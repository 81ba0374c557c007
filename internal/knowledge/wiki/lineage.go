package wiki

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Article is a page with where it came from.
type Article struct {
	Page
	Revisions []facts.Listed       // newest first; an erased one has only its number and status
	Candidate *candidate.Candidate // that was last promoted to it, or nil
	Findings  []Finding
	Others    Pages // all that a link can lead to
}

// Read finds a page by title or id, with its lineage.
func Read(p *store.Project, name string) (a Article, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		if a.Others, err = Load(tx); err != nil {
			return err
		}
		page, err := a.Others.find(name)
		if err != nil {
			return err
		}
		a.Page = a.Others.Described()[slices.Index(a.Others, page)]
		if a.Revisions, err = revisions(tx, page); err != nil {
			return err
		}
		id, _, _ := strings.Cut(page.Candidate, "@")
		if a.Candidate, err = candidate.View.Get(tx, id); err != nil {
			return err
		}
		findings, err := Lint(tx, p.Place)
		a.Findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.ID != page.ID })
		return err
	})
	return a, err
}

func revisions(tx *record.Tx, page *facts.Item) ([]facts.Listed, error) {
	earlier, err := page.Earlier(tx)
	all := make([]facts.Listed, page.Revision)
	for i := range all {
		all[i] = facts.Listed{Revision: page.Revision - i, Status: facts.Erased}
	}
	for _, it := range append(earlier, page) {
		all[page.Revision-it.Revision] = it.Listed()
	}
	return all, err
}

// Body is a page's text without a first heading that only repeats its title.
func Body(title, markdown string) string {
	first, rest, _ := strings.Cut(strings.TrimSpace(markdown), "\n")
	if heading, _ := prose.Heading(first); facts.Slug(heading) == facts.Slug(title) {
		return strings.TrimLeft(rest, "\n")
	}
	return markdown
}
