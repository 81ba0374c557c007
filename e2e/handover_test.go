package e2e

import (
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestTaskGoesFromClaudeToCodexAndBack(t *testing.T) {
	claudeBinary(t)
	codexTest(t)
	p := testkit.New(t)
	install(p, "claude,codex") // the record is verified at the end
	p.Write("run_tests.sh", "exit 1\n")
	const (
		objective = "Add team seats"
		criterion = "invoices count seats"
		added     = "Never rename a column of the invoices table"
	)
	intact := func(r request, more ...string) {
		t.Helper()
		reads(t, r, 1, append(more, threeRules...)...)
		testkit.Contains(t, r.text, task, objective, criterion, "run_tests.sh` failed")
	}

	begun := startClaude(p)
	begun.state(threeRules...)
	begun.say(task,
		call("mcp__holdfast__work_record", testkit.Fields{"action": "open", "text": objective, "criteria": []string{criterion}}),
		claudeBash("sh run_tests.sh"))
	begun.quit()

	taken := startCodex(p)
	done := taken.say("Where were we?")
	intact(done.first())
	testkit.Contains(t, done.notices, "picked up “Add the seats table")
	taken.say(added, codexPatch("*** Add File: seats.sql", "+CREATE TABLE seats ();"), codexShell("sh run_tests.sh"), codexNote())
	taken.quit()

	back := startClaude(p).say("Where were we?")
	intact(back.first(), note)
	testkit.Contains(t, back.first().text, added, "seats.sql")
	testkit.Contains(t, p.Values(back.session), noORMs, added)
	testkit.Contains(t, p.OK("verify"), "verifies")
}
