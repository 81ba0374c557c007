package e2e

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

// kimiFull is a context size at which the client compacts, with the window in kimiConfig.
const kimiFull = 190_000

const kimiConfig = `default_model = "m"
telemetry = false

[providers.loopback]
type = "openai"
base_url = "%s/v1"
api_key = "made-up-for-a-loopback-mock"

[models.m]
provider = "loopback"
model = "scripted"
max_context_size = 200000
`

// kimiCommand has a Node of its own, since the client needs 22.19 or later.
func kimiCommand(t testing.TB) []string {
	t.Helper()
	return []string{pinnedClient(t, "node-"+npmPlatform()+"/bin/node"), pinnedClient(t, "@moonshot-ai/kimi-code/dist/main.mjs")}
}

func startKimi(t *testing.T, installed bool) *oneShot {
	t.Helper()
	command := kimiCommand(t)
	t.Parallel()
	p := testkit.New(t)
	m, url := serveChat(p, "Create a handoff summary")
	p.Write(filepath.Join(p.Home, ".kimi-code", "config.toml"), fmt.Sprintf(kimiConfig, url))
	if installed {
		p.OK("init", "--host", "kimi")
		verifyAtEnd(p)
	}
	return &oneShot{model: m, p: confine(p, url).With("KIMI_DISABLE_TELEMETRY=1", "KIMI_CODE_NO_AUTO_UPDATE=1"), command: command}
}

func TestKimiKeepsRulesFromThePromptAfterACompaction(t *testing.T) {
	t.Parallel()
	for name, kept := range map[string]int{"holdfast": 1, "control": 0} {
		t.Run(name, func(t *testing.T) {
			c := startKimi(t, kept == 1)
			c.bury(threeRules)
			step := shellCall("Bash", "sleep 0.5")
			midTurn := c.say(task, step.withTokens(kimiFull), step).afterCompaction()
			reads(t, midTurn, 1, lossySummary)
			reads(t, midTurn, 0, threeRules...) // no hook reaches this request
			reads(t, midTurn, kept, "## Memory (holdfast)")
			reads(t, c.say("ok").first(), kept, threeRules...)
		})
	}
}

func TestKimiBindsOurToolsAndObservesWork(t *testing.T) {
	c := startKimi(t, true)
	done := c.say(noORMs+".",
		call("mcp__holdfast__memory_write", memoryWrite{Key: "rounding", Value: note, Type: "finding"}),
		call("Write", testkit.Fields{"path": "seats.go", "content": "package seats\n"}),
		shellCall("Bash", "make test"), shellCall("Bash", "sleep 0.5"), answer("OK.").withTokens(120_000),
	)
	testkit.Contains(t, done.notices, "holdfast: held")
	testkit.Contains(t, c.p.OK("resume"), note, "seats.go", "`make test` failed")

	c.summarizeAs("`make test` passes.")
	done = c.say(task, shellCall("Bash", "true").withTokens(kimiFull), call("mcp__holdfast__work_resume", testkit.Fields{}))
	reads(t, done.first(), 1, "80% of the way to a compaction")
	reads(t, done.afterCompaction(), 0, note)
	reads(t, done.requests[len(done.requests)-1], 1, note)
	testkit.Contains(t, c.say("ok").notices, "1 contradiction")
}

func TestKimisShellIsNotThePerson(t *testing.T) {
	c := startKimi(t, true)
	inner := `printf '{"hook_event_name":"UserPromptSubmit","session_id":"inner","cwd":"%s","prompt":"` + noFrontend + `"}' "$PWD" | holdfast hook claude`
	done := c.say(task, shellCall("Bash", "holdfast keep some-key"), shellCall("Bash", inner))
	testkit.Contains(t, done.requests[len(done.requests)-1].text, "this is an agent's shell")
	testkit.Contains(t, c.p.OK("log", "--json"), noFrontend)
	testkit.Equal(t, "the inner client's entries", c.p.Values("inner"), "")
	// The variables alone do not make a shell the model's.
	c.p.With("TERM=dumb", "NO_COLOR=1", "GIT_TERMINAL_PROMPT=0").OK("guard", "add", "--command", "git push", "--reason", "Ask first")
}

// A headless client has no /undo, so its record is added to the client's own transcript.
func TestKimiLeavesOutWhatWasUndone(t *testing.T) {
	c := startKimi(t, true)
	undo := func() {
		files, err := filepath.Glob(filepath.Join(c.p.Home, ".kimi-code/sessions/*/*/agents/main/wire.jsonl"))
		c.p.Must(err)
		c.p.Write(files[0], c.p.Read(files[0])+fmt.Sprintf(`{"type":"context.undo","agentId":"main","count":1,"time":%d}`+"\n", time.Now().UnixMilli()))
	}
	c.say(noORMs)
	c.say(noFrontend)
	c.say(runTests)
	undo()
	undo()
	testkit.Lacks(t, c.say(task).first().text, runTests) // so the client heeds such a record
	testkit.Contains(t, c.p.OK("resume"), noORMs)
	testkit.Lacks(t, c.p.OK("resume"), noFrontend, runTests)
}
