package web

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

//go:embed templates static
var assets embed.FS

// frame is what the layout is given. A page's own template gets only its Data.
type frame struct {
	page
	Project string          // empty where none is open, and then there is no menu
	Section string          // the first part of the path
	Found   []prose.Stretch // the hit of a search that led here
}

func (s *Server) templateOf(name string) (*template.Template, error) {
	known, _ := s.parsed.Load(name)
	if t, ok := known.(*template.Template); ok {
		return t, nil
	}
	t, err := template.New("layout.html").Funcs(template.FuncMap{
		"count": prose.Count,
		"home":  fromHome,
		"line":  prose.Line,
		"noun":  noun,
		"plain": prose.Printable,
		"prose": rendered,
		"root":  func() string { return s.root },
		"when":  when,

		"draft":       s.draft,
		"opening":     opening,
		"reveal":      candidate.Reveal,
		"sessionPath": sessionPath,
		"tokens":      tokens,
		"wikiPath":    wikiPath,
	}).ParseFS(assets, "templates/layout.html", "templates/*.part.html", "templates/"+name+".html")
	if err == nil {
		s.parsed.Store(name, t)
	}
	return t, err
}

// write renders the whole page before it sends any of it.
func (s *Server) write(w http.ResponseWriter, f frame) {
	var body bytes.Buffer
	t, err := s.templateOf(f.Template)
	if err == nil {
		err = t.Execute(&body, f)
	}
	if err != nil {
		http.Error(w, "This page could not be drawn, which is a fault in holdfast: "+err.Error(), http.StatusInternalServerError)
		return
	}
	if f.Problem != nil {
		f.Status = cmp.Or(f.Status, http.StatusUnprocessableEntity)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(cmp.Or(f.Status, http.StatusOK))
	_, _ = body.WriteTo(w) // the browser has gone
}

// span is a piece of a message.
type span struct {
	Text string
	Code bool
}

// rendered splits a message at its backticks, for the template "prose".
func rendered(message string) []span {
	pieces := strings.Split(prose.Printable(message), "`")
	if len(pieces)%2 == 0 {
		return []span{{Text: strings.Join(pieces, "`")}}
	}
	spans := make([]span, len(pieces))
	for i, piece := range pieces {
		spans[i] = span{Text: piece, Code: i%2 == 1}
	}
	return spans
}

// when shows an RFC 3339 time in the local zone.
func when(rfc3339 string) string {
	t, err := time.Parse(time.RFC3339, rfc3339)
	if err != nil {
		return rfc3339
	}
	return t.Local().Format("2 Jan 2006, 15:04")
}

// fromHome shortens a path in the home folder.
func fromHome(path string) string {
	if rest, inside := store.Under(store.Home(), path); inside && filepath.IsAbs(path) {
		return filepath.Join("~", rest)
	}
	return path
}
