package upkeep

import (
	"cmp"
	"fmt"
	"time"

	"github.com/holdfast/holdfast/internal/admin/purge"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store/record"
)

// retention proposes to erase what was said and observed before the setting's age.
func (s survey) retention(tx *record.Tx) ([]action, error) {
	if s.p.Settings.RetentionDays == 0 {
		return nil, nil
	}
	day := s.daysAgo(s.p.Settings.RetentionDays)
	old, err := expiring(tx, record.Time(day.UnixMicro()))
	if err != nil || len(old) == 0 {
		return nil, err
	}
	counts, ids := map[string]int{}, make([]string, len(old))
	for i, e := range old {
		counts[perishable(e.Kind)]++
		ids[i] = e.ID()
	}
	what := fmt.Sprintf("%s, %s and %s from before %s that nothing cites; this cannot be undone", prose.Count(counts["prompt"], "prompt"),
		prose.Count(counts["turn"], "imported turn"), prose.Count(counts["observation"], "observation"), day.Format(time.DateOnly))
	erase := func(tx *record.Tx) error { return purge.Erase(tx, s.p.Place, old) }
	return []action{{kind: Retention, verb: "erase", text: what, state: ids, apply: erase}}, nil
}

// perishable says what an event counts as, or is empty for one that retention leaves alone.
func perishable(kind record.Kind) string {
	switch kind {
	case session.KindPrompt:
		return "prompt"
	case history.KindTurn:
		return "turn"
	case session.KindSummary, session.KindStop, session.KindDeliver, work.KindEdit, work.KindCommand, work.KindRun,
		work.KindPlan, work.KindTasks, work.KindTask, work.KindErrand:
		return "observation"
	}
	return ""
}

// expiring lists, without their bodies, the events from before a time that nothing cites.
func expiring(tx *record.Tx, before record.Time) (old []record.Event, err error) {
	cited, err := citations(tx)
	if err != nil {
		return nil, err
	}
	err = tx.Walk(func(s record.Sealed) error {
		e := s.Event
		if e.Body == nil || perishable(e.Kind) == "" || cited[e.Subject] || cited[e.ID()] {
			return nil
		}
		var body struct {
			At     record.Time // when an imported turn was said
			Packet string      // that a run is evidence for
		}
		err := e.Decode(&body)
		e.Body = nil
		if cmp.Or(body.At, e.Time) < before && body.Packet == "" {
			old = append(old, e)
		}
		return err
	})
	return old, err
}

// citations has the ids of the events and sessions that something kept or pending rests on.
func citations(tx *record.Tx) (map[string]bool, error) {
	cited := map[string]bool{}
	candidates, err := candidate.In(tx, candidate.Pending, candidate.Deferred, candidate.Accepted, candidate.Promoted)
	if err != nil {
		return nil, err
	}
	exact := map[string]bool{}
	for _, c := range candidates {
		for _, evidence := range c.Evidence {
			cited[evidence.Event], exact[evidence.Subject] = true, true
		}
	}
	items, err := facts.Of(tx, facts.Fact, facts.Canon, facts.Page)
	for _, it := range items {
		for _, source := range it.Sources {
			// A whole session is spared only where no evidence says which part of it counts.
			cited[source.ID] = cited[source.ID] || !exact[source.ID]
			cited[source.Label] = true // a person may cite an event by its id
		}
	}
	return cited, err
}
