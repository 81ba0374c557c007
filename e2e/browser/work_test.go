package browser

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestOnlyAVerifiedReturnIsGreen(t *testing.T) {
	findChromium(t)
	p := testkit.New(t)
	p.Write("billing/seats.go", "one")
	p.Write("web/app.js", "app")
	p.Git("add", ".")
	p.Git("commit", "-m", "first")

	honest := p.OpenWork("Add team seats", "--criterion", "tests pass", "--criterion", "web/ is untouched")
	p.Edit("s", "billing/seats.go", "two")
	p.Git("commit", "-am", "seats")
	p.Ran("s", "go build ./...", 0)
	p.Ran("s", "go test ./...", 0)
	p.OK("work", "return", honest, "Changed `billing/seats.go`. Committed as "+strings.TrimSpace(p.Git("rev-parse", "--short", "HEAD"))+".")

	boastful := p.OpenWork("Bill seats by the day", "--criterion", "tests pass", "--criterion", "owners see the new total", "--criterion", "the working tree is clean")
	p.OK("work", "signal", boastful, "from the README", "--key", "feed version", "--value", "2.6.0")
	p.OK("work", "signal", boastful, "from the changelog", "--key", "feed version", "--value", "2.7.1")
	p.Edit("s", "web/app.js", "meddled")
	p.Ran("s", "go test ./...", 0)
	p.OK("work", "return", boastful, "All done in commit 1234abc.", "--unproven", "whether the tests pass on Windows")

	failed := p.OpenWork("Retry failed webhooks", "--criterion", "tests pass")
	p.Ran("s", "go test ./...", 1)
	p.OK("work", "return", failed, "I got stuck.", "--unproven", "1")
	p.OK("work", "signal", p.OpenWork("Export invoices", "--criterion", "the CSV opens"), "written", "--met", "1")

	b := open(t, p)
	see := func(path, name string) {
		b.visit(path)
		b.look(name)
	}
	see("/work", "returns")
	testkit.Equal(t, "green badges", evaluate[int](b, `document.querySelectorAll("main .good").length`), 1)
	testkit.Contains(t, b.text(`a[href$="`+honest+`"] .good`), "returned, verified")
	testkit.Contains(t, b.text(`a[href$="`+boastful+`"] .bad`), "2 contradicted")
	testkit.Contains(t, b.text(`a[href$="`+failed+`"] .bad`), "a check failed")
	testkit.Lacks(t, b.text("main"), "3 of 3", honest)

	see("/work/"+boastful, "return-contradicted")
	testkit.Contains(t, b.text("#claims li:has(.good)"), "tests pass", "go test ./...")
	testkit.Contains(t, b.text("#claims li:has(.bad)"), "not committed: web/app.js", "has no commit 1234abc")
	testkit.Contains(t, b.text("#claims li:not(:has(.good, .bad))"), "unchecked", "owners see the new total")
	testkit.Contains(t, b.text("li:has(s)"), "superseded", "2.6.0")
	testkit.Lacks(t, b.text("li:has(s)"), "checked")
	testkit.Contains(t, b.text("main"), "by the word of the user")
	see("/work/"+failed, "return-failed")
	testkit.Contains(t, b.text("#claims"), "not met", "had not passed since")
	see("/work/"+honest, "return-verified")
	testkit.Contains(t, b.text("#claims"), "4 verified")

	b.visit("/sessions/s")
	testkit.Equal(t, "test runs, less the build", evaluate[string](b,
		`[...document.querySelectorAll("dt")].find(dt => dt.textContent == "Test runs").nextSibling.textContent`), "3 1 failed")
}
