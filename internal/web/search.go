package web

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/store"
)

// How many hits a search shows at first, and at most.
const (
	hitsShown = 20
	hitLimit  = 320
)

type shownHit struct {
	search.Hit
	Stretches []prose.Stretch
}

func find(r *http.Request, p *store.Project) (page, error) {
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	var data struct {
		search.Request
		Hits []shownHit
		More int // the limit that may show more
	}
	data.Query, data.History = strings.TrimSpace(r.FormValue("q")), r.FormValue("history") != ""
	data.Limit = min(max(limit, hitsShown), hitLimit)
	hits, err := search.WithPersonal(p, data.Request)
	for _, hit := range hits {
		if hit.Kind == search.Kind(facts.Page) || hit.Kind == search.Passage && strings.HasSuffix(hit.Source, ".md") {
			hit.Text = markdown.Plain(cmp.Or(wiki.Body(hit.Ref, hit.Text), hit.Text))
		}
		data.Hits = append(data.Hits, shownHit{hit, search.Highlight(hit.Excerpt(data.Query, 300), data.Query)})
	}
	if len(hits) == data.Limit && data.Limit < hitLimit {
		data.More = 2 * data.Limit
	}
	return page{Template: "search", Title: strings.TrimSuffix("Search: "+prose.Line(data.Query, 40), ": "), Data: data}, err
}
