package guard

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store/record"
)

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
