package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/store"
)

// undoOffer is on the receipt of a decision.
type undoOffer struct {
	Offered   bool
	Operation string // empty if a file would change, which takes a preview
	Back      string // the rule in review that was decided on, if one was
	Session   string // or the session's screen that it was done from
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
			answer.Notice.Undo = undoOffer{Offered: true, Session: r.FormValue("session")}
			if strings.HasPrefix(r.URL.Path, "/review/") || strings.HasPrefix(r.URL.Path, "/conflicts/") {
				answer.Notice.Undo.Back = cmp.Or(r.PathValue("ref"), r.PostFormValue("ref"), "-")
			}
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
	if ref := r.FormValue("back"); ref != "" {
		back = reviewPath(strings.TrimPrefix(ref, "-"), nil)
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
