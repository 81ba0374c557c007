package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/session"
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

type searchData struct {
	search.Request
	From     string // Since, as typed
	Fault    error  // in a filter
	Hits     []shownHit
	Sessions []history.Listed // to narrow it to
}

// Asked reports whether there is anything to search for.
func (d searchData) Asked() bool { return d.Query+d.From+d.Within != "" }

// More is the limit that may show more, or 0.
func (d searchData) More() int {
	if len(d.Hits) < d.Limit || d.Limit == hitLimit {
		return 0
	}
	return 2 * d.Limit
}

func find(r *http.Request, p *store.Project) (page, error) {
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	data := searchData{From: strings.TrimSpace(r.FormValue("since")), Request: search.Request{
		Query: strings.TrimSpace(r.FormValue("q")), Within: r.FormValue("session"), History: r.FormValue("history") != "", Limit: min(max(limit, hitsShown), hitLimit),
	}}
	shown := page{Template: "search", Title: strings.TrimSuffix("Search: "+prose.Line(data.Query, 40), ": "), Data: &data}
	if data.Since, data.Fault = dateAsked(data.From); data.Fault == nil {
		hits, err := search.WithPersonal(p, data.Request)
		if errors.Is(err, session.ErrUnknown) {
			data.Within, data.Fault = "", errors.New("that session is not there, or was erased; choose another")
		} else if err != nil {
			return shown, err
		}
		for _, hit := range hits {
			data.Hits = append(data.Hits, shownHit{hit, excerptOf(hit, data.Query)})
		}
	}
	if data.Fault != nil {
		shown.Status = http.StatusBadRequest
	}
	return shown, data.offerSessions(p)
}

// offerSessions lists those of the hits, and then the latest.
func (d *searchData) offerSessions(p *store.Project) error {
	latest, err := history.List(p, history.Filter{}, 0, hitsShown)
	offer := func(s history.Listed) {
		if s.ID != "" && !slices.ContainsFunc(d.Sessions, func(other history.Listed) bool { return other.ID == s.ID }) {
			d.Sessions = append(d.Sessions, s)
		}
	}
	for _, hit := range d.Hits {
		offer(history.Listed{ID: hit.Session, Title: hit.Title})
	}
	for _, s := range latest.Sessions {
		offer(s)
	}
	offer(history.Listed{ID: d.Within, Title: "The session that you chose"})
	return err
}

func excerptOf(hit search.Hit, query string) []prose.Stretch {
	if hit.Kind == search.Kind(facts.Page) || hit.Kind == search.Passage && strings.HasSuffix(hit.Source, ".md") {
		hit.Text = markdown.Plain(cmp.Or(wiki.Body(hit.Ref, hit.Text), hit.Text))
	}
	return search.Highlight(hit.Excerpt(query, 300), query)
}

// cameBy is the part of an address that names the hit which was followed. It has no stored words, since a browser keeps it.
func cameBy(r *http.Request) url.Values {
	if !r.Form.Has("hit") {
		return nil
	}
	return url.Values{"q": r.Form["q"], "hit": r.Form["hit"], "part": r.Form["part"]}
}

// hitFollowed gives the words of that hit, which found.js seeks in any view.
func hitFollowed(r *http.Request, p *store.Project) []prose.Stretch {
	if cameBy(r) == nil {
		return nil
	}
	part, _ := strconv.Atoi(r.FormValue("part"))
	hit, _ := search.Reread(p, r.FormValue("hit"), part) // only the marks are lost
	if hit.Text == "" && p.HasPersonal() {
		hit, _ = search.Reread(p.Personal(), r.FormValue("hit"), part)
	}
	if hit.Text == "" {
		return nil
	}
	return excerptOf(hit, r.FormValue("q"))
}
