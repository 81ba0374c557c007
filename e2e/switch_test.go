package e2e

import (
	"fmt"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// speaker is a client of any host.
type speaker interface {
	say(prompt string, replies ...reply) turn
}

func TestOtherHostsActInANewWorktreeAndNotElsewhere(t *testing.T) {
	for host, client := range map[string]struct {
		find  func(testing.TB) string
		start func(*testkit.Project) speaker
	}{
		"gemini":   {geminiScript, func(p *testkit.Project) speaker { return startGemini(p) }},
		"copilot":  {copilotBinary, func(p *testkit.Project) speaker { return startCopilot(p) }},
		"opencode": {opencodeBinary, func(p *testkit.Project) speaker { return startOpencode(p) }},
	} {
		t.Run(host, func(t *testing.T) {
			client.find(t)
			t.Parallel()
			p := testkit.New(t)
			install(p, host)
			p.OK("remember", "rounding", note)
			p.Git("clean", "-fdx")
			p.Git("worktree", "add", "-q", "../feature")
			first := client.start(p.In("../feature")).say(task).first()
			reads(t, first, 1, note)
			testkit.Contains(t, fmt.Sprint(first.tools), "memory_write")

			other := p.In("../other")
			first = client.start(other).say(task).first()
			testkit.Lacks(t, fmt.Sprint(first.tools), "holdfast")
			testkit.Equal(t, "events elsewhere", other.Status().Events, 0)
		})
	}
}
