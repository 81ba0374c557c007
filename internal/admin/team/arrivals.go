package team

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/admin/purge"
	"github.com/holdfast/holdfast/internal/admin/workspace"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The kinds that belong on a private chain: whole families, which end in a dot, and single ones.
// Any other may come, since a later version can share kinds that this one ignores.
const privateKinds = "session. decision. history. work. file. source. output. pack. purge. record.accept record.pin record.salvage " +
	"entry.repeat kept.use packet.assess guard.stop guard.pass candidate.propose candidate.edit candidate.assess candidate.withdraw"

// clockLead is how far ahead of this machine an event may be dated. Every later event here would be dated after it.
const clockLead = 24 * time.Hour

// arrivals is what is known of the new events once they have passed by.
type arrivals struct {
	touched map[string]record.Kind // the entries and kept items
	since   record.Time            // the time of the oldest change to an entry
	refusal error
}

func (a *arrivals) see(e record.Event) {
	family, _, _ := strings.Cut(string(e.Kind), ".")
	if family == "entry" || family == "kept" {
		a.touched[e.Subject] = e.Kind
	}
	if family == "entry" {
		a.since = min(cmp.Or(a.since, e.Time), e.Time)
	}
	var entry memory.Content
	switch {
	case a.refusal != nil:
	case prose.OneOf(family+".", privateKinds) || prose.OneOf(string(e.Kind), privateKinds),
		e.Kind == memory.KindWrite && e.Decode(&entry) == nil && entry.Session != "":
		a.refusal = unwelcome(e.Origin, fmt.Errorf("event %s is a %s that only a private chain may have, and would pass for this user's", e.ID(), e.Kind))
	case time.Until(e.Time.Wall()) > clockLead:
		a.refusal = unwelcome(e.Origin, fmt.Errorf("event %s is dated %s, so that machine's clock or this one's is wrong", e.ID(), e.Time.RFC3339()))
	}
}

func unwelcome(origin string, cause error) error {
	return fmt.Errorf("nothing was applied: %w; to sync without that origin, set ignore = [%q] under [sync] in the settings", cause, origin)
}

// apply is the one write of a pull.
func (r *run) apply(batch *record.Batch, heads map[string]head, arrived *arrivals) error {
	result := r.result
	err := r.p.Record.Write(record.Durable, func(tx *record.Tx) error {
		before, err := workspace.Of(tx)
		if err != nil {
			return err
		}
		pins, err := r.pinNew(tx, heads)
		if err != nil {
			return err
		}
		var inForce statement.Snapshot
		if len(arrived.touched) > 0 {
			if inForce, err = statement.Take(tx); err != nil {
				return err
			}
		}
		added, erased, err := tx.Receive(batch, r.AllowSecrets)
		if err == nil && r.joins {
			err = workspace.Join(tx, before)
		}
		var warnings []string
		if err == nil {
			warnings, err = purge.Spread(tx, r.p, erased)
		}
		if err == nil && len(arrived.touched) > 0 {
			var waiting []string
			waiting, err = inForce.CatchUp(tx)
			warnings = append(warnings, waiting...)
		}
		if err != nil {
			return err
		}
		conflicts, err := review.ConflictsOver(tx, arrived.touched)
		if err != nil {
			return err
		}
		result.Pulled, result.Erased = result.Pulled+added, result.Erased+len(erased)
		result.NewOrigins, result.Conflicts = append(result.NewOrigins, pins...), append(result.Conflicts, conflicts...)
		result.Warnings = append(result.Warnings, warnings...)
		return r.tellSessions(tx, arrived.since, pins, len(conflicts), warnings)
	})
	if errors.Is(err, record.ErrSecret) {
		return fmt.Errorf("nothing was applied: %w; have its author purge it, or pass --allow-secrets to store it as it is", err)
	} else if err == nil {
		r.result = result
	}
	return err
}

// pinNew comes before an origin's events, so that they are never read without their name.
func (r *run) pinNew(tx *record.Tx, heads map[string]head) (pins []record.Pin, err error) {
	for _, origin := range slices.Sorted(maps.Keys(heads)) {
		known, err := tx.Knows(origin)
		if err != nil {
			return nil, err
		}
		if h := heads[origin]; !known {
			name := cmp.Or(prose.Line(prose.Printable(h.Name), nameLimit), origin)
			pins = append(pins, record.Pin{Origin: origin, Key: h.Key, Name: name, Project: h.Project})
			if err := tx.Pin(pins[len(pins)-1]); err != nil {
				return nil, err
			}
		}
	}
	return pins, nil
}

// tellSessions has each running session hear of the entries at its next hook, and after an unattended sync, its person of the news.
func (r *run) tellSessions(tx *record.Tx, since record.Time, pins []record.Pin, conflicts int, warnings []string) error {
	news := prose.Names(warnings, func(warning string) string { return warning + "." })
	for _, pin := range pins {
		news = append(news, fmt.Sprintf("pinned a new teammate, %q, with the key %s.", pin.Name, pin.Key))
	}
	if conflicts > 0 {
		news = append(news, fmt.Sprintf("sync found two values for %s; see `holdfast review`.", prose.Count(conflicts, "key")))
	}
	if !r.Unattended {
		news = nil
	}
	if since == 0 && len(news) == 0 {
		return nil
	}
	for _, place := range append(r.p.OtherWorktrees(), r.p.Place) {
		sessions, err := session.ActiveAfter(tx, place.Worktree, record.Time(time.Now().UnixMicro()))
		for _, s := range slices.DeleteFunc(sessions, func(s *session.Session) bool { return s.Ended }) {
			if since != 0 && since <= s.Informed {
				err = cmp.Or(err, s.FallBehind(tx, since-1))
			}
			for _, line := range news {
				err = cmp.Or(err, s.Notify(tx, line))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
