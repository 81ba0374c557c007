package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// survive types the prompts, has the agent write a note, and compacts in each of three ways.
func (c *claude) survive(kept int, prompts, rules []string) {
	c.t.Helper()
	c.state(prompts...)
	c.say("Look at the rounding bug.", claudeNote("rounding", note))
	texts := append(slices.Clone(rules), note)
	reads(c.t, c.say("ok").first(), 1, texts...)

	// Each summary is different, to show that each check follows a compaction of its own.
	summary := lossySummary
	check := func(r request) {
		c.t.Helper()
		reads(c.t, r, 1, summary)
		reads(c.t, r, kept, texts...)
		reads(c.t, r, 0, "<persisted-output>") // the client's preview of a hook's output that is too long
		summary += " More was done."
		c.summarizeAs(summary)
	}
	check(c.compact())

	c.say("ok", answer("OK.").withTokens(claudeFull))
	check(c.say("ok").afterCompaction())

	midLoop := c.say(task, claudeBash("true"), claudeBash("true"), claudeBash("true").withTokens(claudeFull)).afterCompaction()
	check(midLoop)
	reads(c.t, midLoop, kept, task)
}

func TestClaudeKeepsRulesThroughThreeCompactions(t *testing.T) {
	claudeTest(t)
	withControl(t, "claude", func(_ *testing.T, p *testkit.Project, kept int) {
		startClaude(p).survive(kept, threeRules, threeRules)
	})
}

func TestClaudeKeeps200Rules(t *testing.T) {
	claudeTest(t)
	rules := manyRules(200)
	var prompts []string
	for some := range slices.Chunk(rules, 5) {
		prompts = append(prompts, strings.Join(some, ". ")+".")
	}
	withControl(t, "claude", func(_ *testing.T, p *testkit.Project, kept int) {
		startClaude(p).survive(kept, prompts, rules)
	})
}

func TestClaudeKeepsRulesInAWorktreeAddedAfterInit(t *testing.T) {
	p := claudeProject(t)
	worktree := filepath.Join(p.Base, "feature")
	p.Git("worktree", "add", "-q", worktree)
	startClaude(p.In(worktree)).survive(1, threeRules, threeRules)
}

func TestClaudeKeepsRulesAfterAClean(t *testing.T) {
	p := claudeProject(t)
	p.Git("clean", "-fdx")
	startClaude(p).survive(1, threeRules, threeRules)
}

func TestClaudeGetsNothingInAProjectThatIsOff(t *testing.T) {
	claudeTest(t)
	p := testkit.New(t)
	p.In("../elsewhere").OK("init", "--host", "claude")
	leftAlone(p, startClaude(p).say(noORMs))
}

func TestClaudeKeepsRulesAfterUserInit(t *testing.T) {
	claudeTest(t)
	p := testkit.New(t)
	p.In(filepath.Join(p.Base, "elsewhere")).OK("init", "--host", "claude", "--user")
	verifyAtEnd(p)
	startClaude(p).survive(1, threeRules, threeRules)
}

func TestClaudeDoublesNothingWithBothInstalls(t *testing.T) {
	p := claudeProject(t)
	p.OK("init", "--host", "claude", "--project")
	c := startClaude(p)
	if notices := c.say(noORMs).notices; strings.Count(notices, "holdfast: held") != 1 {
		t.Errorf("want one receipt, got:\n%s", notices)
	}
	c.survive(1, threeRules[1:], threeRules)
	// Prompts that were recorded twice would put the request on a later turn.
	testkit.Contains(t, p.OK("resume"), `t10 "`+task)
}

func TestClaudeGivesRulesToASubagent(t *testing.T) {
	claudeTest(t)
	withControl(t, "claude", func(t *testing.T, p *testkit.Project, kept int) {
		c := startClaude(p)
		c.state(threeRules...)
		step := claudeBash("true").inSubagent()
		done := c.say(task, claudeAgent("Find where invoices are summed."), step, step, step.withTokens(claudeFull))
		reads(t, done.subagentFirst(), kept, threeRules...)
		reads(t, done.subagentAfterCompaction(), kept, threeRules...)
	})
}
