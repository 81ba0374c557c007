package web

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/store"
)

// queueShown is how much of a pile stands beside the rule that is open.
const queueShown = 40

// pileTab leads to one pile.
type pileTab struct {
	Pile        review.Pile
	Name, First string
	Count       int
}

func tabsOf(piles review.Piles) []pileTab {
	tabs := []pileTab{{Pile: review.Unread, Name: "New"}, {Pile: review.Unfinished, Name: "To finish"}, {Pile: review.PutOff, Name: "Deferred"}}
	for i, tab := range tabs {
		tabs[i].First, tabs[i].Count = piles.At(tab.Pile, 0), len(piles[tab.Pile])
	}
	return tabs
}

type reviewData struct {
	Tabs      []pileTab
	Conflicts []store.Conflict
	Recurring []admin.Recurring

	Open           *review.Detail // nil at a conflict, or when nothing is new
	Pile           review.Pile
	Number, Total  int // of the open one in its pile, from 1
	Near           []candidate.Listed
	Previous, Next string

	Reason    string // as typed
	Rewording bool
	Draft     string
}

// Undecided reports whether the open rule is still to be accepted, rejected or deferred.
func (d reviewData) Undecided() bool {
	return d.Open.State == candidate.Pending || d.Open.State == candidate.Deferred
}

// reviewPath is the address of a rule in review. With a request, it keeps that one's place in the queue:
// accepting moves a rule to another pile, and the person goes on in the pile that they were in.
func reviewPath(ref string, r *http.Request) string {
	path := strings.TrimSuffix("/review/"+url.PathEscape(ref), "/")
	if r != nil && r.Form.Has("next") {
		path += "?next=" + url.QueryEscape(r.FormValue("next"))
	}
	return path
}

// readReview opens the present version of the rule in the address. With none it opens a conflict, or else the first that is new.
func readReview(r *http.Request, p *store.Project) (data reviewData, err error) {
	piles, conflicts, err := review.ReadPiles(p)
	if err != nil {
		return data, err
	}
	data.Tabs, data.Conflicts, data.Pile, data.Next = tabsOf(piles), conflicts, review.Unread, piles.At(review.Unread, 0)
	ref := r.PathValue("ref")
	if ref == "" { // once, and not at each step
		data.Recurring, _ = admin.RecurringIn(p) // only an offer is lost
		if ref = data.Next; ref == "" || len(conflicts) > 0 {
			return data, nil
		}
	}
	c, err := review.Current(p, ref)
	if err != nil {
		return data, notFound{err}
	}
	open, err := review.Show(p, c.Ref())
	pile, at := piles.Find(c.ID)
	data.Open, data.Reason, data.Pile, data.Number, data.Total = &open, r.PostFormValue("reason"), pile, at+1, len(piles[pile])
	data.Previous, data.Next = piles.At(pile, at-1), piles.At(pile, at+1)
	if r.Form.Has("next") {
		data.Next = r.FormValue("next")
		if data.Next != "" && pile == review.Unfinished {
			id, _, _ := strings.Cut(data.Next, "@")
			pile, at = piles.Find(id)
			data.Pile, data.Previous, data.Number = pile, "", 0
		}
	}
	near := piles[pile][max(at-queueShown/4, 0):]
	for _, g := range near[:min(len(near), queueShown)] {
		data.Near = append(data.Near, g.Listed())
	}
	return data, err
}

func reviewPage(r *http.Request, p *store.Project) (page, error) { return reviewWith(r, p, nil) }

func reviewWith(r *http.Request, p *store.Project, problem error) (page, error) {
	data, err := readReview(r, p)
	if errors.Is(problem, review.ErrUnacknowledged) {
		problem = errors.New("this text has warnings; read it with care, and if it is what you want, tick the box and accept it again")
	}
	return page{Template: "review", Title: "Review", Data: data, Problem: problem}, err
}

// draft renders a page that is not in the wiki yet, with its hidden characters spelled out.
func (s *Server) draft(title, text string) template.HTML {
	return template.HTML(markdown.HTML(candidate.Reveal(wiki.Body(title, text)), markdown.Site{ // the renderer escapes all stored text
		Page: func(title string) string { return s.root + "/search?q=" + url.QueryEscape(title) },
		File: func(file string) string { return s.root + "/search?q=" + url.QueryEscape(file) },
	}))
}

func verdictOf(r *http.Request) review.Verdict {
	return review.Verdict{Reason: strings.TrimSpace(r.PostFormValue("reason")), Acknowledge: r.PostForm.Has("acknowledge")}
}

// quoted is how a receipt names a rule.
func quoted(words string) string { return "“" + prose.Line(words, 90) + "”" }

func decided(decision candidate.State, listed []candidate.Listed) notice {
	what, them := prose.Count(len(listed), "rule"), "them"
	if len(listed) == 1 {
		what, them = quoted(cmp.Or(listed[0].Title, listed[0].Text)), "it"
	}
	done := fmt.Sprintf("You %s %s.", decision, what)
	if decision == candidate.Accepted {
		done += " Now choose where to keep " + them + "."
	}
	return notice{Done: done}
}

func decide(decision candidate.State) handler {
	return func(r *http.Request, p *store.Project) (page, error) {
		d, err := review.Decide(p, []string{r.PathValue("ref")}, decision, verdictOf(r))
		if err != nil {
			return reviewWith(r, p, err)
		}
		next := reviewPath(r.FormValue("next"), nil)
		if decision == candidate.Accepted {
			next = reviewPath(d.Listed[0].Ref(), r)
		}
		return page{Redirect: next, Notice: decided(decision, d.Listed)}, nil
	}
}

// afterStep stays with a rule until it has its place and no guard left to offer.
func afterStep(r *http.Request, p *store.Project, ref string) string {
	if d, err := review.Show(p, ref); err == nil && (d.State == candidate.Accepted || d.State == candidate.Promoted && len(d.Offers) > 0) {
		return reviewPath(ref, r)
	}
	return reviewPath(r.FormValue("next"), nil)
}

func rewordForm(r *http.Request, p *store.Project) (page, error) { return rewordWith(r, p, nil) }

func rewordWith(r *http.Request, p *store.Project, problem error) (page, error) {
	data, err := readReview(r, p)
	if err != nil {
		return page{}, err
	}
	data.Rewording, data.Draft = true, data.Open.Text
	if problem != nil {
		data.Draft = typed(r, "text")
	}
	return page{Template: "review", Title: "Reword", Data: data, Problem: problem}, nil
}

func reword(r *http.Request, p *store.Project) (page, error) {
	d, err := review.Edit(p, r.PathValue("ref"), typed(r, "text"), verdictOf(r))
	if err != nil {
		return rewordWith(r, p, err)
	}
	return page{Redirect: reviewPath(d.Listed[0].Ref(), r), Notice: notice{Done: "Reworded."}}, nil
}

func chooseValue(r *http.Request, p *store.Project) (page, error) {
	c, err := review.Choose(p, r.PathValue("event"), r.PostForm["also"]...)
	if err != nil {
		return reviewWith(r, p, err)
	}
	return page{Redirect: "/review", Notice: notice{Done: review.Settled(c, r.PostForm.Has("also"))}}, nil
}
