// Package wiki is the long form of kept knowledge: Markdown pages with [[links]] and sources.
package wiki

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The limits of a page, in characters.
const (
	PageLimit  = 64_000
	titleLimit = 120
)

// indexSlug is taken by the page that lists the others.
const indexSlug = "index"

// CheckTitle refuses a title that cannot name a page.
func CheckTitle(title string) error {
	switch slug := facts.Slug(title); {
	case slug == "" || strings.ContainsAny(title, "\n[]|") || utf8.RuneCountInString(title) > titleLimit:
		return fmt.Errorf("a page's title is one line of at most %d characters, with a letter or digit and no brackets or bars", titleLimit)
	case slug == indexSlug:
		return errors.New("the title Index is taken by the list of pages; choose another")
	}
	return nil
}

// TitleFor makes a title from a text's heading, or its first words.
func TitleFor(s string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	if b := markdown.First(s); b.Kind == markdown.Heading {
		first = markdown.Plain(s[b.Start:b.End])
	}
	words := strings.Fields(strings.NewReplacer("[", "", "]", "", "|", " ").Replace(first))
	return strings.TrimRight(prose.Line(strings.Join(words[:min(len(words), 8)], " "), titleLimit), ".,;:")
}

// Merge joins two lists of sources without doubles.
func Merge(sources, more []facts.Source) []facts.Source {
	return append(slices.Clone(sources), slices.DeleteFunc(slices.Clone(more), func(s facts.Source) bool { return slices.Contains(sources, s) })...)
}

// Links returns the targets of a text's [[links]] and [[target|label]] links, outside code.
func Links(s string) (targets []string) {
	for _, link := range markdown.WikiLinks(s) {
		if facts.Slug(link.Target) != "" && !slices.Contains(targets, link.Target) {
			targets = append(targets, link.Target)
		}
	}
	return targets
}

// Pages is the current pages, by title.
type Pages []*facts.Item

// Load reads them all.
func Load(tx *record.Tx) (Pages, error) {
	pages, err := facts.InUse(tx, facts.Page)
	slices.SortStableFunc(pages, func(a, b *facts.Item) int { return cmp.Compare(facts.Slug(a.Title), facts.Slug(b.Title)) })
	return pages, err
}

// Titled finds a page by its title in any spelling, or returns nil.
func (pages Pages) Titled(title string) *facts.Item {
	if i := slices.IndexFunc(pages, func(p *facts.Item) bool { return facts.Slug(p.Title) == facts.Slug(title) }); i >= 0 {
		return pages[i]
	}
	return nil
}

func (pages Pages) find(name string) (*facts.Item, error) {
	if i := slices.IndexFunc(pages, func(p *facts.Item) bool { return p.ID == name }); i >= 0 {
		return pages[i], nil
	}
	if page := pages.Titled(name); page != nil {
		return page, nil
	}
	names := append(prose.Names(pages, func(p *facts.Item) string { return p.Title }), prose.Names(pages, func(p *facts.Item) string { return p.ID })...)
	return nil, fmt.Errorf("there is no page %q%s; `holdfast wiki list` shows them, and a draft becomes one only by review",
		name, prose.Suggest(name, names))
}

// Page is a page as the JSON output gives it.
type Page struct {
	facts.Listed
	Slug      string   `json:"slug"`
	Links     []string `json:"links"`
	Backlinks []string `json:"backlinks"`
}

// Described gives each page with its links both ways.
func (pages Pages) Described() []Page {
	described, from := make([]Page, len(pages)), map[string][]string{}
	for i, p := range pages {
		described[i] = Page{Listed: p.Listed(), Slug: facts.Slug(p.Title), Links: append([]string{}, Links(p.Text)...)}
		for _, target := range described[i].Links {
			if facts.Slug(target) != described[i].Slug {
				from[facts.Slug(target)] = append(from[facts.Slug(target)], p.Title)
			}
		}
	}
	for i := range described {
		described[i].Backlinks = append([]string{}, slices.Compact(from[described[i].Slug])...)
	}
	return described
}

// List gives every current page.
func List(p *store.Project) (described []Page, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		pages, err := Load(tx)
		described = pages.Described()
		return err
	})
	return described, err
}

// Show finds a page by title or id. The name "index" gives the list of pages.
func Show(p *store.Project, name string) (page Page, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		pages, err := Load(tx)
		if err != nil {
			return err
		}
		described := pages.Described()
		if facts.Slug(name) == indexSlug {
			page = index(described)
			return nil
		}
		found, err := pages.find(name)
		if err == nil {
			page = described[slices.Index(pages, found)]
		}
		return err
	})
	return page, err
}

func index(pages []Page) Page {
	page := Page{Slug: indexSlug, Links: []string{}, Backlinks: []string{}}
	page.Form, page.Status, page.Title, page.Sources = facts.Page, facts.Current, "Index", []facts.Source{}
	for _, p := range pages {
		page.Text += "- [[" + p.Slug + "|" + p.Title + "]]" + record.FromTeammate(p.Teammate) + "\n"
		page.Links = append(page.Links, p.Slug)
	}
	return page
}

// Markdown is the page with its title and sources.
func (p Page) Markdown() string {
	page := strings.TrimSpace(p.Text) + "\n"
	if markdown.First(page).Level != 1 {
		page = "# " + p.Title + "\n\n" + page
	}
	if p.Teammate != "" {
		page += "\nFrom the " + p.Author.Named(p.Teammate) + ".\n"
	}
	if len(p.Sources) > 0 {
		page += "\n## Sources\n\n"
	}
	for _, s := range p.Sources {
		page += "- " + prose.Line(s.Label, 300)
		if s.ID != "" {
			page += " (" + s.ID + ")"
		}
		page += "\n"
	}
	return page
}
