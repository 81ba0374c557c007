package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/store"
)

const eventsShown = 100

// follow leads from the id of an event or a subject to the view that has it.
func follow(r *http.Request, p *store.Project) (page, error) {
	at, err := admin.Locate(p, r.PathValue("id"))
	next := "/record/" + url.PathEscape(r.PathValue("id"))
	switch {
	case at.Session != "":
		next = fmt.Sprint(sessionPath(at.Session), "?at=", at.Time)
	case at.Packet != "":
		next = "/work/" + url.PathEscape(at.Packet)
	case at.Page != "":
		next = "/wiki/" + at.Page
	case at.Fact != "":
		next = "/wiki#" + at.Fact
	case at.Entry != "":
		next = "/entries/" + at.Entry
	case at.Guard != "":
		next = "/#guards"
	case at.Review != "":
		next = reviewPath(at.Review, nil)
	case at.Source != "":
		next = fmt.Sprintf("/sources/%s?at=%d#at-%d", at.Source, at.Time, at.Time)
	}
	return page{Redirect: next}, err
}

type shownEvent struct {
	admin.Logged
	Noun, Text, Indented string
}

func showEvents(r *http.Request, p *store.Project) (page, error) {
	return orItsEvents(p, r.PathValue("id"), nil)
}

// orItsEvents shows the bare events of something that no view has, as when it was erased. With none, it is not found.
func orItsEvents(p *store.Project, id string, cause error) (page, error) {
	logged, err := admin.ReadLog(p, admin.LogQuery{ID: id, Limit: eventsShown})
	if errors.Is(err, admin.ErrUnknownID) {
		return page{}, notFound{cmp.Or(cause, err)}
	} else if err != nil {
		return page{}, err
	}
	events := make([]shownEvent, len(logged))
	for i, e := range logged {
		var body bytes.Buffer
		_ = json.Indent(&body, e.Body, "", "  ") // an erased one stays empty
		feature, kind := p.Features.Of(e.Kind)
		events[i] = shownEvent{e, cmp.Or(kind.Noun, feature.Noun, "record"), search.TextOf(p.Features, e.Kind, e.Body), body.String()}
	}
	return page{Template: "events", Title: "On the record", Data: struct {
		Events []shownEvent
		Cut    bool
	}{events, len(events) == eventsShown}}, nil
}
