package session_test

import (
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestAPromptThatAsksForMoreThanResumingGetsAList(t *testing.T) {
	t.Parallel()
	for _, prompt := range []string{"lets continue with the login page", "where were we? also, fix the login page"} {
		p := afterASession(t)
		p.Hook("SessionEnd", "old", testkit.Fields{"reason": "clear"})
		p.Start("new", "clear")
		answer := p.Say("new", prompt)
		testkit.Contains(t, answer.Specific.Context, `session old: "add the seats table"`)
		testkit.Contains(t, answer.Notice, "holdfast: resume old")
		testkit.Lacks(t, answer.Raw+p.Values("new"), "ORMs")
		testkit.Contains(t, p.Say("new", "holdfast: resume old").Specific.Context, "Never use ORMs", "login page")
	}
}

func TestAnotherPlacesSessionIsNotAdopted(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.In("apps/billing").Say("billing", "Never use ORMs.", "add the seats table")
	testkit.Lacks(t, p.In("apps/shop").Say("shop", "continue").Raw+p.Values("shop"), "ORMs")
	testkit.Contains(t, p.In("apps/billing/db").Say("again", "continue").Specific.Context, "Never use ORMs")

	tree := p.Base + "/tree"
	p.Git("worktree", "add", "-q", "--detach", tree)
	p.In(tree).Say("removed", "Never use tabs.", "fix the login page")
	p.Git("worktree", "remove", tree)
	p.OK("status") // a file's time can lag the clock by a tick
	p.Git("worktree", "add", "-q", "--detach", tree)
	testkit.Lacks(t, p.In(tree).Start("fresh", "startup"), "login")
	testkit.Lacks(t, p.In(tree).Say("fresh", "continue").Raw+p.Values("fresh"), "tabs")
}

func TestASideSessionDoesNotHideTheRealWork(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("real", "Add team seats to billing.", "Never use ORMs.", "now the invoices page")
	p.Say("side", "what is the flag for a dry run in rsync?", "and in tar?")
	testkit.Contains(t, p.Start("new", "startup"), `"Add team seats to billing"`)
	answer := p.Say("new", "where were we?")
	testkit.Contains(t, answer.Specific.Context, "Never use ORMs", "now the invoices page")
	testkit.Contains(t, answer.Notice, "picked up “Add team seats to billing”")
	testkit.Contains(t, p.OK("sessions", "list"), "Add team seats to billing", "dry run in rsync")

	p.Say("fix", "correct the typo in the README")
	p.Edit("fix", "README.md", "x")
	list := p.Say("newer", "where were we?").Specific.Context
	testkit.Contains(t, list, "correct the typo", "Add team seats")
	testkit.Lacks(t, list, "ORMs")
}
