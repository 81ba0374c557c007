// Package work is the record of what is being done: what the hooks saw happen
// in a worktree, and the packets in which people and agents say what they did.
//
// Start at [Eye] for the first, at [Desk] for the second, and at [StateOf] for what a brief says of both.
package work

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The kinds of event whose subject is a trail.
const (
	KindTrail    record.Kind = "work.trail"
	KindCheckout record.Kind = "work.checkout"
	KindEdit     record.Kind = "work.edit"
	KindCommand  record.Kind = "work.command"
	KindRun      record.Kind = "work.run"
	KindSubagent record.Kind = "work.subagent"
)

// Owner is the body of [KindTrail].
type Owner struct {
	Session  string `json:"session,omitempty"` // its subject; empty for a person's own terminal
	Worktree string `json:"worktree"`
}

// Edit is the body of [KindEdit].
type Edit struct {
	Path    string `json:"path"`
	Digest  string `json:"digest,omitempty"` // SHA-256 of the file afterwards
	Outside bool   `json:"outside,omitempty"`

	At record.Time `json:"at,omitempty"` // of one that was learned of later
}

// Command is the body of [KindCommand], and with checks of [KindRun].
type Command struct {
	Line   string  `json:"command"`
	Exit   *int    `json:"exit,omitempty"` // absent if it is not known
	Checks []Check `json:"checks,omitempty"`
	Tree   string  `json:"tree,omitempty"` // the worktree's fingerprint when it ended
	Packet string  `json:"packet,omitempty"`

	PowerShell bool `json:"powershell,omitempty"`
}

// script is the line as a POSIX shell would have it.
func (c Command) script() string {
	if c.PowerShell {
		return shell.FromPowerShell(c.Line)
	}
	return c.Line
}

// Failed reports whether the command is known to have ended badly.
func (c Command) Failed() bool { return c.Exit != nil && *c.Exit != 0 }

// Check is a test, build or lint run within a command.
type Check struct {
	Kind    shell.Kind    `json:"kind"`
	Command string        `json:"command"`
	Outcome shell.Outcome `json:"outcome"`
	Mask    string        `json:"mask,omitempty"`
	Failing string        `json:"failing,omitempty"` // the tests or files that the output names
}

// AnyCheck is the kind of a command that `work run` calls a check, and no toolchain is known for.
const AnyCheck shell.Kind = "check"

// Subagent is the body of [KindSubagent].
type Subagent struct {
	ID    string `json:"id"`
	Type  string `json:"type"`
	Ended bool   `json:"ended"`
}

// Stamp says when, and on which event, something was recorded.
type Stamp struct {
	Time  record.Time `json:"time"`
	Event string      `json:"event"`
}

func stamp(e record.Event) Stamp { return Stamp{e.Time, e.ID()} }

// Touch is a file's latest edit.
type Touch struct {
	Path    string      `json:"path"`
	Time    record.Time `json:"time"`
	Outside bool        `json:"outside,omitempty"`
}

// Run is a check's latest run.
type Run struct {
	Check
	Stamp
	Tree string `json:"tree,omitempty"`
}

// Trail is what one session was seen to do in one worktree.
type Trail struct {
	Subject string `json:"subject"`
	Owner
	Time     record.Time    `json:"time"`
	Checkout store.Checkout `json:"checkout,omitzero"`
	Files    []Touch        `json:"files,omitempty"` // oldest first
	Runs     []Run          `json:"runs,omitempty"`
}

// How much of a trail each tool hook carries along. The events have the rest.
const (
	filesKept  = 30
	runsKept   = 12
	runsRecent = 4 // of those, how many are simply the latest
)

// TrailView keeps trails by worktree, the latest first. It does not follow
// plain commands, which are most of all events and change nothing in it.
var TrailView = &record.View[Trail]{
	Name:    "trail",
	Version: 2,
	Kinds:   []record.Kind{KindTrail, KindCheckout, KindEdit, KindRun, KindSubagent},
	Fold:    foldTrail,
	Place: func(t *Trail) record.Place {
		return record.Place{Scope: t.Worktree, Name: t.Session, Rank: int64(t.Time)}
	},
}

func foldTrail(t *Trail, e record.Event) (err error) {
	t.Subject, t.Time = e.Subject, e.Time
	if e.Body == nil {
		return nil
	}
	switch e.Kind {
	case KindTrail:
		err = e.Decode(&t.Owner)
	case KindCheckout:
		t.Checkout = store.Checkout{}
		err = e.Decode(&t.Checkout)
	case KindEdit:
		var body Edit
		err = e.Decode(&body)
		t.Files = renew(t.Files, Touch{body.Path, cmp.Or(body.At, e.Time), body.Outside}, func(f Touch) string { return f.Path }, filesKept)
	case KindRun:
		var body Command
		err = e.Decode(&body)
		for _, check := range body.Checks {
			t.Runs = addRun(t.Runs, Run{check, stamp(e), body.Tree})
		}
	}
	return err
}

// renew puts item at the end of a list in place of its namesake, and keeps the last few.
func renew[T any](list []T, item T, name func(T) string, keep int) []T {
	list = append(slices.DeleteFunc(list, func(old T) bool { return name(old) == name(item) }), item)
	return list[max(len(list)-keep, 0):]
}
