package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// openclaw runs each turn in a process of its own, without a gateway.
type openclaw struct {
	*model
	p *testkit.Project
}

// openclawTest skips unless asked: the client is over 600 MB, needs its own Node, and takes 15 s a turn.
func openclawTest(t *testing.T) {
	t.Helper()
	if os.Getenv("HOLDFAST_E2E_OPENCLAW") == "" {
		t.Skip("set HOLDFAST_E2E_OPENCLAW to a node_modules folder with openclaw and node-" + npmPlatform() + "; see docs/contributing.md")
	}
	t.Parallel()
}

// startOpenclaw writes a person's configuration, with the project as the workspace.
func startOpenclaw(p *testkit.Project) *openclaw {
	m := newModel()
	api := serve(p.T, chatCompletionsAPI(p.T, m, func(r *request, _ http.Header) {
		if len(r.tools) == 0 {
			r.purpose = toSummarize
		}
	}))
	workspace, err := json.Marshal(p.Dir)
	p.Must(err)
	p.Write(filepath.Join(p.Home, ".openclaw", "openclaw.json"), fmt.Sprintf(`{
		"models": {"providers": {"mock": {"baseUrl": "%s/v1", "apiKey": "made-up-for-a-loopback-mock", "api": "openai-completions",
			"models": [{"id": "m", "name": "m", "contextWindow": 100000, "maxTokens": 4000, "compat": {"supportsUsageInStreaming": true}}]}}},
		"agents": {"defaults": {"workspace": %s, "skipBootstrap": true, "model": {"primary": "mock/m"},
			"compaction": {"mode": "default", "keepRecentTokens": 1, "memoryFlush": {"enabled": false}}}}}`, api, workspace))
	return &openclaw{m, confine(p, api).With("OPENCLAW_DISABLE_BONJOUR=1")}
}

func (c *openclaw) say(prompt string, replies ...reply) turn {
	c.p.T.Helper()
	c.play(replies...)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	modules := os.Getenv("HOLDFAST_E2E_OPENCLAW")
	cmd := exec.CommandContext(ctx, filepath.Join(modules, "node-"+npmPlatform(), "bin", "node"),
		filepath.Join(modules, "openclaw", "openclaw.mjs"), "agent", "--local", "--agent", "main", "--message", prompt)
	cmd.Dir, cmd.Env = c.p.Home, c.p.Env // a gateway does not run in the workspace
	result := testkit.Finish(cmd)
	requests, unplayed := c.take()
	if result.Status != 0 || len(unplayed) > 0 {
		c.p.T.Fatalf("the turn %.80q exited %d with replies left %+v\n%s%s", prompt, result.Status, unplayed, result.Stdout, result.Stderr)
	}
	return turn{t: c.p.T, requests: requests}
}

func TestOpenclawKeepsRulesAndWorkThroughACompaction(t *testing.T) {
	openclawTest(t)
	p := testkit.New(t)
	p.Write("run_tests.sh", "exit 3\n")
	c := startOpenclaw(p)
	p.OK("init", "--host", "openclaw", "--user")
	verifyAtEnd(p)

	done := c.say(strings.Join(threeRules, ". ")+".",
		call("tool_call", testkit.Fields{"id": "holdfast__memory_write", "args": memoryWrite{Key: "rounding", Value: note, Type: "finding"}}),
		call("write", testkit.Fields{"path": "seats.sql", "content": "CREATE TABLE seats ();"}),
		call("exec", testkit.Fields{"command": "sh run_tests.sh"}).withTokens(45_000),
		answer("OK.").withTokens(99_000))
	reads(t, done.find("reminder", func(r request) bool { return strings.Contains(r.text, "Key findings survive") }), 1, "Key findings survive")
	testkit.Contains(t, p.OK("log", "--json"), `"exit": 3`)
	testkit.Lacks(t, p.Values(""), note)

	next := c.say("ok").afterCompaction()
	reads(t, next, 1, note, "last edited first: seats.sql", "run_tests.sh` failed")
	for _, rule := range threeRules {
		reads(t, next, 1, `] "`+rule)
	}
}

func TestOpenclawAloneLosesRules(t *testing.T) {
	openclawTest(t)
	c := startOpenclaw(testkit.New(t))
	c.say(strings.Join(threeRules, ". ")+".", call("exec", testkit.Fields{"command": "true"}), answer("OK.").withTokens(99_000))
	reads(t, c.say("ok").afterCompaction(), 0, threeRules...)
}
