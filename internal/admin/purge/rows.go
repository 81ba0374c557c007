package purge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/mirror"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
)

// The dispositions.
const (
	eraseAction = "erase"
	keepAction  = "keep"
)

// row is one thing in a preview, which may be several events.
type row struct {
	store.Change
	why     string
	where   string
	excerpt string
	holds   bool
}

// rows groups the hits by the id that a person knows them by, those that were named first.
func (t *trace) rows(hits []*hit) (rows []*row, err error) {
	byID := map[[2]string]*row{}
	for _, h := range hits {
		id, kind := identify(h)
		action := eraseAction
		if h.kept {
			action = keepAction
		}
		r := byID[[2]string{action, id}]
		if r == nil {
			r = &row{Change: store.Change{Action: action, ID: id, Kind: kind}, why: h.why}
			byID[[2]string{action, id}], rows = r, append(rows, r)
			if err := t.describe(r, h); err != nil {
				return nil, err
			}
		}
		r.excerpt = cmp.Or(r.excerpt, field(h.Body, "title", "value", "path", "text", "objective", "summary", "command", "task", "reason", "branch", "to", "id"))
		r.holds = r.holds || h.kept && (h.why == holds || h.why == captured || t.holds(h.Event))
		r.Text = strings.TrimSuffix(r.why+r.where+": "+prose.Line(r.excerpt, 70), ": ")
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
	return rows, nil
}

// describe says what a row is part of, and whether the thing itself stays.
func (t *trace) describe(r *row, h *hit) error {
	it, err := t.thingOf(h.Event)
	switch {
	case r.ID != h.Subject && it.name != "":
		r.where = ", in " + prose.Line(it.name, 60)
	case r.ID != h.Subject && family(h.Event) == "packet":
		r.where = ", in packet " + h.Subject
	case it.event != "" && !h.kept && !t.goes(it.event):
		r.Kind, r.where = it.kind, ", in its history, and only that goes"
	case it.event != "":
		r.Kind, r.excerpt = it.kind, it.name
	}
	return err
}

// identify gives the id of a thing that goes whole or has revisions, and otherwise that of the event.
func identify(h *hit) (id, kind string) {
	name, verb, _ := strings.Cut(string(h.Kind), ".")
	switch {
	case h.Kind == facts.KindUse:
		return h.ID(), "use of facts"
	case h.whole && (h.Kind == guard.KindStop || h.Kind == guard.KindPass):
		return h.Subject, "session"
	case h.Kind == guard.KindStop:
		return h.ID(), "stopped call"
	case h.Kind == guard.KindPass:
		return h.ID(), "repeated call"
	case name == "work" && h.whole:
		return h.Subject, "observations"
	case name == "history" && h.whole:
		return h.Subject, "session"
	case h.whole, slices.Contains([]string{"entry", "candidate", "kept", "guard", "output", "pack"}, name):
		return h.Subject, name
	}
	switch h.Kind {
	case session.KindPrompt, session.KindSummary, session.KindNotice, history.KindTurn, evidence.KindPassage, work.KindEdit, work.KindCommand, work.KindSubagent,
		work.KindPlan, work.KindTasks, work.KindTask, work.KindErrand:
		kind = verb
	case session.KindStop:
		kind = "reply"
	case session.KindDeliver:
		kind = "delivery"
	case session.KindSchedule:
		kind = "scheduled prompt"
	case work.KindRun:
		kind = "command"
	case work.KindCheckout:
		kind = "branch"
	case work.KindDispatch, work.KindSignal, work.KindHold, work.KindReturn:
		kind = "packet " + verb
	case mirror.KindTake:
		kind = "taken-in text"
	default:
		kind = string(h.Kind) + " event" // as `log` has it
	}
	return h.ID(), kind
}
