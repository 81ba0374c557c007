package session_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func afterASession(t *testing.T) *testkit.Project {
	p := testkit.New(t)
	p.Say("old", "Never use ORMs.", "add the seats table")
	p.Edit("old", "billing/seats.go", "x")
	p.Ran("old", "go test ./...", 1)
	p.Hook("Stop", "old", nil)
	return p
}

func TestAskingWhereWeWereRecoversWithNoToolCall(t *testing.T) {
	for _, prompt := range []string{
		"Where were we?", "what were we doing?", "continue", "<summary>The user was working.</summary>", "sorry, my context was truncated",
	} {
		p := afterASession(t)
		p.Start("new", "startup")
		answer := p.Say("new", prompt)
		testkit.Contains(t, answer.Specific.Context, "Never use ORMs", `t2 "add the seats table"`, "billing/seats.go", "`go test ./...` failed")
		testkit.Contains(t, answer.Notice, "adopted 1 entry")
		testkit.Equal(t, "the second time", p.Say("new", "where were we?").Raw, "")
		testkit.Contains(t, p.Start("new", "compact"), "Never use ORMs", `t2 "add the seats table"`)
		p.OK("verify")
	}
}

func TestSessionWithStateOfItsOwnAdoptsNothing(t *testing.T) {
	p := afterASession(t)
	p.Say("new", "fix the login page")
	testkit.Equal(t, "the answer to continue", p.Say("new", "continue").Raw, "")
	brief := p.Say("new", "where were we?").Specific.Context
	testkit.Contains(t, brief, "fix the login page")
	testkit.Lacks(t, brief, "ORMs", "seats")
	testkit.Equal(t, "with nothing before it", testkit.New(t).Say("s", "where were we?").Raw, "")
}

func TestSessionsThatRanTogetherAreListedNotAdopted(t *testing.T) {
	p := testkit.New(t)
	p.Say("a", "Never use ORMs.")
	p.Say("b", "Never use tabs.", "fix the login page")
	p.Say("a", "add the seats table")
	list := p.Say("new", "where were we?").Specific.Context
	testkit.Contains(t, list, "session a", "add the seats table", "session b", "fix the login page")
	testkit.Lacks(t, list, "ORMs", "tabs")
	testkit.Equal(t, "values", p.Values("new"), "")
	testkit.Contains(t, p.Say("new", "holdfast: resume nobody").Notice, "no other session")
	testkit.Contains(t, p.Say("new", "holdfast: resume b").Specific.Context, "Never use tabs")
	testkit.Equal(t, "values", p.Values("new"), "Never use tabs")
}

func TestAfterClearTheClearedSessionIsPickedUp(t *testing.T) {
	p := testkit.New(t)
	p.Say("a", "Never use ORMs.")
	p.Say("b", "Never use tabs.")
	p.Say("a", "add the seats table")
	p.Say("b", "fix the login page")
	p.Hook("SessionEnd", "a", testkit.Fields{"reason": "clear"})
	p.Start("new", "clear")
	p.Say("new", "hi", "continue")
	testkit.Equal(t, "values", p.Values("new"), "Never use ORMs")
}

func TestEachSessionInARowGoesOnFromTheLast(t *testing.T) {
	p := afterASession(t)
	p.Say("second", "where were we?", "Always run the linter.")
	brief := p.Say("third", "where were we?").Specific.Context
	testkit.Contains(t, brief, `"Never use ORMs." [`, `"Always run the linter." [`, "add the seats table", "billing/seats.go")
}

func withFeedVersion(t *testing.T) *testkit.Project {
	p := testkit.New(t)
	p.Say("s", "upgrade the feed")
	id := p.OpenWork("Upgrade the feed", "--criterion", "invoices count seats")
	p.OK("work", "signal", id, "pinned", "--key", "feed version", "--value", "2.6.0")
	p.OK("work", "signal", id, "upgraded", "--key", "feed version", "--value", "2.7.1")
	return p
}

const staleSummary = "<summary>The feed version is 2.6.0.</summary>"

func TestCheckCitesTheEvent(t *testing.T) {
	p := withFeedVersion(t)
	p.OK("remember", "api-port", "9090")
	p.Write("summary.md", "\xef\xbb\xbfThe feed version is 2.6.0.\r\nThe API port is 8080.\r\nInvoices now count seats: done.\r\n")
	found := testkit.Decode[struct {
		Contradictions []struct{ Claim, Record, Event string }
	}](t, p.Exits(1, "check", "summary.md", "--json").Stdout).Contradictions
	testkit.Equal(t, "contradictions", len(found), 3)
	testkit.Contains(t, found[0].Claim+found[0].Record, "2.6.0", "2.7.1")
	testkit.Contains(t, p.OK("log", found[0].Event), "2.7.1")
	testkit.Equal(t, "history's status", p.Run("We moved the feed version from 2.6.0 to 2.7.1.", "check").Status, 0)
	testkit.Contains(t, p.Exits(1, "check", "missing.md").Stderr, "missing.md")
	testkit.Contains(t, p.Exits(1, "check").Stderr, "empty")
}

func TestCheckFollowsTheRecordAsItMovesOn(t *testing.T) {
	p := testkit.New(t)
	status := func(summary string) int { return p.Run(summary, "check", "--session", "s").Status }
	p.Say("s", "Decision: the port is 5432")
	testkit.Equal(t, "a port that nobody gave", status("The port is 6432."), 1)
	p.Say("s", "sorry 6432")
	testkit.Equal(t, "the corrected port", status("The port is 6432."), 0)

	p.OK("remember", "bundler", "webpack")
	p.Ran("s", "npm test", 0)
	for _, summary := range []string{"The bundler is webpack.", "The test suite is green."} {
		testkit.Equal(t, summary, status(summary), 0)
	}
	p.OK("remember", "bundler", "vite")
	p.Ran("s", "npm test", 1)
	for _, summary := range []string{"The bundler is webpack.", "The test suite is green."} {
		testkit.Equal(t, summary, status(summary), 1)
	}
}

func TestCheckKnowsTheHostsTaskList(t *testing.T) {
	p := testkit.New(t)
	list := todos("content", "Count seats", "completed", "Update the docs", "pending")
	usedTool(p, "s", "TodoWrite", testkit.Fields{"todos": list}, nil)
	testkit.Equal(t, "a closed task's status", p.Run("- [x] Count seats", "check", "--session", "s").Status, 0)
	said := p.Run("- [x] Update the docs", "check", "--session", "s").Stdout
	testkit.Contains(t, said, "still open in the agent's task list")
	testkit.Lacks(t, said, "(event )")
}

func TestContradictionReachesModelAndPersonOnceAtTheFirstChance(t *testing.T) {
	for _, next := range []func(*testkit.Project) testkit.Answer{
		func(p *testkit.Project) testkit.Answer { return p.Say("s", "ok") },
		func(p *testkit.Project) testkit.Answer {
			return p.Hook("PostToolUse", "s", testkit.Fields{"tool_name": "Read"})
		},
		func(p *testkit.Project) testkit.Answer { return p.Ran("s", "ls", 2) },
	} {
		p := withFeedVersion(t)
		p.Start("s", "compact")
		testkit.Equal(t, "PostCompact's output", p.Hook("PostCompact", "s", testkit.Fields{"compact_summary": staleSummary}).Raw, "")
		testkit.Equal(t, "a subagent's output", p.Hook("PostToolUse", "s", testkit.Fields{"tool_name": "Read", "agent_id": "a1"}).Raw, "")
		answer := next(p)
		testkit.Contains(t, answer.Specific.Context, "2.6.0", "2.7.1", "(event ")
		testkit.Contains(t, answer.Notice, "2.6.0", "2.7.1")
		testkit.Equal(t, "the next output", next(p).Raw, "")
	}
}

func TestSummaryThatIsSeenEarlyIsAnsweredInTheBrief(t *testing.T) {
	p := withFeedVersion(t)
	summarized := testkit.Fields{"agent_id": "x", "agent_type": "", "last_assistant_message": staleSummary}
	p.Hook("SubagentStop", "s", summarized)
	answer := p.Hook("SessionStart", "s", testkit.Fields{"source": "compact"})
	testkit.Contains(t, answer.Specific.Context, "The summary contradicts the record", "2.6.0")
	testkit.Contains(t, answer.Notice, "contradiction")
	p.Hook("PostCompact", "s", testkit.Fields{"compact_summary": staleSummary})
	testkit.Equal(t, "the next output", p.Say("s", "ok").Raw, "")

	p.Hook("SubagentStop", "s", summarized)
	p.Hook("SessionStart", "s", testkit.Fields{"source": "compact", "agent_id": "a1"})
	testkit.Equal(t, "the output after a subagent's compaction", p.Say("s", "ok").Raw, "")
}

func TestASessionWithOnlyAGreetingIsPassedOver(t *testing.T) {
	p := afterASession(t)
	p.Say("greeted", "hi")
	p.Hook("SessionEnd", "greeted", testkit.Fields{"reason": "clear"})
	testkit.Contains(t, p.OK("resume"), "Never use ORMs", "add the seats table")
	testkit.Contains(t, p.Hook("SessionStart", "new", testkit.Fields{"source": "startup"}).Notice, "1 rule stayed behind")
	p.Start("cleared", "clear")
	testkit.Contains(t, p.MCP().Call("new", "work_resume", testkit.Fields{}), "Never use ORMs")
	testkit.Contains(t, p.Say("cleared", "where were we?").Specific.Context, "Never use ORMs", "add the seats table")
}

func TestTheReceiptCountsWhatWasDelivered(t *testing.T) {
	p := testkit.New(t)
	var rules []string
	for i := range 200 {
		rules = append(rules, fmt.Sprintf("Never call the helper named func_%d from any request handler of the billing service in the backend.", i))
	}
	p.Say("old", strings.Join(rules, "\n"))
	answer := p.Say("new", "where were we?")
	n := strings.Count(answer.Specific.Context, "constraint [")
	testkit.Contains(t, answer.Notice, fmt.Sprintf(" %d rules", n), fmt.Sprintf("no room for %d entries", 200-n), "`holdfast list --session new`")
}
