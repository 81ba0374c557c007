package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"github.com/holdfast/holdfast/internal/admin/timeline"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

const sessionsShown = 50

// sessionPath escapes an id, which for an imported session can be any text.
func sessionPath(id string) string { return "/sessions/" + url.PathEscape(id) }

func listSessions(r *http.Request, p *store.Project) (page, error) {
	headings, total, err := timeline.List(p, (pageAsked(r)-1)*sessionsShown, sessionsShown)
	pages := pagerOf(pageAsked(r), sessionsShown, total)
	if err == nil && pages.Number != pageAsked(r) {
		return page{Redirect: "/sessions?page=" + strconv.Itoa(pages.Last)}, nil
	}
	return page{Template: "sessions", Title: "Sessions", Data: struct {
		Sessions []timeline.Heading
		Total    int
		Pager    pager
	}{headings, total, pages}}, err
}

func showSession(r *http.Request, p *store.Project) (page, error) {
	t, err := timeline.Of(p, r.PathValue("id"))
	if errors.Is(err, session.ErrUnknown) {
		return page{}, notFound{err}
	} else if err != nil {
		return page{}, err
	}
	if at := timeAsked(r); at != 0 {
		return page{Redirect: sessionPath(t.ID) + stepPlace(t.StepAt(at), 0)}, nil
	}
	steps, pages := paged(r, t.Steps, timeline.PageSize)
	return page{Template: "session", Title: prose.Line(cmp.Or(t.Title, "Session"), 50), Data: struct {
		*timeline.Timeline
		Shown []timeline.Step
		Chart chart
		Pager pager
	}{t, steps, chartOf(t, pages), pages}}, nil
}

// timeAsked is the time of the event that a link leads to, or zero.
func timeAsked(r *http.Request) record.Time {
	at, _ := strconv.ParseInt(r.FormValue("at"), 10, 60)
	return record.Time(at)
}

// stepPlace is the address of a step, from a page of its session.
func stepPlace(step, from int) string {
	if on := timeline.PageOf(step); on != from {
		return fmt.Sprintf("?page=%d#step-%d", on, step)
	}
	return fmt.Sprint("#step-", step)
}

// tokens gives a count as people say it: 161k.
func tokens(n int) string {
	switch {
	case n < 1000:
		return strconv.Itoa(n)
	case n < 999_500:
		return fmt.Sprint((n+500)/1000, "k")
	}
	return fmt.Sprintf("%.3gM", float64(n)/1e6)
}
