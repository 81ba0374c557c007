package hook

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// beforeTool is the only place that stops a tool call. It writes only when a rule matches.
func (c *handling) beforeTool() error {
	e := c.Event
	if e.Tool.Own && e.Tool.Unbound {
		return store.AnnounceCall(c.p.Place, e.Tool.Input, e.Session)
	}
	if e.Tool.Command == "" && len(e.Tool.Edits)+len(e.Tool.Reads) == 0 || !c.p.Record.Exists() {
		return nil
	}
	call := forbid.Call{
		Command: e.Tool.Command, Edits: e.Tool.Edits, Reads: e.Tool.Reads,
		Cwd: store.Real(c.eye().Cwd), Root: c.p.Root, Home: store.Home(),
	}
	var matches []guard.Match
	err := c.p.Record.Read(func(tx *record.Tx) (err error) {
		matches, err = guard.Judge(tx, c.p.Worktree, e.Session, forbid.Read(call))
		return err
	})
	if len(matches) == 0 {
		return err
	}
	attempt := guard.AttemptOf(call, e.Agent, matches)
	for i, path := range attempt.Paths {
		attempt.Paths[i] = strings.TrimPrefix(path, c.p.Root+string(filepath.Separator))
	}
	what := prose.Line(cmp.Or(attempt.Command, strings.Join(attempt.Paths, ", ")), 80)
	err = c.record(record.Quick, func(tx *record.Tx, s *session.Session) error {
		stopped, news, err := guard.Settle(tx, s, attempt)
		switch words := prose.Line(matches[0].Words, 120); {
		case stopped:
			c.said.denial = denial(matches)
			c.tell("stopped `%s`: %q (%s %s).", what, words, attempt.Basis, cmp.Or(matches[0].Key, matches[0].ID))
		case news:
			c.tell("the agent repeated `%s` after a reminder of %q, and it went through. `holdfast guard add` stops it for good.", what, words)
		}
		return err
	})
	// A guard holds without the store. A reminder does not: unrecorded, it would stop its call for ever.
	if attempt.Basis == guard.ByGuard {
		c.said.denial = denial(matches)
	} else {
		c.pending = false
	}
	return err
}

func denial(matches []guard.Match) string {
	var lines []string
	for _, m := range matches[:min(len(matches), 3)] {
		words := brief.Quote(prose.Head(m.Words, 2000))
		switch m.Basis {
		case guard.ByGuard:
			whose := "The user's guard " + m.ID
			if m.Teammate != "" {
				whose = fmt.Sprintf("The guard %s of teammate %s", m.ID, brief.Quote(m.Teammate))
			}
			words = whose + " says: " + words
		case guard.ByEntry:
			words = fmt.Sprintf("The user said [%s]: %s", m.Key, words)
		case guard.ByPacket:
			words = fmt.Sprintf("Work %s forbids: %s", m.ID, words)
		}
		lines = append(lines, fmt.Sprintf("%sstopped 1 call: %s. %s", brief.Voice, prose.Line(m.Why, 300), words))
	}
	if matches[0].Basis == guard.ByGuard {
		return strings.Join(lines, "\n") + "\nOnly the user can lift that; another way to the same end is not wanted either."
	}
	return strings.Join(lines, "\n") + "\nThis is a reminder: if the user has allowed it, the same call goes through when repeated, and they are told."
}
