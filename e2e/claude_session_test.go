package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestClaudeHasTheToolsAndNoTextBeforeABoundary(t *testing.T) {
	c := startClaude(claudeProject(t))
	first := c.say(noORMs)
	// ToolSearch shows that this client does defer tools.
	for _, tool := range []string{"mcp__holdfast__memory_write", "ToolSearch"} {
		if tools := first.first().tools; !slices.Contains(tools, tool) {
			t.Errorf("%s is not loaded in the first request: %v", tool, tools)
		}
	}
	testkit.Contains(t, first.notices, "holdfast: held")

	c.say(task, claudeBash("true"), claudeNote("rounding", note))
	last := c.say("ok").first()
	reads(t, last, 1, noORMs, task, note)
	reads(t, last, 0, "hook additional context", "hook success", "holdfast: held", briefOpening)
}

// After /clear and with --continue the MCP server's own idea of the session is wrong.
func TestClaudeWritesToTheCallingSession(t *testing.T) {
	const before, cleared, continued = "Invoices round up.", "Refunds round down.", "Credits never round."
	p := claudeProject(t)
	c := startClaude(p)
	first := c.say(task, claudeNote("invoices", before)).session
	c.say("/clear")
	second := c.say(task, claudeNote("refunds", cleared)).session
	c.quit()
	startClaude(p, "--continue").say("ok", claudeNote("credits", continued))

	testkit.Contains(t, p.Values(first), before)
	testkit.Lacks(t, p.Values(first), cleared, continued)
	testkit.Contains(t, p.Values(second), cleared, continued)
	testkit.Lacks(t, p.Values(second), before)
}

func TestClaudeResumeDoesNotRepeatTheBrief(t *testing.T) {
	p := claudeProject(t)
	c := startClaude(p)
	c.state(threeRules...)
	session := c.say(task).session
	reads(t, c.compact(), 1, briefOpening)
	c.say("Now add an index on the team column.") // so that a second brief would differ: the client drops an identical one itself
	c.quit()

	resumed := startClaude(p, "--resume", session).say("ok").first()
	reads(t, resumed, 1, briefOpening)
	reads(t, resumed, 1, threeRules...)
}

func TestClaudeForkInheritsTheEntries(t *testing.T) {
	const forkRule = "Never edit the migrations by hand"
	p := claudeProject(t)
	c := startClaude(p)
	c.state(threeRules...)
	parent := c.say(task, claudeNote("rounding", note)).session
	c.quit()

	c = startClaude(p, "--resume", parent, "--fork-session")
	fork := c.say(forkRule).session
	c.say(task)
	texts := append([]string{note, forkRule}, threeRules...)
	reads(t, c.compact(), 1, texts...)
	testkit.Contains(t, p.Values(fork), texts...)
	testkit.Lacks(t, p.Values(parent), forkRule)
}

func TestClaudeLeavesOutARewoundPrompt(t *testing.T) {
	p := claudeProject(t)
	c := startClaude(p)
	kept := c.say(noORMs)
	c.say(noFrontend)
	c.quit()
	testkit.Contains(t, p.Values(kept.session), noFrontend)

	// The headless form of /rewind: the transcript branches at that message.
	c = startClaude(p, "--resume", kept.session, "--resume-session-at", kept.end)
	branched := c.say(runTests).first()
	c.say(task)
	after := c.compact()
	reads(t, after, 1, noORMs, runTests)
	reads(t, after, 0, noFrontend)
	reads(t, branched, 0, noFrontend)
}

func TestClaudeStartedByTheModelIsNotTheUser(t *testing.T) {
	p := claudeProject(t)
	c := startClaude(p)
	const inner = "7b0c1f0e-52a4-4c55-9d0b-3f6a1e8c2d47"
	command := fmt.Sprintf("'%s' -p --model sonnet --session-id %s '%s' </dev/null", claudeBinary(t), inner, noFrontend)
	outer := c.say(noORMs, claudeBash(command)).session

	testkit.Contains(t, p.OK("log", "--session", inner), noFrontend) // its hooks did run
	testkit.Lacks(t, p.Values(inner), noFrontend)
	testkit.Lacks(t, p.Values(outer), noFrontend)

	c.say(runTests)
	testkit.Contains(t, p.Values(outer), noORMs, runTests)
}
