package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/admin/upkeep"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/store"
)

// previewData is a governed change that waits for its confirmation.
type previewData struct {
	store.Outcome
	Heading string
	Back    string // where Cancel leads

	Promotion review.Promotion // if it is one
}

type diffLine struct{ Class, Text string }

// DiffLines gives each line of the diff its colour.
func (d previewData) DiffLines() (lines []diffLine) {
	for line := range strings.Lines(d.Diff) {
		line, class := strings.TrimSuffix(line, "\n"), ""
		switch {
		case strings.HasPrefix(line, "@@"), strings.HasPrefix(line, "--- "), strings.HasPrefix(line, "+++ "):
			class = "place"
		case strings.HasPrefix(line, "+"):
			class = "added"
		case strings.HasPrefix(line, "-"):
			class = "removed"
		}
		lines = append(lines, diffLine{class, line})
	}
	return lines
}

// operate previews an operation, and for a POST confirms the preview whose id the form holds.
func operate(r *http.Request, p *store.Project, op store.Operation, data previewData, next func() string) page {
	var problem error
	if r.Method == http.MethodPost && !r.PostForm.Has("preview") {
		out, err := op.Confirm(p, r.PostFormValue("operation"))
		switch problem = err; {
		case errors.Is(err, store.ErrStale):
			problem = errors.New("this, or what it depends on, has changed since the preview; read the new one, and confirm again")
		case err == nil && out.Receipt != nil:
			return page{Redirect: next(), Notice: notice{out.Receipt.Summary, out.Receipt.Notes}}
		}
	}
	var err error
	if data.Outcome, err = op.Preview(p); err != nil {
		problem = err
	}
	return page{Template: "preview", Title: data.Heading, Data: data, Problem: problem}
}

func promote(r *http.Request, p *store.Project) (page, error) {
	request := review.Promotion{
		Ref: r.PathValue("ref"), To: r.FormValue("to"), Title: r.FormValue("title"),
		Supersedes: strings.Fields(r.FormValue("supersedes")), Undo: r.Form.Has("undo"),
	}
	op, err := admin.Promote(p, request)
	if err != nil {
		return reviewWith(r, p, err)
	}
	if request.Undo {
		return operate(r, p, op, previewData{Heading: "Take a rule out", Back: "/", Promotion: request}, home), nil
	}
	data := previewData{Heading: "Promote", Back: reviewPath(request.Ref), Promotion: request}
	return operate(r, p, op, data, func() string { return afterStep(p, request.Ref) }), nil
}

func home() string { return "/" }

func removeFact(r *http.Request, p *store.Project) (page, error) {
	return operate(r, p, upkeep.Remove(p, r.PathValue("id")), previewData{Heading: "Remove a fact", Back: "/"}, home), nil
}
