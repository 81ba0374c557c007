package purge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/govern"
	"github.com/holdfast/holdfast/internal/text"
)

// The dispositions.
const (
	eraseAction = "erase"
	keepAction  = "keep"
)

// row is one thing in a preview, which may be several events.
type row struct {
	govern.Change
	why     string
	excerpt string
	holds   bool
}

// rows groups the hits by the id that a person knows them by, those that were named first.
func (t *trace) rows(hits []*hit) (rows []*row) {
	byID := map[[2]string]*row{}
	for _, h := range hits {
		id, kind := identify(h)
		action := eraseAction
		if h.kept {
			action = keepAction
		}
		r := byID[[2]string{action, id}]
		if r == nil {
			r = &row{Change: govern.Change{Action: action, ID: id, Kind: kind}, why: h.why}
			byID[[2]string{action, id}], rows = r, append(rows, r)
		}
		r.excerpt = cmp.Or(r.excerpt, field(h.Body, "title", "value", "path", "text", "objective", "summary", "command", "task", "reason", "id"))
		r.holds = r.holds || h.kept && (h.why == holds || h.why == captured || t.holds(h.Event))
		r.Text = strings.TrimSuffix(r.why+": "+text.Line(r.excerpt, 70), ": ")
	}
	slices.SortStableFunc(rows, func(a, b *row) int {
		switch {
		case (a.why == named) == (b.why == named):
			return 0
		case a.why == named:
			return -1
		}
		return 1
	})
	return rows
}

func identify(h *hit) (id, kind string) {
	switch name := family(h.Event); {
	case name == "kept":
		return h.Subject, cmp.Or(field(h.Body, "form"), "fact")
	case name == "work" && h.whole:
		return h.Subject, "observations"
	case name == "history" && h.whole:
		return h.Subject, "session"
	case h.whole, name == "entry", name == "candidate", name == "output", name == "pack":
		return h.Subject, name
	}
	_, kind, _ = strings.Cut(string(h.Kind), ".")
	return h.ID(), cmp.Or(map[string]string{"deliver": "delivery", "take": "taken-in text"}[kind], kind)
}
