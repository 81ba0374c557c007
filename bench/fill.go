//go:build linux

package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// disk is what the past sessions take, in bytes.
type disk struct{ events, toolCalls, record, index int64 }

// fill writes past sessions in bulk, with the events that the hooks would.
func (s *testStore) fill() error {
	p, err := admin.Open(s.Dir)
	if err != nil {
		return err
	}
	for n := 0; s.disk.events < int64(s.events) && err == nil; n++ {
		err = p.Record.Write(record.Quick, func(tx *record.Tx) error {
			err := s.pastSession(tx, fmt.Sprintf("%036d", n))
			head, headErr := tx.Head()
			s.disk.events = head.Events
			return errors.Join(err, headErr)
		})
	}
	if err = errors.Join(err, s.keepKnowledge(p), p.Record.Close(), mustSucceed(s.command("", "search", "bace"))); err != nil {
		return err
	}
	s.disk.record, s.disk.index = sizeOf(filepath.Join(p.Store, "record.db*")), sizeOf(filepath.Join(p.Store, "search.db*"))
	return nil
}

func sizeOf(pattern string) (size int64) {
	files, _ := filepath.Glob(pattern) // the pattern is well formed
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			size += info.Size()
		}
	}
	return size
}

// pastSession has 20 turns of 10 tool calls each, a rule in every fifth, and one compaction.
func (s *testStore) pastSession(tx *record.Tx, id string) error {
	past, err := session.Ensure(tx, session.Identity{ID: id, Host: "claude", Worktree: store.MainWorktree})
	if err != nil {
		return err
	}
	trail := record.NewSubject('t')
	observe := func(kind record.Kind, body any) {
		_, failure := tx.Append(record.Draft{Kind: kind, Author: record.Observed, Subject: trail, Body: body})
		err = errors.Join(err, failure)
	}
	observe(work.KindTrail, work.Owner{Session: past.Subject, Worktree: store.MainWorktree})
	for turn := 0; turn < 20 && err == nil; turn++ {
		prompt := s.sentence(25)
		err = past.Say(tx, record.User, session.Prompt{Text: prompt, ID: id, Host: "claude", Weight: 20})
		if err == nil && turn%5 == 0 {
			_, err = memory.Hold(tx, past, []memory.Content{memory.Captured("Never "+s.sentence(8), memory.Constraint)})
		}
		for call := range 10 {
			observe(s.toolCall(call))
		}
		err = errors.Join(err, past.Observe(tx, session.KindStop, session.Reading{Tokens: 90_000, Limit: 167_000, Model: "claude-sonnet-4-5", Mark: 1e6}))
	}
	return errors.Join(err, past.Observe(tx, session.KindCompact, session.Compaction{}),
		past.Observe(tx, session.KindSummary, session.Summary{Text: s.sentence(800)}),
		past.Observe(tx, session.KindDeliver, session.Delivery{Reason: "compact", Whole: true, Text: s.sentence(500)}))
}

// toolCall is one of six commands, three edits and a test run. Reads, which leave no event, are not counted.
func (s *testStore) toolCall(n int) (record.Kind, any) {
	s.disk.toolCalls++
	path := "internal/" + strings.ReplaceAll(s.sentence(2), " ", "/") + ".go"
	digest := fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, s.disk.toolCalls)))
	switch {
	case n < 6:
		return work.KindCommand, work.Command{Line: fmt.Sprintf("grep -rn '%s' %s | head -20", s.sentence(3), path), Exit: new(0)}
	case n < 9:
		return work.KindEdit, work.Edit{Path: path, Digest: digest}
	}
	line := "go test ./" + filepath.Dir(path) + "/..."
	return work.KindRun, work.Command{Line: line, Exit: new(0), Tree: digest[:24], Checks: []work.Check{{Kind: shell.Test, Command: line, Outcome: shell.Passed}}}
}

// keepKnowledge fills the hot set of facts, and sets five guards.
func (s *testStore) keepKnowledge(p *store.Project) error {
	err := p.Record.Write(record.Quick, func(tx *record.Tx) (err error) {
		for n := 0; n < facts.HotLimit && err == nil; n++ {
			// Words of its own, so that only a prompt which names the service brings it.
			fact := fmt.Sprintf("service%d: %s", n, strings.ReplaceAll(s.sentence(10)+" ", " ", "x "))
			_, err = facts.Write(tx, nil, facts.Content{Form: facts.Fact, Text: fact, Author: record.User})
		}
		return err
	})
	for _, rule := range []forbid.Rule{
		{Command: "git push -f|--force"}, {Command: "terraform destroy"}, {Command: "rm -rf"}, {Path: "db/migrations/**"}, {Path: ".env", Reads: true},
	} {
		if err == nil {
			_, err = guard.Add(p, rule, "It has gone wrong before")
		}
	}
	return err
}
