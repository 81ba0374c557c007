package hook

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// afterTool records what a tool or a subagent did and what the user answered,
// and takes the chance to say what is waiting. After a mere read it seldom writes.
func (c *handling) afterTool() error {
	seen, remarks, usage := c.Sightings(), c.HearRemarks(c.Event.Remarks), c.Usage()
	if len(seen)+len(remarks)+len(c.Event.Scheduled) == 0 {
		if waiting, err := c.AnythingWaits(usage); err != nil || !waiting {
			return err
		}
	}
	return c.record(chat.DurabilityOf(remarks), func(tx *record.Tx, s *session.Session) error {
		if err := chat.RecordAll(tx, s, seen); err != nil {
			return err
		}
		if err := c.TakeAll(tx, s, remarks); err != nil {
			return err
		}
		if err := c.Settle(tx, s); err != nil {
			return err
		}
		return c.Inform(tx, s, usage)
	})
}

// beforeTool is the only place that stops a tool call. It writes only when a rule matches.
func (c *handling) beforeTool() error {
	e := c.Event
	if e.Tool.Own && e.Tool.Unbound {
		return store.AnnounceCall(c.Project.Place, e.Tool.Input, e.Session)
	}
	if e.Tool.Command == "" && len(e.Tool.Edits)+len(e.Tool.Reads) == 0 || !c.Project.Record.Exists() {
		return nil
	}
	call := forbid.Call{
		Command: e.Tool.Command, Edits: e.Tool.Edits, Reads: e.Tool.Reads,
		Cwd: store.Real(c.Eye().Cwd), Root: c.Project.Root, Home: store.Home(),
	}
	var matches []guard.Match
	err := c.Project.Record.Read(func(tx *record.Tx) (err error) {
		matches, err = guard.Judge(tx, c.Project.Worktree, e.Session, forbid.Read(call))
		return err
	})
	if len(matches) == 0 {
		return err
	}
	attempt := guard.AttemptOf(call, e.Agent, matches)
	for i, path := range attempt.Paths {
		attempt.Paths[i] = strings.TrimPrefix(path, c.Project.Root+string(filepath.Separator))
	}
	what := prose.Line(cmp.Or(attempt.Command, strings.Join(attempt.Paths, ", ")), 80)
	err = c.record(record.Quick, func(tx *record.Tx, s *session.Session) error {
		stopped, news, err := guard.Settle(tx, s, attempt)
		switch words := prose.Line(matches[0].Words, 120); {
		case stopped:
			c.Said.Denial = guard.Denial(matches)
			c.Tell("stopped `%s`: %q (%s %s).", what, words, attempt.Basis, cmp.Or(matches[0].Key, matches[0].ID))
		case news:
			c.Tell("the agent repeated `%s` after a reminder of %q, and it went through. `holdfast guard add` stops it for good.", what, words)
		}
		return err
	})
	// A guard holds without the store. A reminder does not: unrecorded, it would stop its call for ever.
	if attempt.Basis == guard.ByGuard {
		c.Said.Denial = guard.Denial(matches)
	} else {
		c.pending = false
	}
	return err
}
