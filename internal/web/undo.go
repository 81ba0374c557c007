package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/store"
)

// undoOffer is on the receipt of a decision.
type undoOffer struct {
	Operation string     // empty if a file would change, which takes a preview
	Back      url.Values // the screen that the decision was made on; nil for no offer
}

// screenOf names the screen that sent a form: one of review with its place in the queue, a session's, or the overview.
func screenOf(r *http.Request) url.Values {
	screen := url.Values{"session": {r.FormValue("session")}}
	switch section, rest, _ := strings.Cut(r.URL.Path[1:], "/"); section {
	case "review":
		ref, _, _ := strings.Cut(rest, "/")
		screen.Set("back", ref)
	case "conflicts":
		screen.Set("back", "")
	}
	if r.Form.Has("next") {
		screen.Set("next", r.FormValue("next"))
	}
	return screen
}

// decisive adds to the receipt of a step what it has left to do, and the way to take it back.
func decisive(h handler) handler {
	return func(r *http.Request, p *store.Project) (page, error) {
		if r.Method != http.MethodPost {
			return h(r, p)
		}
		before := review.LastDecided(p)
		answer, err := h(r, p)
		if err != nil || answer.Redirect == "" || review.LastDecided(p) <= before {
			return answer, err
		}
		// The step is made, and a failure here costs only what is added.
		placed, _ := admin.PlacedRules(p)
		answer.Notice.Behind = slices.DeleteFunc(placed, func(rule admin.PlacedRule) bool { return !rule.Behind })
		if out, err := review.Undo(p).Preview(p); err == nil {
			answer.Notice.Undo.Back = screenOf(r)
			if out.Diff == "" {
				answer.Notice.Undo.Operation = out.OperationID
			}
		}
		return answer, nil
	}
}

// undo takes back the decision of a receipt. If there has been another since, it shows that one first.
func undo(r *http.Request, p *store.Project) (page, error) {
	back := origin(r)
	if r.Form.Has("back") {
		back = reviewPath(r.FormValue("back"), r)
	}
	data := previewData{Heading: "Undo your latest decision?", Back: back, Done: func(out store.Outcome) string {
		switch words := wordsOf(out.Changes); len(words) {
		case 0:
			return out.Receipt.Summary
		case 1:
			return "Undone: your decision on " + quoted(words[0]) + "."
		default:
			return "Undone: your decision on " + quoted(words[0]) + ", and all that went with it."
		}
	}}
	return operate(r, p, review.Undo(p), data, func() string { return back }), nil
}
