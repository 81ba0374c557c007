package e2e

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// geminiFull is a context size at which the client compresses before its next request: over half the window.
const geminiFull = 600_000

const geminiSettings = `{"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": false},
"telemetry": {"enabled": false}, "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}}`

// gemini is one conversation with Gemini CLI. Headless, it takes one prompt a run, so each later one is a resume.
type gemini struct {
	*model
	p       *testkit.Project
	session string
}

func geminiScript(t testing.TB) string {
	t.Helper()
	return pinnedClient(t, "@google/gemini-cli/bundle/gemini.js")
}

// geminiTest starts a test. It skips before anything is installed, if it must.
func geminiTest(t *testing.T) {
	t.Helper()
	geminiScript(t)
	t.Parallel()
}

func startGemini(p *testkit.Project) *gemini {
	p.T.Helper()
	m := newModel()
	url := serve(p.T, geminiAPI(p.T, m))
	path, settings := filepath.Join(p.Home, ".gemini", "settings.json"), testkit.Decode[testkit.Fields](p.T, geminiSettings)
	if installed, err := os.ReadFile(path); err == nil {
		p.Must(json.Unmarshal(installed, &settings))
	}
	p.Write(path, testkit.JSONLines(settings))
	return &gemini{model: m, p: confine(p, url).With(
		"GOOGLE_GEMINI_BASE_URL="+url, "GEMINI_API_KEY=made-up-for-a-loopback-mock",
		"GEMINI_CLI_TRUST_WORKSPACE=true", "GEMINI_CLI_NO_RELAUNCH=true",
	)}
}

// say runs one prompt to its end. holdfast's tools are not among those allowed
// here, so they run by what `init` set up or not at all.
func (g *gemini) say(prompt string, replies ...reply) turn {
	t := g.p.T
	t.Helper()
	g.play(replies...)
	args := []string{
		geminiScript(t), "-m", "gemini-2.5-pro", "--output-format", "json",
		"--allowed-tools", "run_shell_command,write_file,invoke_agent", "-p", prompt,
	}
	if g.session != "" {
		args = append(args, "--resume", g.session)
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "node", args...)
	cmd.Dir, cmd.Env = g.p.Dir, g.p.Env
	result := testkit.Finish(cmd)
	requests, unplayed := g.take()
	if result.Status != 0 || len(unplayed) > 0 {
		t.Fatalf("the turn %.80q exited %d with replies left %+v\n%s%s", prompt, result.Status, unplayed, result.Stdout, result.Stderr)
	}
	testkit.Lacks(t, result.Stderr, "MCP issues")
	g.session = testkit.Decode[struct {
		Session string `json:"session_id"`
	}](t, result.Stdout).Session
	return turn{t: t, session: g.session, requests: requests}
}

// geminiLongAnswer pushes what came before it out of the newest 30% of the history, which a compression keeps.
func geminiLongAnswer() reply {
	var text strings.Builder
	for i := range 1000 { // the client takes repetition for a loop, and random letters may spell a word for a secret
		fmt.Fprintf(&text, "%.13x ", sha256.Sum256(fmt.Append(nil, i)))
	}
	return answer(text.String())
}

func geminiShell(command string) reply {
	return call("run_shell_command", testkit.Fields{"command": command})
}

func geminiNote(key, value string) reply {
	return call("mcp_holdfast_memory_write", memoryWrite{Key: key, Value: value, Type: "finding"})
}
