package e2e

import (
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestClaudeIsToldWhereItsSummaryIsWrong(t *testing.T) {
	p := claudeProject(t)
	c := startClaude(p)
	work := func(arguments testkit.Fields) reply { return call("mcp__holdfast__work_record", arguments) }
	c.say(task, work(testkit.Fields{"action": "open", "text": "Upgrade the feed"}),
		work(testkit.Fields{"action": "signal", "key": "feed version", "value": "2.7.1"}))
	c.summarizeAs("The user is upgrading things. The feed version is 2.6.0.")
	const contradiction = `the summary says "The feed version is 2.6.0.`

	done := c.say("ok", claudeBash("true"), claudeBash("true").withTokens(claudeFull), claudeBash("true"))
	reads(t, done.afterCompaction(), 1, contradiction)
	testkit.Contains(t, done.notices, "2.6.0", "2.7.1")
	reads(t, c.say("ok").first(), 1, contradiction)
	reads(t, c.compact(), 1, contradiction)
}

func TestClaudeGetsEachFlushReminderOnce(t *testing.T) {
	c := startClaude(claudeProject(t))
	reminders := []string{"Key findings survive", "Everything that matters", "A hand-off for a reader with no context"}
	for due, tokens := range []int{60_000, 90_000, 120_000, 145_000} {
		step := claudeBash("true").withTokens(tokens)
		c.say("ok", step, step, answer("OK.").withTokens(tokens))
		next := c.say("ok", answer("OK.").withTokens(tokens)).first()
		reads(t, next, 1, reminders[:due]...)
		reads(t, next, 0, reminders[due:]...)
	}
}

func TestClaudeResumesObservedWorkInANewSession(t *testing.T) {
	p := claudeProject(t)
	p.Write("run_tests.sh", "exit 1\n")
	first := startClaude(p, "--permission-mode", "acceptEdits")
	first.state(noORMs)
	first.say(task, call("Write", testkit.Fields{"file_path": p.Path("seats.sql"), "content": "CREATE TABLE seats ();"}),
		claudeBash("sh run_tests.sh"), claudeAgent("Look around."))
	first.quit()
	testkit.Contains(t, p.OK("log", "--kind", "work.subagent", "--json"), `"ended": true`)

	recovered := startClaude(p).say("Where were we?").first()
	reads(t, recovered, 1, noORMs, "first: seats.sql", "run_tests.sh` failed", ` "`+task)
}
