package guard

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/forbid"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/work"
)

// Basis says what stops a call.
type Basis string

// The bases. The last two are reminders.
const (
	ByGuard  Basis = "guard"
	ByEntry  Basis = "entry"  // the user forbade it in this session
	ByPacket Basis = "packet" // open work forbids the path
)

// Match is one rule that a call goes against.
type Match struct {
	Basis Basis  `json:"basis"`
	ID    string `json:"id"`
	Key   string `json:"key,omitempty"` // of an entry
	Words string `json:"words"`
	Why   string `json:"why"`

	Teammate string `json:"teammate,omitempty"` // who set the guard, if not this user
}

// Judge returns the guards that a call goes against, or failing those, the reminders.
func Judge(tx *record.Tx, worktree, sessionID string, action *forbid.Action) (matches []Match, err error) {
	try := func(m Match, rules ...forbid.Rule) {
		for _, rule := range rules {
			if why, breaks := action.Breaks(rule); breaks {
				m.Why = why
				matches = append(matches, m)
				return
			}
		}
	}
	guards, err := Active(tx)
	for _, g := range guards {
		try(Match{Basis: ByGuard, ID: g.ID, Words: g.Reason}, g.Rule)
		if last := len(matches) - 1; err == nil && last >= 0 && matches[last].ID == g.ID { // only then, since each tool call pays
			err = g.attribute(tx)
			matches[last].Teammate = g.Teammate
		}
	}
	if err != nil || len(matches) > 0 {
		return matches, err
	}
	entries, err := memory.Banning(tx, sessionID)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		try(Match{Basis: ByEntry, ID: e.ID, Key: e.Key, Words: e.Value}, e.Bans...)
	}
	packets, err := work.Unreturned(tx, worktree)
	for _, packet := range packets {
		for _, pattern := range packet.Forbid {
			try(Match{Basis: ByPacket, ID: packet.ID, Words: pattern}, forbid.Rule{Path: pattern})
		}
	}
	return matches, err
}

// Verdict is what `guard test` explains.
type Verdict struct {
	Verdict string   `json:"verdict"` // "allow", "remind" or "deny"
	Stopped bool     `json:"stopped"`
	Matches []Match  `json:"matches"`
	Saw     []string `json:"saw"`
}

// Test judges a call without making or recording it.
func Test(p *project.Project, sessionID string, call forbid.Call) (v Verdict, err error) {
	action := forbid.Read(call)
	err = p.Record.Read(func(tx *record.Tx) error {
		v.Matches, err = Judge(tx, p.Worktree, sessionID, action)
		return err
	})
	v.Matches, v.Saw, v.Stopped = append([]Match{}, v.Matches...), append([]string{}, action.Describe()...), len(v.Matches) > 0
	switch {
	case !v.Stopped:
		v.Verdict = "allow"
	case v.Matches[0].Basis == ByGuard:
		v.Verdict = "deny"
	default:
		v.Verdict = "remind"
	}
	return v, err
}

// The kinds of event that record an attempt. Their subject is the session.
const (
	KindStop record.Kind = "guard.stop"
	KindPass record.Kind = "guard.pass" // a call that was reminded came again, and went through
)

// Attempt is the body of both.
type Attempt struct {
	Command string   `json:"command,omitempty"`
	Paths   []string `json:"paths,omitempty"`
	Basis   Basis    `json:"basis"`
	Rules   []string `json:"rules"` // the ids of the guards, entries or packets
	Call    string   `json:"call"`  // a digest that tells the same call again
}

// AttemptOf describes a call that has matches.
func AttemptOf(call forbid.Call, agent string, matches []Match) Attempt {
	a := Attempt{Command: work.Shorten(call.Command), Paths: slices.Concat(call.Edits, call.Reads), Basis: matches[0].Basis}
	for _, m := range matches {
		a.Rules = append(a.Rules, m.ID)
	}
	// The kept start of the command, and why it matches: the rest may hold a secret.
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %q", agent, strings.Fields(a.Command), a.Paths, a.Rules, matches[0].Why))
	a.Call = fmt.Sprintf("%x", sum[:8])
	return a
}

// attemptsRead is how far back a session is searched for the same call.
const attemptsRead = 500

// Settle records an attempt, and reports whether the call is stopped. news is
// false for a call that went through before, of which the person has heard.
func Settle(tx *record.Tx, s *session.Session, a Attempt) (stopped, news bool, err error) {
	kind := KindStop
	if a.Basis != ByGuard {
		events, err := tx.Events(record.Filter{Subject: s.Subject, Kinds: []record.Kind{KindStop, KindPass}, Newest: attemptsRead})
		if err != nil {
			return false, false, err
		}
		for _, e := range events {
			var earlier Attempt
			if err := e.Decode(&earlier); err != nil {
				return false, false, err
			}
			if earlier.Call == a.Call && e.Kind == KindPass {
				return false, false, nil
			} else if earlier.Call == a.Call {
				kind = KindPass
			}
		}
	}
	_, err = tx.Append(record.Draft{Kind: kind, Author: record.Observed, Subject: s.Subject, Body: a})
	return kind == KindStop, true, err
}

// Reminded returns the ids of the entries whose words stopped a call in a session.
func Reminded(tx *record.Tx, s *session.Session) (ids []string, err error) {
	events, err := tx.Events(record.Filter{Subject: s.Subject, Kinds: []record.Kind{KindStop}, Newest: attemptsRead})
	for _, e := range events {
		var a Attempt
		if err := e.Decode(&a); err != nil {
			return nil, err
		}
		if a.Basis == ByEntry {
			ids = append(ids, a.Rules...)
		}
	}
	return ids, err
}
