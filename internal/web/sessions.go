package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/admin/timeline"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

const sessionsShown = 50

// sessionPath escapes an id, which for an imported session can be any text.
func sessionPath(id string) string { return "/sessions/" + url.PathEscape(id) }

func listSessions(r *http.Request, p *store.Project) (page, error) {
	var data struct {
		Words, Since, Before string // as typed
		Fault                error
		Sessions             []timeline.Heading
		Total                int
		Pager                pager
	}
	data.Words, data.Since, data.Before = strings.TrimSpace(r.FormValue("q")), r.FormValue("since"), r.FormValue("before")
	since, sinceErr := dateAsked(data.Since)
	before, beforeErr := dateAsked(data.Before)
	if data.Fault = cmp.Or(sinceErr, beforeErr); data.Fault != nil {
		return page{Template: "sessions", Title: "Sessions", Status: http.StatusBadRequest, Data: data}, nil
	}
	var err error
	data.Sessions, data.Total, err = timeline.List(p, history.Filter{Words: data.Words, Since: since, Before: before}, (pageAsked(r)-1)*sessionsShown, sessionsShown)
	data.Pager = pagerOf(pageAsked(r), sessionsShown, data.Total)
	data.Pager.Query = url.Values{"q": {data.Words}, "since": {data.Since}, "before": {data.Before}}
	if err == nil && data.Pager.Number != pageAsked(r) {
		return page{Redirect: "/sessions" + data.Pager.Link(data.Pager.Last)}, nil
	}
	return page{Template: "sessions", Title: "Sessions", Data: data}, err
}

func dateAsked(typed string) (time.Time, error) {
	if strings.TrimSpace(typed) == "" {
		return time.Time{}, nil
	}
	return search.Since(typed, time.Now())
}

// sessionView is some pages of a session: one, or all from one on.
type sessionView struct {
	*timeline.Timeline
	Shown []timeline.Step
	Pager pager
	Chart chart
	Rules sessionRules
	Stay  string // the address that keeps these steps in view as more come
	End   int64  // of the record, when it was read
}

func showSession(r *http.Request, p *store.Project) (page, error) {
	var v sessionView
	err := p.Record.Read(func(tx *record.Tx) (err error) {
		v.End, err = tx.End()
		return err
	})
	if err == nil && r.FormValue("seen") == strconv.FormatInt(v.End, 10) {
		return page{Status: http.StatusNoContent}, nil
	}
	v.Timeline, err = timeline.Of(p, r.PathValue("id"))
	if errors.Is(err, session.ErrUnknown) {
		return page{}, notFound{err}
	} else if err != nil {
		return page{}, err
	}
	if at := timeAsked(r); at != 0 {
		return page{Redirect: sessionPath(v.ID) + v.Link(v.Place(at))}, nil
	}
	v.choose(r)
	v.Chart = chartOf(&v)
	if v.Rules, err = readSessionRules(p, v.ID); err != nil {
		return page{}, err
	}
	return page{Template: "session", Title: prose.Line(cmp.Or(v.Title, "Session"), 50), Data: &v}, nil
}

// choose opens a session that is still running at its latest steps.
func (v *sessionView) choose(r *http.Request) {
	first, toEnd := pageAsked(r), r.Form.Has("on")
	if !r.Form.Has("page") && !v.Ended && !v.FromImport {
		first, toEnd = timeline.PageOf(max(len(v.Steps)-timeline.PageSize/3, 1)), true
	}
	v.Pager = pagerOf(first, timeline.PageSize, len(v.Steps))
	v.Shown, v.Stay = v.Steps[(v.Pager.Number-1)*timeline.PageSize:], v.Pager.Link(v.Pager.Number)
	if toEnd || v.Pager.Next == 0 {
		v.Stay, v.Pager.Next = v.Stay+"&on", 0
	} else {
		v.Shown = v.Shown[:timeline.PageSize]
	}
}

// Link is the address of a place in a step, from these pages.
func (v *sessionView) Link(step int, anchor record.Time) string {
	place := fmt.Sprint("#at-", anchor)
	if n := len(v.Shown); n > 0 && v.Shown[0].Number <= step && step <= v.Shown[n-1].Number {
		return place
	}
	return v.Pager.Link(timeline.PageOf(step)) + place
}

// Outcomes is the compactions as they head the page, the latest first. Those that go behind a fold contradict nothing.
func (v *sessionView) Outcomes() (o struct{ Shown, Folded []outcome }) {
	const latest, turnsDrawn = 3, 60
	for _, s := range slices.Backward(v.Compacted()) {
		c := s.Compaction
		row := outcome{s, v.Link(s.Number, s.Time), c.Turns[max(len(c.Turns)-turnsDrawn, 0):]}
		if len(o.Shown) < latest || len(c.Wrong) > 0 || len(c.Misquotes()) > 0 {
			o.Shown = append(o.Shown, row)
		} else {
			o.Folded = append(o.Folded, row)
		}
	}
	return o
}

type outcome struct {
	timeline.Step
	Href   string
	Latest []timeline.Turn
}

// timeAsked is the time of the event that a link leads to, or zero.
func timeAsked(r *http.Request) record.Time {
	at, _ := strconv.ParseInt(r.FormValue("at"), 10, 60)
	return record.Time(at)
}

// opening is the start of a reply, without the marks of Markdown.
func opening(reply string) string { return prose.Line(markdown.Plain(prose.Head(reply, 600)), 200) }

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
