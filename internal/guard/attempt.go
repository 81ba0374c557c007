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
	KindPass record.Kind = "guard.pass" // a call went through that was allowed, or that came again after a reminder
	KindAsk  record.Kind = "guard.ask"  // a call was handed to the person
)

// Attempt is the body of [KindStop], [KindAsk] and [KindPass].
type Attempt struct {
	Command string   `json:"command,omitempty"`
	Paths   []string `json:"paths,omitempty"`
	Read    bool     `json:"read,omitempty"` // the call edits none of the paths
	Basis   Basis    `json:"basis"`
	Rules   []string `json:"rules"` // the ids of the guards, entries or packets
	Call    string   `json:"call"`  // a digest that tells the same call again

	ToolCall string   `json:"tool_call,omitempty"` // the host's id, which two hooks for one call share
	Allowed  []string `json:"allowed,omitempty"`   // the rules whose leave it used up
}

// AttemptOf describes a call that has matches.
func AttemptOf(call forbid.Call, agent, toolCall string, matches []Match) Attempt {
	a := Attempt{Command: work.Shorten(call.Command), Paths: slices.Concat(call.Edits, call.Reads), ToolCall: toolCall}
	a.Read = len(call.Reads) > 0 && len(call.Edits) == 0
	// The kept start of the command, and why it matches: the rest may hold a secret.
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %q", agent, strings.Fields(a.Command), a.Paths, idsOf(matches), matches[0].Why))
	a.Call = fmt.Sprintf("%x", sum[:8])
	return a
}

// attemptsRead is how far back a session is searched for the same call.
const attemptsRead = 500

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

// stoppedCalls returns the latest commands and edits that were stopped, and so are on no session's trail.
func stoppedCalls(tx *record.Tx, limit int) (calls []work.Call, err error) {
	events, err := tx.Events(record.Filter{Kinds: []record.Kind{KindStop}, Newest: limit})
	for _, e := range slices.Backward(events) {
		var a Attempt
		if err := e.Decode(&a); err != nil {
			return nil, err
		}
		if a.Read {
			a.Paths = nil
		}
		if a.Command != "" || len(a.Paths) > 0 {
			calls = append(calls, work.Call{Command: a.Command, Edits: a.Paths, Time: e.Time})
		}
	}
	return calls, err
}
