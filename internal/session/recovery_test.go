package session_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func withFeedVersion(t *testing.T) *testkit.Project {
	p := testkit.New(t)
	p.Say("s", "upgrade the feed")
	id := p.OpenWork("Upgrade the feed", "--criterion", "invoices count seats")
	p.OK("work", "signal", id, "pinned", "--key", "feed version", "--value", "2.6.0")
	p.OK("work", "signal", id, "upgraded", "--key", "feed version", "--value", "2.7.1")
	return p
}

const staleSummary = "<summary>The feed version is 2.6.0.</summary>"

func TestContradictionReachesModelAndPersonOnceAtTheFirstChance(t *testing.T) {
	t.Parallel()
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

func TestTheReceiptCountsWhatWasDelivered(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	var rules []string
	for i := range 200 {
		rules = append(rules, fmt.Sprintf("Never call the helper named func_%d from any request handler of the billing service in the backend.", i))
	}
	p.Say("old", strings.Join(rules, "\n"))
	answer := p.Say("new", "where were we?")
	n := strings.Count(answer.Specific.Context, "constraint [")
	testkit.Contains(t, answer.Notice, fmt.Sprintf(" %d rules", n), fmt.Sprintf("no room for %d rules", 200-n), "`holdfast list --session new`")
}

func TestWorkIsHandedBackToTheSessionThatBeganIt(t *testing.T) {
	t.Parallel()
	p := afterASession(t)
	p.Say("old", "Never use lodash.")
	p.MCP().Call("old", "memory_write", testkit.Fields{"key": "plan", "value": "seats first"})
	for _, prompt := range []string{"where were we?", "Never use mocks. Now add the invoices page.", "holdfast: forget never-lodash"} {
		p.CodexSay(prompt)
	}
	p.MCP().Call("s", "memory_write", testkit.Fields{"key": "plan", "value": "invoices next"})

	back := p.Say("old", "hi", "where were we?")
	testkit.Contains(t, back.Notice, "went on in codex", "2 came along and 2 ended")
	testkit.Contains(t, back.Specific.Context, "Never use mocks", "add the invoices page")
	testkit.Equal(t, "values", p.Values("old"), "Never use ORMs\nNever use mocks\ninvoices next")
	testkit.Equal(t, "the second time", p.Say("old", "where were we?").Raw, "")
	p.Say("old", "ok, go on")
	brief := p.Start("old", "compact")
	testkit.Contains(t, brief, `"Never use mocks. Now add the invoices page."`, `t2 "add the seats table"`)
	testkit.Lacks(t, brief, "lodash", "seats first")

	p.Say("old", "Never push to main.")
	testkit.Contains(t, p.CodexSay("where were we?").Specific.Context, "Never push to main")
	testkit.Equal(t, "values in Codex", p.Values("s"), "Never use ORMs\nNever use mocks\ninvoices next\nNever push to main")
	p.OK("verify")
}

func TestSessionsThatTookTurnsAreNoRivals(t *testing.T) {
	t.Parallel()
	for back, want := range map[string]string{"where were we?": "Never use mocks", "fix the login page": "no earlier session was taken over"} {
		p := afterASession(t)
		p.CodexSay("where were we?")
		p.CodexSay("Never use mocks.")
		p.Say("old", back)
		testkit.Contains(t, p.Say("new", "where were we?").Specific.Context, want)
	}
}

func TestAnotherHostsOwnWorkIsNotTakenOver(t *testing.T) {
	t.Parallel()
	p := afterASession(t)
	p.CodexSay("Never use mocks. Now fix the login page.")
	testkit.Lacks(t, p.Say("old", "where were we?").Raw, "mocks", "login")

	p = afterASession(t)
	p.CodexSay("where were we?")
	p.CodexSay("Never use mocks. Now fix the login page.")
	testkit.Lacks(t, p.Say("old", "add the invoices page", "where were we?").Raw, "mocks", "login")
}

func afterASession(t *testing.T) *testkit.Project {
	p := testkit.New(t)
	p.Say("old", "Never use ORMs.", "add the seats table")
	p.Edit("old", "billing/seats.go", "x")
	p.Ran("old", "go test ./...", 1)
	p.Hook("Stop", "old", nil)
	return p
}

func TestAWorktreeWithNoWorkNamesTheLatestSessionOfAnother(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Git("commit", "--allow-empty", "-m", "first")
	p.Git("worktree", "add", p.Base+"/second")
	p.Say("old", "Add team seats to billing")
	second := p.In(p.Base + "/second")
	for _, id := range []string{"new", "newer"} {
		asked := second.Say(id, "where were we?")
		testkit.Contains(t, asked.Notice, "Add team seats", "`holdfast: resume old`")
		testkit.Lacks(t, asked.Specific.Context, "Add team seats")
	}
	testkit.Contains(t, second.Say("newer", "holdfast: resume old").Specific.Context, "Add team seats")
	testkit.Lacks(t, p.Say("home", "where were we?").Notice, "in another")
}
