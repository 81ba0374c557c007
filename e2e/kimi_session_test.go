package e2e

import (
	"fmt"
	"path/filepath"
	"testing"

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
