package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/store"
)

// manyShown is how much of a pile is on a page for ticking.
const manyShown = 50

type manyData struct {
	Tabs   []pileTab
	Pile   review.Pile
	Shown  []candidate.Listed
	Ticked []string
	Pager  pager
}

// IsTicked keeps the ticks of a form that was refused.
func (d manyData) IsTicked(ref string) bool { return slices.Contains(d.Ticked, ref) }

func manyPage(r *http.Request, p *store.Project) (page, error) { return manyWith(r, p, nil) }

func manyWith(r *http.Request, p *store.Project, problem error) (page, error) {
	piles, _, err := review.ReadPiles(p)
	if err != nil {
		return page{}, err
	}
	data := manyData{Tabs: tabsOf(piles), Pile: review.Pile(cmp.Or(r.FormValue("pile"), string(review.Unread))), Ticked: r.Form["ref"]}
	var groups []candidate.Group
	groups, data.Pager = paged(r, piles[data.Pile], manyShown)
	data.Pager.Query = url.Values{"pile": {string(data.Pile)}}
	data.Shown, err = review.ListGroups(p, groups)
	return page{Template: "many", Title: "Review", Data: data, Problem: problem}, err
}

func decideMany(r *http.Request, p *store.Project) (page, error) {
	decision, ticked := candidate.State(r.PostFormValue("decision")), r.PostForm["ref"]
	if len(ticked) == 0 || !slices.Contains([]candidate.State{candidate.Accepted, candidate.Rejected, candidate.Deferred}, decision) {
		return manyWith(r, p, errors.New("tick some rules first, and then accept, reject or defer them"))
	}
	d, err := review.Decide(p, ticked, decision, review.Verdict{})
	if errors.Is(err, review.ErrUnacknowledged) {
		err = errors.New("a ticked text has a warning; untick it, and open it to accept it by itself")
	}
	if err != nil {
		return manyWith(r, p, err)
	}
	next := "/review/many?" + url.Values{"pile": {r.FormValue("pile")}, "page": {r.FormValue("page")}}.Encode()
	if decision == candidate.Accepted && len(ticked) == 1 {
		next = reviewPath(ticked[0], nil)
	} else if decision == candidate.Accepted {
		next = "/review/many?" + url.Values{"pile": {string(review.Unfinished)}, "ref": ticked}.Encode()
	}
	return page{Redirect: next, Notice: decided(decision, d.Listed)}, nil
}
