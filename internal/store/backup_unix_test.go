//go:build unix

package store_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// recipe gives the commands under a heading of the page on backups.
func recipe(p *testkit.Project, heading string) []string {
	p.T.Helper()
	_, section, _ := strings.Cut(p.Read(filepath.Join(testkit.Root(), "docs", "data.md")), "\n## "+heading+"\n")
	_, block, found := strings.Cut(section, "```sh\n")
	if !found {
		p.T.Fatalf("the page has no commands under %q", heading)
	}
	block, _, _ = strings.Cut(block, "\n```")
	return strings.Split(block, "\n")
}

func inShell(p *testkit.Project, lines ...string) testkit.Result {
	cmd := exec.Command("sh", "-ec", strings.Join(lines, "\n"))
	cmd.Dir, cmd.Env = p.Dir, p.Env
	return testkit.Finish(cmd)
}

func TestTheBackupRecipesOfTheDocsWork(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	follow := func(in *testkit.Project, lines ...string) {
		t.Helper()
		if got := inShell(in, lines...); got.Status != 0 {
			t.Fatalf("%q gave %+v", lines, got)
		}
	}
	clone := func(name string) *testkit.Project {
		p.Git("clone", "-q", p.Dir, filepath.Join(p.Base, name))
		return p.In(filepath.Join(p.Base, name))
	}
	p.Say("monday", "Add team seats. Never use lodash.")
	p.KeepFact("Deploys go out from main")
	p.OK("guard", "add", "--command", "git push", "--reason", "Ask first")
	p.Write("notes.md", "Roll back with make rollback.\n")
	p.OK("ingest", "notes.md")
	follow(p, recipe(p, "Back up")...)

	fresh := clone("fresh")
	follow(fresh, recipe(p, "Restore")...)
	testkit.Contains(t, fresh.Say("tuesday", "where were we?").Specific.Context, "Never use lodash")
	testkit.Contains(t, fresh.OK("facts"), "Deploys go out from main")
	testkit.Contains(t, fresh.OK("search", "rollback"), "notes.md")
	testkit.Equal(t, "a guarded call is denied", fresh.BeforeShell("tuesday", "git push").Denied(), true)

	used := clone("used")
	used.OK("remember", "staging", "staging is read-only")
	merge := recipe(p, "Merge two records")
	_, named, _ := strings.Cut(inShell(used, merge[1]).Stderr, "`holdfast workspace adopt ")
	id, _, _ := strings.Cut(named, "`")
	adopt := strings.Fields(merge[0])
	used.Apply(append(adopt[1:len(adopt)-1], id)...) // with no terminal, it takes a confirmation
	follow(used, merge[1:]...)
	testkit.Contains(t, used.OK("list")+used.OK("facts"), "staging is read-only", "Deploys go out from main")
	used.OK("verify")
}
