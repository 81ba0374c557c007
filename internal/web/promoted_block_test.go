package web_test

import (
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestAPromotedRuleHasItsOwnHeadingAndIsShownWhileItStands(t *testing.T) {
	t.Parallel()
	const own, rule = "# Project\n\n## Never do this\n\n- push to main\n", "Use pnpm for every install"
	p := testkit.New(t)
	p.Write("CLAUDE.md", own)
	p.OK("remember", "installs", rule)
	ref := p.Candidate(rule).Ref()
	p.OK("review", "accept", ref)
	p.With("CLAUDECODE=1").OK("forget", "installs")
	p.Apply("promote", ref, "--to", "instructions")
	promoted := p.Read("CLAUDE.md")
	testkit.Contains(t, promoted, "## Rules\n\n- "+rule+"\n")

	page := viewing(p)
	testkit.Contains(t, page.read("/"), rule)
	p.Write("CLAUDE.md", own)
	testkit.Lacks(t, page.read("/"), rule)

	p.Write("CLAUDE.md", promoted)
	p.Apply("promote", ref, "--to", "instructions", "--undo")
	testkit.Equal(t, "the file after an undo", p.Read("CLAUDE.md"), own)
}
