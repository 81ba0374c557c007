package e2e

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/holdfast/holdfast/internal/testkit"
)

const (
	keyEnter = "\r"
	keyTab   = "\t"
	keyUp    = "\x1b[A"
	keyDown  = "\x1b[B"
)

// claudeTerminal is Claude Code's terminal UI, the only place that has its own dialogs.
type claudeTerminal struct {
	*model
	t        testing.TB
	keyboard *os.File
	screen   string // a file with all that it has drawn
	seen     int    // how much of that came before the last key
	ends     string // a file that gains a byte at the end of each turn or /compact
	ended    int
}

// openClaude starts the UI in a trusted folder. It asks before any command that changes something.
func openClaude(p *testkit.Project) *claudeTerminal {
	p.T.Helper()
	p, m := serveClaude(p)
	c := &claudeTerminal{model: m, t: p.T, screen: filepath.Join(p.Base, "screen"), ends: filepath.Join(p.Base, "ends")}
	skipClaudesWelcome(p)
	mark := []testkit.Fields{{"type": "command", "command": "echo >> '" + c.ends + "'"}}
	settings, err := json.Marshal(testkit.Fields{"hooks": testkit.Fields{
		"Stop": []testkit.Fields{{"hooks": mark}}, "PostCompact": []testkit.Fields{{"matcher": "manual", "hooks": mark}},
	}})
	p.Must(err)
	cmd := exec.Command(claudeBinary(p.T), "--model", "sonnet", "--permission-mode", "default", "--settings", string(settings))
	cmd.Dir, cmd.Env = p.Dir, p.With(
		"TERM=xterm-256color", "CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION=false", "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL=1",
		"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1", // a subagent then ends within its turn
	).Env
	screen, err := os.Create(c.screen)
	p.Must(err)
	c.keyboard, err = pty.StartWithSize(cmd, &pty.Winsize{Rows: 60, Cols: 200})
	p.Must(err)
	go func() { _, _ = io.Copy(screen, c.keyboard) }() // until the terminal closes
	p.T.Cleanup(func() {
		_, _ = cmd.Process.Kill(), cmd.Wait()
		_, _ = c.keyboard.Close(), screen.Close()
	})
	c.await("for shortcuts")
	return c
}

func skipClaudesWelcome(p *testkit.Project) {
	p.T.Helper()
	path := filepath.Join(p.Home, ".claude.json")
	var state struct {
		Onboarded bool                      `json:"hasCompletedOnboarding"`
		Keys      testkit.Fields            `json:"customApiKeyResponses"`
		Projects  map[string]testkit.Fields `json:"projects"`
	}
	state.Projects = map[string]testkit.Fields{p.Dir: {}}
	if data, err := os.ReadFile(path); err == nil {
		p.Must(json.Unmarshal(data, &state))
	}
	state.Onboarded, state.Keys = true, testkit.Fields{"approved": []string{claudeKey[len(claudeKey)-20:]}}
	state.Projects[p.Dir]["hasTrustDialogAccepted"] = true
	data, err := json.Marshal(state)
	p.Must(err)
	p.Write(path, string(data))
}

// drawn is what came since the last key. It has no spaces, since the UI moves the cursor in their place.
func (c *claudeTerminal) drawn() string {
	all, _ := os.ReadFile(c.screen)
	return regexp.MustCompile(`\x1b\[[0-9;?<>=]*[a-zA-Z]|\s`).ReplaceAllString(string(all[c.seen:]), "")
}

func (c *claudeTerminal) until(what string, holds func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.t.Fatalf("%s never came; the screen has:\n%s", what, c.drawn())
		}
	}
}

func (c *claudeTerminal) await(text string) {
	c.t.Helper()
	c.until(text, func() bool { return strings.Contains(c.drawn(), strings.ReplaceAll(text, " ", "")) })
}

// press pauses before each key, as a person does: the UI takes a burst for a paste, and a new dialog ignores keys.
func (c *claudeTerminal) press(keys ...string) {
	c.t.Helper()
	for _, key := range keys {
		time.Sleep(500 * time.Millisecond)
		all, _ := os.ReadFile(c.screen)
		c.seen = len(all)
		if _, err := c.keyboard.WriteString(key); err != nil {
			c.t.Fatal(err)
		}
	}
}

// enter types a line, and sends it once the UI shows it.
func (c *claudeTerminal) enter(line string) {
	c.t.Helper()
	c.press(line)
	c.until("an echo", func() bool { return c.drawn() != "" })
	c.press(keyEnter)
}

// begin sends a prompt, and does not wait.
func (c *claudeTerminal) begin(prompt string, replies ...reply) {
	c.t.Helper()
	c.play(replies...)
	c.enter(prompt)
}

// finish waits for the end of the turn.
func (c *claudeTerminal) finish() turn {
	c.t.Helper()
	c.ended++
	c.until("the end of the turn", func() bool {
		ends, _ := os.ReadFile(c.ends)
		return len(ends) >= c.ended
	})
	requests, unplayed := c.take()
	if len(unplayed) > 0 {
		c.t.Fatalf("the turn ended with replies left %+v", unplayed)
	}
	return turn{t: c.t, requests: requests}
}

func (c *claudeTerminal) say(prompt string, replies ...reply) turn {
	c.t.Helper()
	c.begin(prompt, replies...)
	return c.finish()
}
