package e2e

import (
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const (
	claudeAsks = "Do you want to proceed?"

	refusal = "no new deps, write it by hand"
)

func TestClaudeKeepsTheConversationThroughThreeCompactions(t *testing.T) {
	claudeTest(t)
	withControl(t, "claude", func(t *testing.T, p *testkit.Project, kept int) {
		c := openClaude(p)
		c.say(noORMs, answer(question))
		c.begin("B", claudeBash("touch dayjs"))
		c.await(claudeAsks)
		c.press(keyUp, keyTab) // from Yes round to No, and into its comment
		c.enter(refusal)
		reads(t, c.finish().last(), 1, refusal)

		// Each summary is different, to show that each check follows a compaction of its own.
		summary := lossySummary
		check := func(r request) {
			t.Helper()
			reads(t, r, 1, summary)
			reads(t, r, kept, noORMs, `"B"`, chosen, "touch dayjs", refusal)
			summary += " More was done."
			c.summarizeAs(summary)
		}
		c.say("ok") // the client keeps the last exchange word for word
		c.say("/compact")
		check(c.say("ok").afterCompaction())
		c.say("ok", answer("OK.").withTokens(claudeFull))
		check(c.say("ok").afterCompaction())
		check(c.say(task, claudeBash("true"), claudeBash("true"), claudeBash("true").withTokens(claudeFull)).afterCompaction())
	})
}

func TestClaudeKeepsWhatElseIsTypedAndNotWhatIsTakenBack(t *testing.T) {
	const (
		approval   = "and run the linter afterwards"
		toSubagent = "look in the ledger, not there"
		queued     = "also count the guests"
		withdrawn  = "Always indent with tabs"
		directions = "keep the API notes"
	)
	p := claudeProject(t)
	c := openClaude(p)
	c.begin(task, claudeBash("touch seats.sql"), claudeAgent(errand), claudeBash("touch sums").inSubagent(),
		call("AskUserQuestion", testkit.Fields{"questions": []testkit.Fields{{
			"question": "Which layout?", "header": "Layout", "multiSelect": false,
			"options": []testkit.Fields{{"label": "Narrow", "description": chosen}, {"label": "Wide", "description": "one row for each team"}},
		}}}),
		claudeBash("touch waiting; until test -e released; do sleep 0.1; done"))
	c.await(claudeAsks)
	c.press(keyTab)
	c.enter(approval)
	c.await(claudeAsks)
	c.press(keyUp, keyTab)
	c.enter(toSubagent)
	c.await("Which layout?")
	c.press(keyEnter)
	c.await(claudeAsks)
	c.press(keyEnter)

	c.enter(withdrawn)
	c.await("to edit queued")
	c.press(keyUp, "\x15") // back into the editor, and cleared
	c.enter(queued)
	c.await(queued)
	p.Write("released", "")
	done := c.finish()
	reads(t, done.last(), 1, approval, queued)

	c.say("ok")
	c.say("/compact " + directions)
	c.say("ok")
	c.say("/compact") // the first one's command line stays in the context until now
	after := c.say("ok").afterCompaction()
	reads(t, after, 1, approval, toSubagent, chosen, queued, directions)
	reads(t, after, 0, withdrawn)
}

func TestClaudeDropsARewoundRuleAtOnce(t *testing.T) {
	c := openClaude(claudeProject(t))
	sayAndRewind := func(rule string) {
		c.say(rule)
		c.enter("/rewind")
		c.press(keyUp, keyEnter)
		c.await("Restore conversation")
		c.press(keyEnter, "\x15") // the prompt comes back into the editor
	}
	c.say(task)
	c.say("ok")
	sayAndRewind("Never run git status.")
	reads(t, c.say("look around", claudeBash("git status")).last(), 0, "holdfast: stopped")

	sayAndRewind(noORMs)
	c.say("/compact")
	reads(t, c.say("ok").afterCompaction(), 1, "the user took back t5")
}
