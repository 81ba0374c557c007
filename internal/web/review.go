package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
)

// queueShown is how many candidates stand beside the one that is open.
const queueShown = 100

type reviewData struct {
	review.Queue
	Open           *review.Detail // nil if nothing waits
	Previous, Next string         // its neighbours in the queue

	Queued bool

	Recurring []admin.Recurring

	Reason    string // as typed
	Rewording bool
	Draft     string
}

// More counts the candidates beyond those that are listed.
func (d reviewData) More() int { return d.Total - len(d.Candidates) }

func reviewPath(ref string) string { return strings.TrimSuffix("/review/"+url.PathEscape(ref), "/") }

// readReview opens the present version of the candidate in the address, or else the first in the queue.
func readReview(r *http.Request, p *store.Project) (data reviewData, err error) {
	if data.Queue, err = review.List(p, queueShown, review.Open...); err != nil {
		return data, err
	}
	ref := r.PathValue("ref")
	if ref == "" { // once, and not at each step
		data.Recurring, _ = admin.RecurringIn(p) // only an offer is lost
	}
	id, _, _ := strings.Cut(ref, "@")
	if at := slices.IndexFunc(data.Candidates, func(c candidate.Listed) bool { return c.ID == id || id == "" }); at >= 0 {
		ref, data.Queued = data.Candidates[at].Ref(), true
		if at > 0 {
			data.Previous = data.Candidates[at-1].Ref()
		}
		if at+1 < len(data.Candidates) {
			data.Next = data.Candidates[at+1].Ref()
		}
	}
	if ref == "" {
		return data, nil
	}
	open, err := review.Show(p, ref)
	if err != nil {
		return data, notFound{err}
	}
	data.Open, data.Reason = &open, r.PostFormValue("reason")
	return data, nil
}

func reviewPage(r *http.Request, p *store.Project) (page, error) { return reviewWith(r, p, nil) }

func reviewWith(r *http.Request, p *store.Project, problem error) (page, error) {
	data, err := readReview(r, p)
	if errors.Is(problem, review.ErrUnacknowledged) {
		problem = errors.New("this text has warnings; read it with care, and if it is what you want, tick the box and accept it again")
	}
	return page{Template: "review", Title: "Review", Data: data, Problem: problem}, err
}

func verdictOf(r *http.Request) review.Verdict {
	return review.Verdict{Reason: strings.TrimSpace(r.PostFormValue("reason")), Acknowledge: r.PostForm.Has("acknowledge")}
}

func decide(decision candidate.State) handler {
	return func(r *http.Request, p *store.Project) (page, error) {
		d, err := review.Decide(p, []string{r.PathValue("ref")}, decision, verdictOf(r))
		if err != nil {
			return reviewWith(r, p, err)
		}
		c := d.Listed[0]
		if decision == candidate.Accepted {
			return page{Redirect: reviewPath(c.Ref()), Notice: notice{Done: "Accepted. Now choose where it goes."}}, nil
		}
		done := fmt.Sprintf("“%s” is %s.", prose.Line(c.Text, 90), c.State) + memory.Noted(d.Elsewhere)
		return page{Redirect: reviewPath(r.PostFormValue("next")), Notice: notice{Done: done}}, nil
	}
}

// afterStep stays with a candidate until it is promoted and has no guard left to offer.
func afterStep(p *store.Project, ref string) string {
	if d, err := review.Show(p, ref); err == nil && (d.State != candidate.Promoted || len(d.Offers) > 0) {
		return reviewPath(ref)
	}
	return reviewPath("")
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
	c := d.Listed[0]
	if c.State == candidate.Promoted {
		return page{Redirect: reviewPath(c.Ref()), Notice: notice{Done: "Reworded. " + c.Standing}}, nil
	}
	return page{Redirect: reviewPath(c.Ref()), Notice: notice{Done: fmt.Sprintf("Reworded. Version %d waits for your decision.", c.Version)}}, nil
}

func chooseValue(r *http.Request, p *store.Project) (page, error) {
	c, err := review.Choose(p, r.PathValue("event"))
	if err != nil {
		return reviewWith(r, p, err)
	}
	done := fmt.Sprintf("[%s] is now “%s”. The next sync tells the others.", c.Key, prose.Line(c.Values[0].Text, 90))
	if c.Kind == facts.Disagreement {
		done = fmt.Sprintf("“%s” stays, and the other is out of use.", prose.Line(c.Values[0].Text, 90))
	}
	return page{Redirect: reviewPath(""), Notice: notice{Done: done}}, nil
}
