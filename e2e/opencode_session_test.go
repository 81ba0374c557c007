package e2e

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestOpencodeKeepsRulesThroughCompactions(t *testing.T) {
	opencodeBinary(t)
	t.Parallel()
	withControl(t, "opencode", func(t *testing.T, p *testkit.Project, kept int) {
		c := startOpencode(p)
		for _, rule := range threeRules {
			c.say(rule)
		}
		done := c.say(task, opencodeBash("true").withTokens(opencodeFull))
		reads(t, done.first(), 1, threeRules...)
		reads(t, done.afterCompaction(), 1, lossySummary)
		reads(t, done.afterCompaction(), kept, append(threeRules, task)...)

		c.summarizeAs("More was done.")
		next := c.compact()
		reads(t, next, 1, "More was done.")
		reads(t, next, kept, threeRules...)

		step := opencodeBash("true").inSubagent()
		done = c.say("Look around.", call("task", testkit.Fields{
			"description": "Look", "prompt": "Never read the vendor folder", "subagent_type": "general",
		}), step.withTokens(opencodeFull), step)
		reads(t, done.subagentFirst(), kept, threeRules...)
		reads(t, done.subagentAfterCompaction(), kept, threeRules...)
		for _, r := range done.requests {
			if r.purpose != toConverse {
				reads(t, r, 0, briefOpening)
			}
		}
		if kept > 0 {
			testkit.Lacks(t, p.Values(c.session), "vendor")
		}

		c.open("/session/" + c.session + "/fork")
		c.say("ok")
		if got := strings.Contains(c.compact().text, noORMs); got != (kept > 0) {
			t.Errorf("after a fork's compaction the model reads the rule: %v", got)
		}
	})
}

func TestOpencodeRecordsWorkOnceWithBothInstalls(t *testing.T) {
	opencodeBinary(t)
	t.Parallel()
	p := testkit.New(t)
	install(p, "opencode")
	p.OK("init", "--host", "opencode", "--project")
	p.Write("run_tests.sh", "exit 3\n")
	c := startOpencode(p)
	c.say(noORMs)
	c.say(task,
		call("holdfast_memory_write", memoryWrite{Key: "rounding", Value: note, Type: "finding"}),
		call("holdfast_work_record", testkit.Fields{"action": "open", "text": "Upgrade the feed"}),
		call("holdfast_work_record", testkit.Fields{"action": "signal", "key": "feed version", "value": "2.7.1"}),
		call("write", testkit.Fields{"filePath": p.Path("seats.sql"), "content": "CREATE TABLE seats ();"}),
		opencodeBash("holdfast remember shell 'said in the shell'"),
		opencodeBash("sh run_tests.sh"))
	testkit.Contains(t, p.Values(c.session), note, "said in the shell")
	testkit.Lacks(t, p.Values(""), note, "said in the shell")
	testkit.Contains(t, p.OK("log", "--json"), `"exit": 3`)
	testkit.Contains(t, p.OK("resume"), `t2 "`+task, `last reply, to t2, unchecked: "OK."`)

	step := opencodeBash("true").withTokens(55_000)
	c.say("ok", step, step)
	reads(t, c.say("ok").first(), 1, "Key findings survive")

	c.summarizeAs("The feed version is 2.6.0.")
	reads(t, c.compact(), 1, noORMs, note, `the summary says "The feed version is 2.6.0.`)

	c.open("/session")
	c.say("Where were we?")
	reads(t, c.say("ok").first(), 1, noORMs, "run_tests.sh` failed")
	testkit.Contains(t, p.OK("resume"), "seats.sql")
}

func TestOpencodeLeavesOutWhatAForkOrAnUndoLacks(t *testing.T) {
	opencodeBinary(t)
	t.Parallel()
	p := testkit.New(t)
	p.OK("init", "--host", "opencode")
	c := startOpencode(p)
	c.say(noORMs)
	c.play(answer("OK."))
	reply := c.post("/session/"+c.session+"/message", testkit.Fields{"parts": []testkit.Fields{{"type": "text", "text": noFrontend}}})
	second := testkit.Fields{"messageID": testkit.Decode[struct{ Info struct{ ParentID string } }](t, reply).Info.ParentID}
	parent := c.session
	testkit.Contains(t, p.Values(parent), noFrontend)

	c.session = testkit.Decode[struct{ ID string }](t, c.post("/session/"+parent+"/fork", second)).ID
	c.say("Go on in the fork.")
	testkit.Equal(t, "the fork's entries", p.Values(c.session), noORMs)
	testkit.Lacks(t, p.OK("resume", "--session", c.session), noFrontend)

	c.session = parent
	c.post("/session/"+parent+"/revert", second)
	c.say("Go on after the undo.")
	testkit.Equal(t, "the entries after an undo", p.Values(parent), noORMs)
	testkit.Lacks(t, c.compact().text, noFrontend)
}
