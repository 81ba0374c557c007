package guard_test

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestGlobsStartAtTheCurrentFolder(t *testing.T) {
	p := testkit.New(t)
	p.Write("app/[id]/gen/a.go", "")
	p.Write("lib/a.go", "")
	sub := p.In(p.Path("app/[id]"))
	for _, glob := range []string{"gen/**", "../../top", "*.lock"} {
		testkit.Contains(t, sub.OK("guard", "add", "--path", glob, "--reason", "no"), "from the project's top")
	}
	sub.Exits(1, "guard", "add", "--path", "../../../out/", "--reason", "no")
	testkit.Contains(t, sub.OK("work", "open", "A", "--forbid", "web/**"), "id]/web/**")
	testkit.Contains(t, sub.MCP().Call("s", "work_record", testkit.Fields{"action": "open", "text": "B", "forbid": "api/"}), "id]/api/")
	for path, stopped := range map[string]bool{
		"app/[id]/gen/a.go": true, "app/[id]/web/a": true, "app/[id]/api/a": true, "top/a": true, "lib/a.lock": true,
		"gen/a.go": false, "web/a": false, "api/a": false, "lib/top/a": false,
	} {
		testkit.Equal(t, path, p.BeforeShell("s", "touch '"+path+"'").Denied(), stopped)
	}

	sub.Say("s", "Don't touch @ui/ or lib/")
	testkit.Equal(t, "a path that only this folder can have", sub.BeforeShell("s", "touch ui/a").Denied(), true)
	testkit.Equal(t, "a namesake of the top's folder", sub.BeforeShell("s", "touch lib/a").Denied(), false)
}

func TestReviewOffersAGuardForANarrowedRule(t *testing.T) {
	p := testkit.New(t)
	p.Write(p.MemoryFile("MEMORY.md"), "- Never delete `data/uploads/`, it has the only copy of customer files\n"+
		"- Never edit `db/migrations/` once applied, it breaks production deploys\n"+
		"- Never run `make reset-db` on production: it drops all customer tables\n")
	dream(p)
	testkit.Contains(t, p.OK("review"), "add --path data/uploads/ --", "add --path db/migrations/ --", "add --command 'make reset-db' --")

	p.Write("api/a.go", "")
	sub := p.In(p.Path("api"))
	testkit.Contains(t, sub.OK("review"), "add --path ../data/uploads/ --")
	sub.OK(strings.Fields("guard add --path ../data/uploads/ --reason no")...)
	testkit.Contains(t, p.OK("guard", "list"), "--path data/uploads/")
}
