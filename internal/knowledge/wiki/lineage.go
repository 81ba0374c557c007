package wiki

import (
	"path"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose/markdown"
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
func Body(title, content string) string {
	if b := markdown.First(content); b.Kind == markdown.Heading && facts.Slug(markdown.Plain(content[b.Start:b.End])) == facts.Slug(title) {
		return strings.TrimLeft(content[b.End:], "\n")
	}
	return content
}

// ForFile finds where a link to a file of the worktree leads: to the page that was drafted
// from it, its source, or a page of its name. It gives a page's title or a source's id.
func ForFile(p *store.Project, file string) (title, source string, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		pages, err := Load(tx)
		if err != nil {
			return err
		}
		for _, page := range pages {
			if slices.ContainsFunc(page.Sources, func(s facts.Source) bool { return s.Label == file }) {
				title = page.Title
				return nil
			}
		}
		versions, err := evidence.View.In(tx, file, 1)
		if len(versions) > 0 {
			source = versions[0].ID
		} else if page := pages.Titled(strings.TrimSuffix(path.Base(file), ".md")); page != nil {
			title = page.Title
		}
		return err
	})
	return title, source, err
}
