package session_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
	"github.com/holdfast/holdfast/internal/testkit/o200k"
)

func TestEightFileTaskResumesInOneSmallRead(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	rules := []string{"No ORMs, raw SQL only", "Never change the public invoice API", "Always keep amounts in integer cents", "Don't add new dependencies"}
	const request = "add the seats table and wire it into billing"
	p.Say("s", append(rules, request)...)
	id := p.OpenWork("Add team seats", "--criterion", "owners can invite members", "--criterion", "invoices count seats", "--forbid", "web/**")
	files := strings.Fields("billing/seats.go billing/seats_test.go billing/invoice.go billing/invoice_test.go " +
		"db/migrations/0042_seats.sql api/invite.go api/routes.go docs/billing.md")
	for _, file := range files[2:] {
		p.Edit("s", file, "content")
	}
	p.OK("work", "signal", id, "read from the changelog", "--key", "feed version", "--value", "2.7.1")
	p.OK("work", "signal", id, "proration needs no change", "--kind", "decision", "--assumed")
	p.OK("work", "signal", id, "invitations work end to end", "--met", "1")
	p.Ran("s", "go test ./...", 1)
	for _, file := range files[:2] {
		p.Edit("s", file, "content")
	}

	resumed := p.OK("resume")
	testkit.Contains(t, resumed, append(append(files, rules...), request, "Add team seats", `Claimed met: "owners can invite members"`,
		`Open: "invoices count seats"`, "web/**", "feed version = 2.7.1", "assumed decision (user): \"proration needs no change",
		"invitations work end to end", "`go test ./...` failed", "Edited since: billing/seats.go, billing/seats_test.go",
		"branch main, commit "+p.Git("rev-parse", "--short=8", "HEAD")[:8], p.Status().Head[:8])...)
	testkit.Equal(t, "work_resume", p.MCP().Call("s", "work_resume", nil)+"\n", resumed)

	size := o200k.Count(t, resumed)
	if t.Logf("%d tokens:\n%s", size, resumed); size > 700 {
		t.Error("that is over 700")
	}
}

func TestRunIsStaleOnceAnyoneChangesAFile(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		change func(*testkit.Project)
		says   string
	}{
		"nothing":         {func(*testkit.Project) {}, "no file has changed"},
		"a commit":        {func(p *testkit.Project) { p.Git("add", "."); p.Git("commit", "-qm", "Work") }, "no file has changed"},
		"an ignored file": {func(p *testkit.Project) { p.Write("out/report.xml", "x") }, "no file has changed"},
		"our own files":   {func(p *testkit.Project) { p.OK("state", "--write") }, "no file has changed"},
		"elsewhere":       {func(p *testkit.Project) { p.Edit("s", filepath.Join(p.Home, "notes.md"), "x") }, "no file has changed"},
		"the agent":       {func(p *testkit.Project) { p.Edit("other", "a.go", "new") }, "stale. Edited since: a.go"},
		"an editor":       {func(p *testkit.Project) { p.Write("lib/untouched.go", "new") }, "stale"},
		"a new file":      {func(p *testkit.Project) { p.Write("b.go", "new") }, "stale"},
		"a removal":       {func(p *testkit.Project) { p.Must(os.Remove(p.Path("lib/untouched.go"))) }, "stale"},
	} {
		t.Run(name, func(t *testing.T) {
			p := testkit.New(t)
			p.Write(".gitignore", "out/\n")
			p.Write("lib/untouched.go", "old")
			p.Say("s", "add the seats table")
			p.Edit("s", "a.go", "old")
			p.Ran("s", "go test ./... 2>&1", 0)
			c.change(p)
			testkit.Contains(t, p.OK("resume", "--session", "s"), "`go test ./...` passed", c.says)
			testkit.Equal(t, "the status of a claim of success", p.Run("All tests pass.", "check", "--session", "s").Status, 0)
			testkit.Equal(t, "a claim of failure stands", p.Run("The tests fail.", "check", "--session", "s").Status == 0, strings.Contains(c.says, "stale"))
		})
	}
}

func TestOurWorkLinesComingBackAddNothing(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "add the seats table")
	id := p.OpenWork("Never use ORMs", "--criterion", "Always use tabs", "--forbid", "web/**")
	p.OK("work", "signal", id, "Never trust the cache", "--kind", "decision")
	p.OK("remember", "later", "Always update the docs", "--type", "todo", "--session", "s")
	p.Edit("s", "web/a.go", "x")
	p.Ran("s", "go test ./...", 1)
	p.Say("other", p.OK("resume"), p.Start("new", "startup"))
	testkit.Lacks(t, p.OK("log", "--session", "other", "--json"), `"held"`, `"rest"`)
}

func TestReturnIsMarkedWhenAForbiddenFileGoesOrComes(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*testkit.Project) error{
		"removed":        func(p *testkit.Project) error { return os.Remove(p.Path("web/a")) },
		"folder removed": func(p *testkit.Project) error { return os.RemoveAll(p.Path("web")) },
		"moved out":      func(p *testkit.Project) error { return os.Rename(p.Path("web/a"), p.Path("moved")) },
		"moved in":       func(p *testkit.Project) error { return os.Rename(p.Path("a.go"), p.Path("web/a.go")) },
		"replaced by an old file": func(p *testkit.Project) error {
			p.Write("web/a", "two")
			return os.Chtimes(p.Path("web/a"), time.Time{}, time.Now().Add(-time.Hour))
		},
		"left alone": func(p *testkit.Project) error { return os.Remove(p.Path("a.go")) },
	} {
		p := testkit.New(t)
		p.Write("web/a", "one")
		p.Write("a.go", "a")
		id := p.OpenWork("T", "--forbid", "*.lock", "--forbid", "web/**")
		p.Must(change(p))
		want := "forbidden path had files moved, removed or replaced: web/**"
		if name == "left alone" {
			want = ""
		}
		testkit.Equal(t, name, p.Marks(id, "done"), want)
	}
}

func TestAChangeLaterInTheLineUndoesAPass(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write(".gitignore", "out/\n*.log\n")
	p.Write("a.go", "a")
	for proves, lines := range map[bool]string{
		false: `git stash && go test ./... && git stash pop ¦ go test ./... && sed -i s/a/broken/ a.go ¦ go test ./... && echo x >a.go
			go test ./... && git checkout main ¦ go test ./... && sudo rm a.go && echo go test ./... ¦ go test ./... && gofmt -w .
			go test ./... && git ls-files | xargs sed -i s/a/b/ ¦ sh -c 'go test ./... && mv a.go b.go' ¦ go test ./... && npm run format`,
		true: `sed -i s/a/b/ a.go && go test ./... ¦ go test ./... && touch a.go && go test ./... ¦ go test ./... >report.txt && echo ok
			go test ./... && git checkout -b fix && git add . && git commit -m format && git push ¦ go test ./... && git stash list
			go test ./... && rm -rf out test.log /tmp/x ¦ set -o pipefail; go test ./... | tee report.txt ¦ go test ./... && mkdir x && cat a.go
			go test ./... && cargo fmt -- --check`,
	} {
		for _, line := range strings.FieldsFunc(lines, func(r rune) bool { return r == '¦' || r == '\n' }) {
			p.Ran("s", line, 0)
			testkit.Equal(t, line, p.Marks(p.OpenWork("T"), "All tests pass.") == "", proves)
		}
	}
	id := p.OpenWork("T")
	p.Ran("s", "git stash && go test ./... && git stash pop", 0)
	testkit.Contains(t, p.Marks(id, "All tests pass."), "unverified", "followed by git, which changes files")
}

func TestPowerShellIsReadAsPowerShell(t *testing.T) {
	t.Parallel()
	const failed, passed = "--- FAIL: TestSeats (0.00s)\nFAIL", "ok  \tapp\t0.1s"
	for _, c := range []struct{ command, output, says string }{
		{`Set-Location api; & go test .\billing\... 2>&1 | Select-Object -Last 5`, failed, "`cd api && go test ./billing/...` failed in TestSeats"},
		{"$env:CI = '1'; go test `\n ./... | Select-Object -Last 5", passed, "`go test ./...` passed"},
		{`.\gradlew.bat test`, "", "`./gradlew.bat test` passed"},
		{`try { go test ./... } catch { }`, failed, "failed in TestSeats"},
		{`make gen; if ($?) { go test ./... }`, "", ""},
	} {
		p := testkit.New(t)
		p.Say("s", "add the seats table")
		p.Hook("PostToolUse", "s", testkit.Fields{
			"tool_name": "PowerShell", "tool_input": testkit.Fields{"command": c.command}, "tool_response": testkit.Fields{"stdout": c.output},
		})
		if brief := p.Start("s", "compact"); c.says == "" {
			testkit.Lacks(t, brief, "passed")
		} else {
			testkit.Contains(t, brief, c.says)
		}
	}
}
