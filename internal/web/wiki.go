package web

import (
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/holdfast/holdfast/internal/kept"
	"github.com/holdfast/holdfast/internal/markdown"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/source"
	"github.com/holdfast/holdfast/internal/wiki"
)

func wikiPath(title string) string { return "/wiki/" + url.PathEscape(kept.Slug(title)) }

func listKnowledge(_ *http.Request, p *project.Project) (page, error) {
	pages, pagesErr := wiki.List(p)
	facts, factsErr := kept.List(p.Record, kept.Fact, false)
	canon, canonErr := kept.List(p.Record, kept.Canon, false)
	return page{Template: "knowledge", Title: "Wiki", Data: struct {
		Pages []wiki.Page
		Facts []kept.Listed
	}{pages, slices.Concat(canon, facts)}}, errors.Join(pagesErr, factsErr, canonErr)
}

func showArticle(r *http.Request, p *project.Project) (page, error) {
	a, err := wiki.Read(p, r.PathValue("name"))
	if err != nil {
		return orItsEvents(p, r.PathValue("name"), err)
	}
	shown := a.Listed
	if asked := r.FormValue("revision"); asked != "" {
		i := slices.IndexFunc(a.Revisions, func(l kept.Listed) bool { return strconv.Itoa(l.Revision) == asked })
		if i < 0 {
			return page{}, notFound{fmt.Errorf("the page %q has no version %q; its latest is %d", a.Title, asked, a.Revision)}
		}
		shown = a.Revisions[i]
	}
	paths := map[string]string{kept.Slug("Index"): "/wiki"}
	for _, other := range a.Others {
		paths[kept.Slug(other.Title)] = wikiPath(other.Title)
	}
	body := markdown.HTML(wiki.Body(shown.Title, shown.Text), func(target string) string { return paths[kept.Slug(target)] })
	return page{Template: "article", Title: a.Title, Data: struct {
		wiki.Article
		Shown kept.Listed
		Body  template.HTML // the renderer escapes all stored text
	}{a, shown, template.HTML(body)}}, nil
}

func showSource(r *http.Request, p *project.Project) (page, error) {
	excerpt, err := source.Around(p, r.PathValue("id"), timeAsked(r))
	if err != nil {
		return orItsEvents(p, r.PathValue("id"), err)
	}
	return page{Template: "source", Title: excerpt.Path, Data: excerpt}, nil
}
