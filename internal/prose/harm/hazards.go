package harm

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A hazard is an action or a consequence that meets an asset. Some words are a
// hazard by themselves, and have no second class.
type hazard struct {
	kind   Kind
	points float64
	a, b   class
	reason string
}

// From the threshold up a hazard is critical as a plain fact. Below it, the note
// must also set a rule, give an order, warn or tell of an incident.
var hazards = [...]hazard{
	{Security, 3.4, expose, secret | personal, "could expose secrets or personal data"},
	{Security, 2.9, secret | personal, outlet, "secrets or personal data could get out"},
	{Security, 3.4, weaken, protection, "weakens a protection"},
	{Security, 3.2, untrusted, sink | check, "handles untrusted input"},
	{Security, 2.6, interpret, untrusted | stored | sink, "lets data run as code"},
	{Security, 3.2, attack, 0, "leaves an opening"},
	{Security, 2.5, protection, check | forbid | require, "keeps a protection in place"},
	{Security, 2.3, secret | personal, forbid | require | check, "restricts secrets or personal data"},
	{Security, 2.7, carry, secret | personal, "carries secrets or personal data"},
	{Security, 2.2, sink, check, "guards against injection"},
	{Security, 2.1, expose | carry, outlet, "could expose something"},
	{Security, 2.0, expose, forbid, "keeps something from getting out"},
	{Security, 1.6, secret | personal | protection | untrusted, 0, "touches security"},

	{DataLoss, 3.4, wipeCommand, 0, "names a destructive command"},
	{DataLoss, 3.3, destroy, stored | work | live | others, "could destroy data or work"},
	{DataLoss, 2.7, obliterate, 0, "destroys something"},
	{DataLoss, 3.2, irreversible, 0, "cannot be undone"},
	{DataLoss, 2.8, destroy, unnoticed, "destroys without a sign"},
	{DataLoss, 2.5, preserve, order, "asks for a way back first"},
	{DataLoss, 2.4, live, stored, "reaches live data"},
	{DataLoss, 2.5, breaks | race, stored | work, "could damage data or work"},
	{DataLoss, 1.8, destroy, 0, "removes something"},
	{DataLoss, 2.1, work, 0, "concerns work that is not saved"},
	{DataLoss, 1.5, stored | work, change, "changes data or work"},

	{Workflow, 3.3, rewrite, 0, "rewrites history or skips a gate"},
	{Workflow, 3.2, breaks, history | pipeline | live | others | contract, "could break what others rely on"},
	{Workflow, 3.2, race, others | history | pipeline | live | contract | outward, "could collide with other work"},
	{Workflow, 3.0, destroy, history | pipeline | contract, "could destroy what others rely on"},
	{Workflow, 2.7, weaken, pipeline | history, "skips a gate"},
	{Workflow, 2.7, outward, live | others | trigger | warn, "acts on the outside world"},
	{Workflow, 2.7, trigger, pipeline | live | history, "sets off a deploy or a release"},
	{Workflow, 2.4, coordinate, others | live | pipeline | history | contract, "coordinates with others"},
	{Workflow, 2.1, change, live | others | contract | history, "changes what others share"},
	{Workflow, 2.1, pipeline | history | live | contract, order | forbid, "governs what others share"},
	{Workflow, 2.0, disrupt, 0, "interrupts a running system"},
	{Workflow, 1.9, breaks, 0, "something breaks"},
	{Workflow, 1.6, change, forbid | unnoticed, "forbids an operation"},
	{Workflow, 1.5, history | pipeline | live | contract, 0, "touches what others share"},
	{Workflow, 1.2, coordinate | others, 0, "concerns other people or agents"},
}

// apart is what a hazard loses when its halves are in different sentences.
const apart = 0.5

// A finding is a hazard that a note has.
type finding struct {
	hazard
	classes  class
	sentence int
	in       *reading
}

// hazards gives the findings, gravest first.
func (r *reading) hazards() (found []finding) {
	for _, h := range hazards {
		has := func(c class) bool { return c&h.a != 0 && (h.b == 0 || c&h.b != 0) }
		if !has(r.all) {
			continue
		}
		// One word with two meanings, such as "log", is not a relation.
		if _, count := r.find(h.a|h.b, anywhere); h.b != 0 && count < 2 {
			continue
		}
		at := slices.IndexFunc(r.sentences, has)
		if at == anywhere {
			h.points -= apart
		}
		found = append(found, finding{h, r.all & (h.a | h.b), at, r})
	}
	slices.SortStableFunc(found, func(a, b finding) int { return cmp.Compare(b.points, a.points) })
	return found
}

func (f finding) String() string {
	var quotes []string
	for _, c := range []class{f.a, f.b} {
		if text, count := f.in.find(c, f.sentence); count > 0 {
			quotes = append(quotes, strconv.Quote(text))
		}
	}
	return f.reason + ": " + strings.Join(slices.Compact(quotes), ", ")
}
