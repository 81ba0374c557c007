package web

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/store"
)

// handler answers one request, on a project that was opened for it alone.
type handler func(*http.Request, *store.Project) (page, error)

// page is a handler's answer: a template with its data, or after a change, where to go next.
type page struct {
	Template string // templates/NAME.html, which defines "content"
	Title    string
	Data     any
	Status   int
	Problem  error // why a form is shown again

	Redirect string
	Notice   notice
}

// notFound marks an error as one of the address, not of the store.
type notFound struct{ error }

func noSuchPage(r *http.Request, _ *store.Project) (page, error) {
	return page{}, notFound{fmt.Errorf("there is no page at %s", r.URL.Path)}
}

// badRequest marks a request that could not be read.
type badRequest struct{ error }

type errorData struct {
	Heading string
	Cause   error
	Unsaved string // what the person had typed
}

func errorPage(r *http.Request, err error) page {
	heading, status := "That did not work", http.StatusInternalServerError
	if _, missing := errors.AsType[notFound](err); missing {
		heading, status = "Not found", http.StatusNotFound
	} else if _, bad := errors.AsType[badRequest](err); bad {
		status = http.StatusBadRequest
	}
	return page{Template: "error", Title: heading, Status: status, Data: errorData{heading, err, typed(r, "text") + typed(r, "value")}}
}

// serve opens the project anew for each request, so a page shows the record and the settings as they are now.
func (s *Server) serve(h handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := r.ParseForm(); err != nil {
			err = fmt.Errorf("the request could not be read (%w); go back, and if the text is very long, shorten it", err)
			s.write(w, frame{page: errorPage(r, badRequest{err})})
			return
		}
		p, err := s.open()
		if err != nil {
			s.write(w, frame{page: errorPage(r, err)})
			return
		}
		defer func() { _ = p.Record.Close() }() // every commit is already safe
		answer, err := h(r, p)
		if err != nil {
			answer = errorPage(r, err)
		}
		if answer.Status == http.StatusNoContent { // an open page has asked for news
			w.WriteHeader(answer.Status)
			return
		}
		if stale := admin.RefreshFiles(p); stale != nil {
			answer.Notice.Warnings = append(answer.Notice.Warnings, stale.Error())
		}
		if answer.Redirect != "" {
			s.redirect(w, r, answer)
			return
		}
		if key := r.FormValue("said"); key != "" {
			answer.Notice = s.notices.take(key)
		}
		for _, fault := range p.Settings.Faults {
			answer.Notice.Warnings = append(answer.Notice.Warnings, fault.Error())
		}
		section, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		s.write(w, frame{page: answer, Project: filepath.Base(p.Root), Section: section, Found: hitFollowed(r, p)})
	})
}

func (s *Server) redirect(w http.ResponseWriter, r *http.Request, answer page) {
	next, err := url.Parse(answer.Redirect)
	if err != nil {
		next = &url.URL{Path: "/"}
	}
	query := next.Query()
	maps.Copy(query, cameBy(r))
	if answer.Notice.Done != "" {
		query.Set("said", s.notices.put(answer.Notice))
	}
	next.RawQuery = query.Encode()
	http.Redirect(w, r, s.root+next.String(), http.StatusSeeOther)
}

// typed is a field's text without the carriage returns that a browser adds.
func typed(r *http.Request, name string) string {
	return strings.ReplaceAll(r.PostFormValue(name), "\r\n", "\n")
}
