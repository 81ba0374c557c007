package e2e

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestCodexResumesObservedWorkInANewSession(t *testing.T) {
	p := codexProject(t)
	p.Write("run_tests.sh", "exit 3\n")
	p.Write("old.sql", "a\n")
	first := startCodex(p)
	first.say(task, codexNote(), codexShell("sh run_tests.sh"),
		codexPatch("*** Add File: seats.sql", "+b", "*** Update File: old.sql", "*** Move to: new.sql", "@@", "-a", "+c"),
		codexPatch("*** Update File: missing.sql", "@@", "-a", "+c"))
	first.quit()
	testkit.Contains(t, p.Values(first.thread), note)
	testkit.Lacks(t, p.Values(""), note)
	testkit.Contains(t, p.OK("log", "--json"), `"exit": 3`)

	recovered := startCodex(p).say("Where were we?").first()
	testkit.Contains(t, recovered.text, note, "run_tests.sh` failed", "seats.sql", "old.sql", "new.sql")
	testkit.Lacks(t, recovered.text, "missing.sql")
}

// The newer models call every tool from JavaScript.
func TestCodexObservesCallsFromCode(t *testing.T) {
	p := codexProject(t)
	p.Write("run_tests.sh", "exit 3\n")
	c := startCodex(p, "model=gpt-6.1-sol")
	c.say(task, call("exec", `await tools.exec_command({cmd: "sh run_tests.sh", login: false});
		await tools.mcp__holdfast__memory_write({key: "rounding", type: "finding", value: "`+note+`"});`))
	testkit.Contains(t, c.compact().text, note, "run_tests.sh` failed")
}

func TestCodexSandboxReadsTheStoreAndWritesThroughTools(t *testing.T) {
	p := codexProject(t)
	probe := exec.Command(codexBinary(t), "sandbox", "--", "true")
	probe.Dir, probe.Env = p.Dir, p.Env
	if result := testkit.Finish(probe); result.Status != 0 {
		t.Skipf("the client's sandbox does not run here: %s", result.Stderr)
	}
	c := startCodex(p, "sandbox_mode=workspace-write", "sandbox_workspace_write.exclude_slash_tmp=true")
	done := c.say(task, codexNote(), codexShell("holdfast list"), codexShell("holdfast remember a b"))
	last := done.requests[len(done.requests)-1]
	reads(t, last, 2, note)
	testkit.Contains(t, last.text, "cannot be written")
}

func TestCodexIsToldWhereItsSummaryIsWrong(t *testing.T) {
	c := startCodex(codexProject(t))
	work := func(arguments testkit.Fields) reply { return call("mcp__holdfast.work_record", arguments) }
	c.say(task, work(testkit.Fields{"action": "open", "text": "Upgrade the feed"}),
		work(testkit.Fields{"action": "signal", "key": "feed version", "value": "2.7.1"}))
	c.summarizeAs("The feed version is 2.6.0.")

	done := c.say("ok", codexShell("true").withTokens(codexFull), codexShell("true"))
	reads(t, done.afterCompaction(), 1, `the summary says "The feed version is 2.6.0.`)
	testkit.Contains(t, done.notices, "2.6.0", "2.7.1")
}

func TestCodexGetsEachFlushReminderOnce(t *testing.T) {
	c := startCodex(codexProject(t))
	reminders := []string{"Key findings survive", "Everything that matters", "A hand-off for a reader with no context"}
	for due, tokens := range []int{88_000, 132_000, 176_000, 213_000} {
		done := c.say("ok", codexShell("true").withTokens(tokens), answer("OK.").withTokens(tokens))
		next := done.requests[len(done.requests)-1]
		reads(t, next, 1, reminders[:due]...)
		reads(t, next, 0, reminders[due:]...)
	}
}

func TestCodexObservesAPatchSentThroughTheShell(t *testing.T) {
	p := codexProject(t)
	p.Write("run_tests.sh", "exit 0\n")
	startCodex(p).say(task, codexShell("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: seats.sql\n+b\n*** End Patch\nEOF"),
		codexPatch("*** Add File: guests.sql", "+b"), codexShell("sh run_tests.sh"))
	testkit.Contains(t, p.OK("resume"), "seats.sql", "guests.sql", "no file has changed since")
	testkit.Equal(t, "edits", strings.Count(p.OK("log", "--json"), `"work.edit"`), 2)
}
