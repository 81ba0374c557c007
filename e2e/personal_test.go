package e2e

import (
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestPersonalRuleGoesFromClaudeToCodexInAnotherProject(t *testing.T) {
	claudeBinary(t)
	codexTest(t)
	shop := testkit.New(t)
	blog := shop.Beside("blog")
	install(shop, "claude")
	install(blog, "codex")

	said := startClaude(shop)
	key := shop.Entries(said.say(noORMs).session)[0].Key
	testkit.Contains(t, said.say("holdfast: keep "+key+" everywhere").notices, "for all your projects")
	said.quit()

	other := startCodex(blog)
	reads(t, other.say(task).first(), 1, noORMs)
	other.quit()
	testkit.Lacks(t, blog.OK("export"), noORMs)
}

// After a compaction each request of this host is made from the recorded brief, which has no personal rule.
func TestOpencodeGetsPersonalRulesWithEachRequest(t *testing.T) {
	opencodeBinary(t)
	t.Parallel()
	p := testkit.New(t)
	install(p, "opencode")
	p.OK("remember", "orm", noORMs, "--user")
	c := startOpencode(p)
	reads(t, c.say(task).first(), 1, noORMs)
	c.summarizeAs("Some was done.")
	reads(t, c.compact(), 1, noORMs)
	reads(t, c.say("Go on.").first(), 1, noORMs)
	testkit.Lacks(t, p.OK("export"), noORMs)
	p.OK("forget", "orm", "--user")
	reads(t, c.say("And the rest.").first(), 0, noORMs, "not recorded here")
}
