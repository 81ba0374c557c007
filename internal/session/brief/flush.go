package brief

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// ReadContext works out where a session stands. The reading has no tokens if the
// host gave none that are current, and no limit if the window is unknown.
func ReadContext(tx *record.Tx, p *store.Project, s *session.Session, u host.Usage) (session.Reading, error) {
	if spent := s.Context.Spent; u.Tokens == 0 || u.Tokens == spent.Tokens && u.Mark == spent.Mark {
		return session.Reading{}, nil
	}
	set := p.Settings.Flush.Window
	if set > 2*u.Reserve {
		set -= u.Reserve
	}
	// A limit that the session has gone well past is no longer the one.
	plausible := func(limit int) int {
		if u.Tokens > limit+limit/4 {
			return 0
		}
		return limit
	}
	r := session.Reading{Tokens: u.Tokens, Model: u.Model, Mark: u.Mark}
	if r.Limit = cmp.Or(set, u.HostLimit, plausible(u.EarlierLimit), plausible(s.Context.Learned), u.ModelLimit); r.Limit > 0 {
		return r, nil
	}
	recent, err := session.Recent(tx, p.Worktree, 5)
	for _, other := range recent {
		if other.Host == s.Host && other.Context.Last.Model == u.Model {
			r.Limit = cmp.Or(r.Limit, plausible(other.Context.Learned))
		}
	}
	r.Limit = cmp.Or(r.Limit, u.AssumedLimit)
	return r, err
}

// Reminder is what a reading calls for.
type Reminder struct {
	Reading   session.Reading
	Threshold int  // of the reminder to give; 0 for none
	Handoff   bool // holdfast's own, in the daily notes
}

// Any reports whether there is anything to do.
func (d Reminder) Any() bool { return d.Threshold > 0 || d.Handoff }

// ReminderDue gives each threshold once between two compactions. After a jump over several, only the highest speaks.
// A full context gets none: the host compacts before its next request, so the model would read it afterwards.
func ReminderDue(settings store.FlushSettings, s *session.Session, r session.Reading) Reminder {
	due, given := Reminder{Reading: r}, s.Context.At(r)
	crossed := func(threshold int) bool { return threshold > 0 && r.Limit > 0 && r.Tokens*100 >= threshold*r.Limit }
	for _, threshold := range []int{settings.Findings, settings.Everything, settings.Handoff} {
		if crossed(threshold) && threshold > given.Reminded && r.Tokens < r.Limit {
			due.Threshold = max(due.Threshold, threshold)
		}
	}
	due.Handoff = crossed(settings.Notes) && !given.HandedOff
	return due
}

// Act records what is due, and returns the reminder for the model, if any.
func (d Reminder) Act(tx *record.Tx, p *store.Project, s *session.Session) (string, error) {
	settings := p.Settings.Flush
	if d.Handoff {
		body := session.Pressure{Reading: d.Reading, Threshold: settings.Notes, Reason: fmt.Sprintf("context %d%% full", settings.Notes)}
		if err := s.Observe(tx, session.KindHandoff, body); err != nil {
			return "", err
		}
	}
	reminder := fmt.Sprintf("%sthe context is %d%% of the way to a compaction. ", Voice, d.Reading.Tokens*100/d.Reading.Limit)
	switch d.Threshold {
	case 0:
		return "", nil
	case settings.Handoff:
		lacks, err := lacking(tx, p, s)
		if err != nil {
			return "", err
		}
		reminder += "A hand-off for a reader with no context, saved now with memory_write (type handoff), will survive it." + lacks
	case settings.Everything:
		reminder += "Everything that matters (decisions, findings, open items) survives it only if noted with memory_write."
	default:
		reminder += "Key findings survive it if noted with memory_write."
	}
	return reminder, s.Observe(tx, session.KindRemind, session.Pressure{Reading: d.Reading, Threshold: d.Threshold})
}

// lacking names the parts of a hand-off for which the record has nothing.
func lacking(tx *record.Tx, p *store.Project, s *session.Session) (string, error) {
	entries, err := memory.Own(tx, s)
	if err != nil {
		return "", err
	}
	packets, err := work.Unreturned(tx, p.Place)
	if err != nil {
		return "", err
	}
	has := func(t memory.Type) bool {
		return slices.ContainsFunc(entries, func(e *memory.Entry) bool { return e.Type == t })
	}
	decided := slices.ContainsFunc(packets, func(p *work.Packet) bool {
		return slices.ContainsFunc(p.Signals, func(s work.SaidSignal) bool { return s.Kind == work.Decision })
	})
	var lacks []string
	for _, part := range []struct {
		name string
		held bool
	}{
		{"decisions", decided || has(memory.Premise)},
		{"action items", has(memory.Todo)},
		{"findings", has(memory.Finding)},
	} {
		if !part.held {
			lacks = append(lacks, part.name)
		}
	}
	if len(lacks) == 0 {
		return "", nil
	}
	return " The record still lacks: " + strings.Join(lacks, ", ") + ".", nil
}
