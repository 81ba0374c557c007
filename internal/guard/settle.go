package guard

import (
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Ruling is what becomes of a call that has matches.
type Ruling struct {
	Decision Decision
	Matches  []Match // those that decide
	Allowed  bool    // it uses up the person's leave
	Known    bool    // the person has heard of it
}

// Circumstances are what a [Ruling] depends on besides the record.
type Circumstances struct {
	CanAsk bool // the host would hand the call to the person
	Late   bool // the call has had its answer, so it can use no leave
}

// Decide rules on matches that nothing excuses. Whatever stops the call wins over a guard that asks.
func Decide(matches []Match, canAsk bool) Ruling {
	guards := only(matches, func(m Match) bool { return m.Basis == ByGuard })
	reminders := only(matches, func(m Match) bool { return m.Basis != ByGuard })
	switch {
	case slices.ContainsFunc(guards, func(m Match) bool { return !m.Ask || !canAsk }):
		return Ruling{Decision: Deny, Matches: guards}
	case len(reminders) > 0:
		return Ruling{Decision: Remind, Matches: reminders}
	case len(guards) > 0:
		return Ruling{Decision: Ask, Matches: guards}
	}
	return Ruling{Decision: Pass}
}

func only(matches []Match, keep func(Match) bool) []Match {
	return slices.DeleteFunc(slices.Clone(matches), func(m Match) bool { return !keep(m) })
}

// Settle rules on an attempt in the light of what went before in its session, and records it.
// Under the write lock, only one of several calls can use the person's leave.
func Settle(tx *record.Tx, s *session.Session, a Attempt, matches []Match, now Circumstances) (Ruling, error) {
	before, err := precedentOf(tx, s, a)
	if err != nil {
		return Ruling{}, err
	}
	allowed := only(matches, func(m Match) bool { return before.leave[m.ID] && !now.Late })
	r := Decide(only(matches, func(m Match) bool {
		return !slices.Contains(allowed, m) && (m.Basis == ByGuard || !before.reminded)
	}), now.CanAsk)
	kind := KindStop
	switch r.Decision {
	case Ask:
		kind, a.Allowed = KindAsk, idsOf(allowed)
	case Pass:
		kind, a.Allowed, r.Matches = KindPass, idsOf(allowed), matches
	case Deny, Remind: // the leave stays for a call that can use it
	}
	r.Allowed = len(a.Allowed) > 0
	if r.Known = before.twin || kind == KindPass && before.passed && !r.Allowed; r.Known {
		return r, nil
	}
	a.Basis, a.Rules = r.Matches[0].Basis, idsOf(r.Matches)
	_, err = tx.Append(record.Draft{Kind: kind, Author: record.Observed, Subject: s.Subject, Body: a})
	return r, err
}

// precedent is what a session's record says of a call.
type precedent struct {
	leave    map[string]bool // by the id of the rule
	reminded bool            // a reminder has stopped the same call
	passed   bool            // and it went through when it came again
	twin     bool            // another hook has used leave for this very call, which holds for this hook too
}

// twinTime is how far apart two hooks for one call can be. Some models use a call's id again later.
const twinTime = 10 * time.Second

func precedentOf(tx *record.Tx, s *session.Session, a Attempt) (precedent, error) {
	p := precedent{leave: map[string]bool{}}
	events, err := tx.Events(record.Filter{Subject: s.Subject, Kinds: []record.Kind{KindStop, KindPass, KindAsk, KindAllow}, Newest: attemptsRead})
	for _, e := range events {
		if e.Kind == KindAllow {
			var given allowance
			if err := e.Decode(&given); err != nil {
				return p, err
			}
			for _, id := range given.Rules {
				p.leave[id] = !slices.Contains(s.Rewound, given.Prompt)
			}
			continue
		}
		var earlier Attempt
		if err := e.Decode(&earlier); err != nil {
			return p, err
		}
		if e.Body == nil { // it may have used any leave
			clear(p.leave)
		}
		used, same := len(earlier.Allowed) > 0, earlier.Call == a.Call
		if used && same && a.ToolCall != "" && earlier.ToolCall == a.ToolCall && time.Since(e.Time.Wall()) < twinTime {
			p.twin = true
			break
		}
		for _, id := range earlier.Allowed {
			delete(p.leave, id)
		}
		switch {
		case same && used:
			p.reminded, p.passed = false, false
		case same && earlier.Basis != ByGuard:
			p.reminded, p.passed = true, e.Kind == KindPass
		}
	}
	return p, err
}
