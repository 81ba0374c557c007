//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/testkit"
)

// The live sessions are played through the real hook, and then measured. The spare ones get no further prompts.
const (
	liveSessions  = 53
	spareSessions = 4
)

func liveSession(n int) string { return fmt.Sprint("live-", n) }

// testStore is a git project with a record of some size.
type testStore struct {
	testkit.Project
	words
	events     int
	transcript string
	imported   string // a second project, with as many imported turns
	guarded    string // a third, with many guards

	disk      disk
	importing importing
}

func newStore(dir string, events int) (*testStore, error) {
	s := &testStore{events: events, words: newWords()}
	s.Base, s.Home, s.Dir = dir, filepath.Join(dir, "home"), filepath.Join(dir, fmt.Sprint("project-", events))
	s.transcript, s.imported = filepath.Join(s.Home, "short.jsonl"), s.Dir+"-imported"
	for _, step := range []func() error{
		func() error { return mustSucceed(exec.Command("git", "init", "-q", s.Dir)) },
		func() error { return s.writeTranscript(s.transcript, 1e6) },
		s.fill, s.playLiveSessions, s.importTurns, s.setManyGuards,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *testStore) command(stdin string, args ...string) *exec.Cmd {
	return command(s.Dir, stdin, filepath.Join(s.Base, "holdfast"), args...)
}

func (s *testStore) hook(event, session string, fields testkit.Fields) *exec.Cmd {
	return s.command(s.Payload(event, session, fields), "hook", "claude")
}

// words draws made-up words with the long-tailed frequencies of real text.
type words struct{ zipf *rand.Zipf }

func newWords() words { return words{rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 2, 30_000)} }

func (w words) sentence(length int) string {
	const syllables = "bacedifoguhakelimonuparesitovuwa"
	var said []byte
	for range length {
		for n := w.zipf.Uint64() + 16; n > 0; n /= 16 {
			said = append(said, syllables[n%16*2:][:2]...)
		}
		said = append(said, ' ')
	}
	return strings.TrimSpace(string(said))
}

// livePrompt is one of a session's 30 prompts, of which 10 state a rule.
func (w words) livePrompt(turn int) string {
	if turn%3 == 0 {
		return fmt.Sprintf("Never use ORMs in package%d.", turn)
	}
	return "Look into why " + w.sentence(15) + " fails."
}

func (s *testStore) playLiveSessions() error {
	for n := range liveSessions {
		for turn := range 30 {
			if err := mustSucceed(s.hook("UserPromptSubmit", liveSession(n), testkit.Fields{"prompt": s.livePrompt(turn)})); err != nil {
				return err
			}
		}
	}
	return nil
}

func writeFile(path string, fill func(*bufio.Writer)) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	fill(out)
	return errors.Join(out.Flush(), file.Close())
}

// writeTranscript writes tool results and replies as Claude Code does.
func (s *testStore) writeTranscript(path string, size int) error {
	result, reply := s.sentence(600), s.sentence(80)
	return writeFile(path, func(out *bufio.Writer) {
		for n := 0; size > 0; n += 2 {
			written, _ := fmt.Fprintf(out, // Flush has the error
				`{"parentUuid":"u%d","isSidechain":false,"type":"user","message":{"role":"user","content":[{"type":"tool_result","content":%q}]},"uuid":"u%d","toolUseResult":{}}
{"parentUuid":"u%[3]d","isSidechain":false,"type":"assistant","message":{"model":"claude-sonnet-4-5","role":"assistant","content":[{"type":"text","text":%q}],"usage":{"input_tokens":40000}},"uuid":"u%d"}
`, n, result, n+1, reply, n+2)
			size -= max(written, 1)
		}
	})
}
