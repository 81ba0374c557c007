package guard_test

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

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
