package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/engine"
	"github.com/holdfast/holdfast/internal/forbid"
	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/kept"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/trial"
)

// liveSessions are played through the real hook, and then measured.
const liveSessions = 22

func liveSession(n int) string { return fmt.Sprint("live-", n) }

// store is a git project with a record of some size.
type store struct {
	trial.Project
	binary string
	events int
	random *rand.Rand

	imported string // a second project, with as many imported turns
}

func newStore(dir, binary string, events int) (*store, error) {
	s := &store{binary: binary, events: events, random: rand.New(rand.NewPCG(1, 2))}
	s.Home, s.Dir = filepath.Join(dir, "home"), filepath.Join(dir, fmt.Sprint("project-", events))
	s.Env = []string{"HOME=" + s.Home, "USERPROFILE=" + s.Home, "PATH=" + os.Getenv("PATH")}
	os.Clearenv() // this process fills the store, and must not touch the user's files either
	for _, pair := range s.Env {
		name, value, _ := strings.Cut(pair, "=")
		if err := os.Setenv(name, value); err != nil {
			return nil, err
		}
	}
	if output, err := exec.Command("git", "init", "-q", s.Dir).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("git init: %w: %s", err, output)
	}
	if err := s.fill(); err != nil {
		return nil, err
	}
	return s, errors.Join(s.playLiveSessions(), s.importTurns())
}

func (s *store) command(stdin string, args ...string) *exec.Cmd {
	cmd := exec.Command(s.binary, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = s.Dir, s.Env, strings.NewReader(stdin)
	return cmd
}

func (s *store) hook(event, session string, fields trial.Fields) *exec.Cmd {
	return s.command(s.Payload(event, session, fields), "hook", "claude")
}

// sentence draws made-up words with the long-tailed frequencies of real text.
func (s *store) sentence(length int) string {
	syllables := strings.Fields("ba ce di fo gu ha ke li mo nu pa re si to vu wa")
	zipf := rand.NewZipf(s.random, 1.1, 2, 30_000)
	words := make([]string, length)
	for i := range words {
		for n := zipf.Uint64() + 16; n > 0; n /= 16 {
			words[i] += syllables[n%16]
		}
	}
	return strings.Join(words, " ")
}

// fill writes past sessions in bulk, through the features' own code.
func (s *store) fill() error {
	p, err := engine.Open(s.Dir)
	if err != nil {
		return err
	}
	for n, written := 0, int64(0); written < int64(s.events) && err == nil; n++ {
		err = p.Record.Write(record.Quick, func(tx *record.Tx) error {
			past, err := session.Ensure(tx, session.Identity{ID: fmt.Sprint("past-", n), Host: "claude", Worktree: p.Worktree})
			for turn := 0; turn < 50 && err == nil; turn++ {
				err = s.pastTurn(tx, past, turn)
			}
			head, headErr := tx.Head()
			written = head.Events
			return errors.Join(err, headErr)
		})
	}
	return errors.Join(err, s.keepKnowledge(p), p.Record.Close())
}

// keepKnowledge fills the hot set of facts, and sets five guards.
func (s *store) keepKnowledge(p *project.Project) error {
	err := p.Record.Write(record.Quick, func(tx *record.Tx) (err error) {
		for n := 0; n < kept.HotLimit && err == nil; n++ {
			// Words of its own, so that only a prompt which names the service brings it.
			fact := fmt.Sprintf("service%d: %s", n, strings.ReplaceAll(s.sentence(10)+" ", " ", "x "))
			_, err = kept.Write(tx, nil, kept.Content{Form: kept.Fact, Text: fact, Author: record.User})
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

func (s *store) pastTurn(tx *record.Tx, past *session.Session, turn int) error {
	prompt := s.sentence(25)
	err := past.Say(tx, record.User, session.Prompt{Text: prompt, Substantive: true, Rest: []session.Range{{End: len(prompt), Weight: 20}}})
	if err == nil && turn%5 == 0 {
		_, err = memory.Hold(tx, past, []memory.Content{memory.Captured("Never "+s.sentence(8), memory.Constraint)})
	}
	return errors.Join(err, past.Observe(tx, session.KindStop, session.Empty{}))
}

// playLiveSessions gives each 30 prompts, of which 10 state a rule.
func (s *store) playLiveSessions() error {
	for n := range liveSessions {
		for turn := range 30 {
			prompt := "Look into why " + s.sentence(15) + " fails."
			if turn%3 == 0 {
				prompt = fmt.Sprintf("Never use ORMs in package%d.", turn)
			}
			if err := s.hook("UserPromptSubmit", liveSession(n), trial.Fields{"prompt": prompt}).Run(); err != nil {
				return err
			}
		}
	}
	return nil
}

// importTurns fills a project of its own, where no other case leaves events for a search to catch up with.
func (s *store) importTurns() error {
	s.imported = s.Dir + "-imported"
	var turns bytes.Buffer
	for n := range s.events {
		fmt.Fprintf(&turns, `{"id":"t%d","session":"s%d","time":"2026-01-02T03:04:05Z","speaker":"%s","text":"%s"}`+"\n",
			n, n/50, []string{"Ana", "Ben"}[n%2], s.sentence(25))
	}
	file := filepath.Join(s.imported, "turns.jsonl")
	if err := errors.Join(os.Mkdir(s.imported, 0o700), os.WriteFile(file, turns.Bytes(), 0o600)); err != nil {
		return err
	}
	cmd := s.command("", "sessions", "import", file)
	cmd.Dir = s.imported
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("sessions import: %w: %s", err, output)
	}
	return nil
}
