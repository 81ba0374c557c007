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
