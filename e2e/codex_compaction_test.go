package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// prime states the rules, and then says so much that the client will not keep them itself.
func (c *codex) prime(rules ...string) {
	c.t.Helper()
	c.say(strings.Join(rules, ". ") + ".")
	c.crowdOut()
}

func TestCodexKeepsRulesThroughThreeCompactions(t *testing.T) {
	codexTest(t)
	withControl(t, "codex", func(t *testing.T, p *testkit.Project, kept int) {
		c := startCodex(p)
		rules := append(manyRules(200), threeRules...) // twice the client's usual cap
		c.prime(rules...)
		texts := append([]string{note}, rules...)
		reads(t, c.say("Look at the rounding bug.", codexNote()).first(), 1, rules...)

		// Each summary is different, to show that each check follows a compaction of its own.
		summary := lossySummary
		check := func(r request) {
			t.Helper()
			reads(t, r, 1, summary)
			reads(t, r, kept, texts...)
			summary += " More was done."
			c.summarizeAs(summary)
		}
		check(c.compact())
		c.say("ok", answer("OK.").withTokens(codexFull))
		check(c.say("ok").afterCompaction())
		check(c.say(task, codexShell("true"), codexShell("true").withTokens(codexFull)).afterCompaction())
	})
}

func TestCodexKeepsANoteWhenTheServerCompacts(t *testing.T) {
	c := startCodex(codexProject(t), "model_providers.mock.name=OpenAI")
	c.say(task, codexNote())
	after := c.compact()
	reads(t, after, 0, lossySummary)
	reads(t, after, 1, briefOpening, note)
}

func TestCodexKeepsRulesIfThePersonQuitsAfterACompaction(t *testing.T) {
	p := codexProject(t)
	c := startCodex(p)
	c.prime(threeRules...)
	reads(t, c.compact(), 1, threeRules...)
	c.say("/compact")
	c.quit()
	reads(t, launchCodex(p).open("thread/resume", c.thread).say("ok").first(), 1, threeRules...)
}

func TestCodexKeepsRulesInALinkedWorktree(t *testing.T) {
	p := codexProject(t)
	dir := filepath.Join(p.Base, "feature")
	p.Git("worktree", "add", "-q", dir)
	worktree := p.In(dir)
	p.Git("clean", "-fdx")
	c := startCodex(worktree)
	testkit.Lacks(t, worktree.OK("doctor"), "approve")
	c.prime(threeRules...)
	c.say(task, codexNote())
	reads(t, c.compact(), 1, noORMs, note)
}

func TestCodexAnswersOnceWhicheverInstallIsApproved(t *testing.T) {
	codexTest(t)
	for _, c := range []string{"--user: user", "--user: project", "--user: user project", ": user", ": project", ": user project"} {
		t.Run(c, func(t *testing.T) {
			t.Parallel()
			flag, approved, _ := strings.Cut(c, ":")
			sources := strings.Fields(approved)
			p := testkit.New(t)
			p.OK("init", "--host", "codex", "--project")
			p.Exits(0, strings.Fields("init --host codex "+flag)...)
			verifyAtEnd(p)
			testkit.Contains(t, p.Run("", "doctor").Stdout, "approve")
			c := launchCodex(p)
			c.approve(sources...)
			testkit.Lacks(t, p.OK("doctor"), "approve")
			c.open("thread/start", "").prime(threeRules...)
			c.say(task)
			reads(t, c.compact(), 1, briefOpening, noORMs)
			// Prompts that were recorded twice would put the request on a later turn.
			testkit.Contains(t, p.OK("resume"), `t3 "`+task)
		})
	}
}

func TestCodexKeepsAProjectsHooksUntilTheNewOnesAreApproved(t *testing.T) {
	codexTest(t)
	p := testkit.New(t)
	p.OK("init", "--host", "codex", "--project")
	for range 2 {
		testkit.Contains(t, p.Exits(0, "init", "--host", "codex").Stderr, "stay until you have approved")
		testkit.Contains(t, p.Read(".codex/hooks.json"), "hook codex")
	}
	launchCodex(p).approve("user")
	p.OK("init", "--host", "codex")
	testkit.Equal(t, "files in the checkout", p.Git("ls-files", "--others"), "")
	testkit.Contains(t, launchCodex(p).open("thread/start", "").say(noORMs).notices, "holdfast: held")
}

func TestCodexGetsNothingInAProjectThatIsOff(t *testing.T) {
	codexTest(t)
	p := testkit.New(t)
	p.In("../elsewhere").OK("init", "--host", "codex")
	leftAlone(p, startCodex(p).say(noORMs))
}

func TestCodexGivesRulesToASubagent(t *testing.T) {
	codexTest(t)
	withControl(t, "codex", func(t *testing.T, p *testkit.Project, kept int) {
		c := startCodex(p)
		c.prime(threeRules...)
		step := codexShell("true").inSubagent()
		spawn := call("multi_agent_v1.spawn_agent", testkit.Fields{"message": "Find where invoices are summed."})
		done := c.say(task, spawn, step.withTokens(codexFull), step)
		reads(t, done.subagentFirst(), kept, threeRules...)
		// No hook reaches a subagent between its summary and its next tool call.
		reads(t, done.subagentAfterCompaction(), 0, threeRules...)
		var last request
		for _, r := range done.requests {
			if r.subagent {
				last = r
			}
		}
		reads(t, last, kept, threeRules...)
	})
}

func TestCodexForksAndTakesBackTurns(t *testing.T) {
	p := codexProject(t)
	c := startCodex(p)
	c.say(noORMs)
	regretted := c.say(noFrontend)
	c.ask("thread/revert", testkit.Fields{"threadId": c.thread, "beforeTurnId": regretted.end})
	c.crowdOut()
	after := c.compact()
	reads(t, after, 1, noORMs)
	reads(t, after, 0, noFrontend)

	c.open("thread/fork", c.thread).say(runTests)
	testkit.Contains(t, p.Values(c.thread), noORMs, runTests)
	testkit.Lacks(t, p.Values(regretted.session), runTests)
}

func TestCodexForkFromAnEarlierTurnHasTheRulesOfThatTurn(t *testing.T) {
	p := codexProject(t)
	c := startCodex(p)
	c.play(answer("OK."))
	first := c.begin(noORMs + ". Always use tabs in Makefiles.")
	c.finish("completed")
	c.say(noFrontend + ". Never use tabs in Makefiles.")
	testkit.Lacks(t, p.Values(c.thread), "Always use tabs")
	c.thread = c.ask("thread/fork", testkit.Fields{"threadId": c.thread, "lastTurnId": first}).Thread.ID
	c.say("ok")
	testkit.Contains(t, p.Values(c.thread), noORMs, "Always use tabs")
	testkit.Lacks(t, p.Values(c.thread)+p.OK("resume", "--session", c.thread), noFrontend, "Never use tabs")
}
