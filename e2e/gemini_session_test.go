package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// geminiBriefs is the brief in each request of one conversation, or "" where there is none.
func geminiBriefs(done turn, subagent bool) (briefs []string) {
	for _, r := range done.requests {
		if r.purpose == toConverse && r.subagent == subagent {
			_, brief, _ := strings.Cut(r.text, briefOpening)
			brief, _, _ = strings.Cut(brief, "\nGot it. Thanks")
			brief, _, _ = strings.Cut(brief, "\nmap[") // a tool call
			briefs = append(briefs, strings.TrimSpace(brief))
		}
	}
	return briefs
}

func TestGeminiKeepsRulesThroughTwoCompressions(t *testing.T) {
	geminiTest(t)
	rules := slices.Concat(threeRules, []string{"Always return Result<Seat> from the handlers"}, manyRules(200))
	withControl(t, "gemini", func(t *testing.T, p *testkit.Project, kept int) {
		g := startGemini(p)
		var prompt strings.Builder
		for _, rule := range rules {
			prompt.WriteString(rule + ". ")
		}
		reads(t, g.say(prompt.String(), geminiLongAnswer()).first(), 0, briefOpening)

		// Both summaries are the same, and neither has the tag.
		done := g.say(task, geminiShell("true").withTokens(geminiFull), geminiShell("echo 1"), geminiShell("echo 2"),
			call("write_file", testkit.Fields{"file_path": "seats.sql", "content": "CREATE TABLE seats ();"}).withTokens(geminiFull))
		first, last := done.afterCompaction(), done.requests[len(done.requests)-1]
		for _, r := range []request{first, last} {
			reads(t, r, 1, lossySummary, "<session_context>")
			reads(t, r, kept, rules...)
		}
		if !last.compacted {
			t.Fatal("there was no second compression")
		}
		if kept == 0 {
			return
		}
		briefs := geminiBriefs(done, false)
		if briefs[1] != briefs[2] || briefs[1] != briefs[3] {
			t.Errorf("the brief changed between requests: %q", briefs[1:4])
		}
		testkit.Contains(t, briefs[4], "seats.sql")

		// A resume is no compression.
		resumed := g.say("ok")
		reads(t, resumed.first(), 1, rules...)
		if geminiBriefs(resumed, false)[0] != briefs[4] {
			t.Error("the brief changed at a resume")
		}
	})
}

func TestGeminiRecordsWorkAndAnswersAStaleSummary(t *testing.T) {
	geminiTest(t)
	p := testkit.New(t)
	install(p, "gemini")
	p.Write("run_tests.sh", "exit 3\n")
	work := func(arguments testkit.Fields) reply { return call("mcp_holdfast_work_record", arguments) }
	g := startGemini(p)
	done := g.say(noORMs+". "+task, geminiNote("rounding", note),
		work(testkit.Fields{"action": "open", "text": "Upgrade the feed"}),
		work(testkit.Fields{"action": "signal", "key": "feed version", "value": "2.7.1"}),
		geminiShell("sh run_tests.sh"),
		call("invoke_agent", testkit.Fields{"agent_name": "generalist", "prompt": "Find where invoices are summed."}).withTokens(280_000),
		geminiShell("sh run_tests.sh").inSubagent(), call("complete_task", testkit.Fields{"result": testkit.Fields{"response": "In billing."}}).inSubagent(),
		geminiLongAnswer())
	testkit.Contains(t, p.Values(done.session), noORMs, note)

	// The subagent gets the rules, and the reminder that fell due is its parent's.
	const reminder = "Key findings survive"
	reads(t, done.subagentFirst(), 1, noORMs)
	if briefs := geminiBriefs(done, true); len(briefs) != 2 || briefs[0] != briefs[1] {
		t.Errorf("want one brief in both of the subagent's requests, got %q", briefs)
	}
	reads(t, done.requests[len(done.requests)-1], 1, reminder)

	g.summarizeAs("<state_snapshot>\n  <key_knowledge>\n    - The feed version is 2.6.0.\n  </key_knowledge>\n</state_snapshot>")
	after := g.say("ok", geminiShell("true").withTokens(geminiFull)).afterCompaction()
	reads(t, after, 1, `the summary says "The feed version is 2.6.0.`)

	recovered := startGemini(p).say("Where were we?").first()
	reads(t, recovered, 1, "Where were we?", note, "run_tests.sh` failed")
}
