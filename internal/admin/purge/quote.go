package purge

import (
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
)

// quote gives a row the words around the text, from the first of its events that has it.
func (t *trace) quote(r *row, h *hit) {
	const before, after = 80, 160 // bytes
	if r.Text = ""; r.why != holds {
		r.Text = "goes with another of these"
	} else if r.where == inHistory {
		r.Text = "only an earlier wording goes"
	}
	if slices.ContainsFunc(r.Quote, func(s prose.Stretch) bool { return s.Marked }) {
		return
	}
	r.Quote, r.Time = prose.MarkSpans(prose.Line(r.excerpt, before+after), nil), h.Time
	if h.kind.Since != nil {
		said, _ := h.kind.Since(h.Event) // a damaged one must still go
		r.Time = min(r.Time, said)       // an imported turn is older than its event
	}
	var values []string
	for _, value := range fields(h.Body) {
		values = append(values, value)
	}
	slices.SortStableFunc(values, func(a, b string) int { return len(b) - len(a) }) // a rule's words before its key
	for _, value := range values {
		spelled := prose.SpellingOf(value)
		for at := range t.texts.spans(spelled) {
			head, tail := spelled.Text[:at.Start], spelled.Text[at.End:]
			if len(head) > before {
				head = "…" + prose.Tail(head, before)
			}
			if len(tail) > after {
				tail = prose.Head(tail, after) + "…"
			}
			r.Quote = []prose.Stretch{{Text: head}, {Text: at.In(spelled.Text), Marked: true}, {Text: tail}}
			return
		}
	}
}
