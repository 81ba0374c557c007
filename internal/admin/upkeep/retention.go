package upkeep

import (
	"fmt"
	"time"

	"github.com/holdfast/holdfast/internal/admin/purge"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// retention proposes to erase what was said and observed before the setting's age.
func (s survey) retention(tx *record.Tx) ([]action, error) {
	if s.p.Settings.RetentionDays == 0 {
		return nil, nil
	}
	day := s.daysAgo(s.p.Settings.RetentionDays)
	old, err := expiring(tx, s.p.Features, record.Time(day.UnixMicro()))
	if err != nil || len(old) == 0 {
		return nil, err
	}
	counts, ids := map[store.Lot]int{}, make([]string, len(old))
	for i, e := range old {
		_, kind := s.p.Features.Of(e.Kind)
		counts[kind.Perishes]++
		ids[i] = e.ID()
	}
	count := func(lot store.Lot) string { return prose.Count(counts[lot], string(lot)) }
	what := fmt.Sprintf("%s, %s and %s from before %s that nothing cites%s; this cannot be undone",
		count(store.Prompts), count(store.ImportedTurns), count(store.Observations), day.Format(time.DateOnly), purge.AndOriginals(s.p))
	erase := func(tx *record.Tx) error { return purge.Erase(tx, s.p, old) }
	return []action{{kind: Retention, verb: "erase", text: what, state: ids, apply: erase}}, nil
}

// expiring lists, without their bodies, the events from before a time that nothing cites.
func expiring(tx *record.Tx, features store.Features, before record.Time) (old []record.Event, err error) {
	cited, err := citations(tx, features)
	if err != nil {
		return nil, err
	}
	err = tx.Walk(func(s record.Sealed) (err error) {
		e := s.Event
		_, kind := features.Of(e.Kind)
		if e.Body == nil || kind.Perishes == "" || cited[e.Subject] || cited[e.ID()] {
			return nil
		}
		since := e.Time
		if kind.Since != nil {
			since, err = kind.Since(e)
		}
		if e.Body = nil; since < before {
			old = append(old, e)
		}
		return err
	})
	return old, err
}

// citations has the ids of the events and sessions that something kept or pending rests on.
func citations(tx *record.Tx, features store.Features) (map[string]bool, error) {
	cited := map[string]bool{}
	for _, f := range features {
		if f.Cites == nil {
			continue
		}
		ids, err := f.Cites(tx)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			cited[id] = true
		}
	}
	return cited, nil
}
