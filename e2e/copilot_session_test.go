package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// copilotFull is a context size at which the client compacts, with the limit that startCopilot pins.
const copilotFull = 99_000

func copilotBinary(t testing.TB) string {
	t.Helper()
	return pinnedClient(t, "@github/copilot-"+npmPlatform()+"/copilot")
}

func copilotTest(t *testing.T) {
	t.Helper()
	copilotBinary(t)
	t.Parallel()
}

// startCopilot allows only the shell and edits, so holdfast's tools run by what `init` set up or not at all.
func startCopilot(p *testkit.Project) *oneShot {
	p.T.Helper()
	m, url := serveChat(p, "The history is being compacted")
	p.Write(filepath.Join(p.Home, ".copilot", "config.json"), `{"trustedFolders": ["`+p.Dir+`"]}`)
	p = confine(p, url).With(
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_MODEL=scripted",
		"COPILOT_PROVIDER_BASE_URL="+url+"/v1", "COPILOT_PROVIDER_MAX_PROMPT_TOKENS=100000",
	)
	return &oneShot{model: m, p: p, command: []string{copilotBinary(p.T), "--allow-tool=shell", "--allow-tool=write"}}
}

func TestCopilotKeepsRulesThroughCompactions(t *testing.T) {
	copilotTest(t)
	withControl(t, "copilot", func(t *testing.T, p *testkit.Project, kept int) {
		c := startCopilot(p)
		c.bury(threeRules)
		c.say("/compact")
		first := c.say("ok").afterCompaction()
		reads(t, first, 1, lossySummary)
		reads(t, first, kept, append(threeRules, "## Memory (holdfast)")...)

		// In the background the summary is made while the model goes on.
		const second = "More was done."
		c.summarizeAs(second)
		step := shellCall("bash", "sleep 1")
		done := c.say(task, step.withTokens(copilotFull), step, step)
		reads(t, done.find("request with the new summary", func(r request) bool { return strings.Contains(r.text, second) }), kept, threeRules...)
	})
}

func TestCopilotGivesRulesToASubagentAndBindsOurTools(t *testing.T) {
	copilotTest(t)
	p := testkit.New(t)
	install(p, "copilot")
	p.OK("init", "--host", "claude,copilot", "--project")
	c := startCopilot(p)
	done := c.say(noORMs+".",
		call("holdfast-memory_write", memoryWrite{Key: "rounding", Value: note, Type: "finding"}),
		call("task", testkit.Fields{"name": "sums", "description": "Look", "prompt": errand, "agent_type": "general-purpose"}),
		call("create", testkit.Fields{"path": p.Path("seats.go"), "file_text": "package seats\n"}).inSubagent(),
		shellCall("bash", "make test").withTokens(60_000),
		shellCall("bash", "sleep 1").withTokens(60_000), // the client writes its figures a moment late
	)
	testkit.Contains(t, done.notices, "holdfast: held")
	reads(t, done.first(), 1, noORMs)
	reads(t, done.subagentFirst(), 1, noORMs)
	reads(t, done.requests[len(done.requests)-1], 1, "75% of the way to a compaction")
	testkit.Contains(t, p.OK("resume"), note, "seats.go", "`make test` failed", `t1 "`+noORMs)

	c.summarizeAs("`make test` passes.")
	c.say("/compact")
	testkit.Contains(t, c.say("ok").notices, "1 contradiction")
}

func TestCopilotIsServedByClaudeCodesHooks(t *testing.T) {
	copilotTest(t)
	p := testkit.New(t)
	p.OK("init", "--host", "claude", "--project")
	verifyAtEnd(p)
	c := startCopilot(p)
	c.bury(threeRules)
	c.say("/compact")
	reads(t, c.say("ok").afterCompaction(), 1, threeRules...)
}
