package web

import (
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/store"
)

func wikiPath(title string) string { return "/wiki/" + url.PathEscape(facts.Slug(title)) }

func listKnowledge(_ *http.Request, p *store.Project) (page, error) {
	pages, pagesErr := wiki.List(p)
	kept, factsErr := statement.Facts(p, facts.Fact, false)
	canon, canonErr := facts.List(p.Record, facts.Canon, false)
	return page{Template: "knowledge", Title: "Wiki", Data: struct {
		Pages []wiki.Page
		Facts []facts.Listed
	}{pages, slices.Concat(canon, kept)}}, errors.Join(pagesErr, factsErr, canonErr)
}

func (s *Server) showArticle(r *http.Request, p *store.Project) (page, error) {
	a, err := wiki.Read(p, r.PathValue("name"))
	if err != nil {
		return orItsEvents(p, r.PathValue("name"), err)
	}
	shown := a.Listed
	if asked := r.FormValue("revision"); asked != "" {
		i := slices.IndexFunc(a.Revisions, func(l facts.Listed) bool { return strconv.Itoa(l.Revision) == asked })
		if i < 0 {
			return page{}, notFound{fmt.Errorf("the page %q has no version %q; its latest is %d", a.Title, asked, a.Revision)}
		}
		shown = a.Revisions[i]
	}
	paths := map[string]string{facts.Slug("Index"): s.root + "/wiki"}
	for _, other := range a.Others {
		paths[facts.Slug(other.Title)] = s.root + wikiPath(other.Title)
	}
	body := markdown.HTML(wiki.Body(shown.Title, shown.Text), markdown.Site{
		Page: func(title string) string { return paths[facts.Slug(title)] },
		File: func(file string) string {
			if len(shown.Sources) > 0 && !path.IsAbs(file) { // it was written to lead from the page's source
				file = path.Join(path.Dir(shown.Sources[0].Label), file)
			}
			return s.root + "/file?path=" + url.QueryEscape(strings.TrimPrefix(path.Clean(file), "/"))
		},
	})
	return page{Template: "article", Title: a.Title, Data: struct {
		wiki.Article
		Shown facts.Listed
		Body  template.HTML // the renderer escapes all stored text
	}{a, shown, template.HTML(body)}}, nil
}

// followFile leads a page's relative link to what the record has of the file. It never reads the worktree.
func followFile(r *http.Request, p *store.Project) (page, error) {
	file := r.FormValue("path")
	switch title, source, err := wiki.ForFile(p, file); {
	case err != nil:
		return page{}, err
	case title != "":
		return page{Redirect: wikiPath(title)}, nil
	case source != "":
		return page{Redirect: "/sources/" + url.PathEscape(source)}, nil
	}
	return page{}, notFound{fmt.Errorf("the link leads to the file %q, which is not on the record; `holdfast ingest PATH` takes in a document", prose.Line(file, 200))}
}

func showSource(r *http.Request, p *store.Project) (page, error) {
	excerpt, err := evidence.Around(p, r.PathValue("id"), timeAsked(r))
	if err != nil {
		return orItsEvents(p, r.PathValue("id"), err)
	}
	return page{Template: "source", Title: excerpt.Path, Data: excerpt}, nil
}
