package session_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
	"github.com/holdfast/holdfast/internal/testkit/o200k"
)

func TestEightFileTaskResumesInOneSmallRead(t *testing.T) {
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

	reread := 0
	for _, file := range strings.Fields("work/trail work/observe work/seen work/packet work/acts work/assess brief/brief brief/work") {
		reread += o200k.Count(t, p.Read(filepath.Join(testkit.Root(), "internal", file+".go")))
	}
	size := o200k.Count(t, resumed)
	if t.Logf("%d tokens, against %d for eight files of this repository:\n%s", size, reread, resumed); size > 700 {
		t.Error("that is over 700")
	}
}

func TestObservingCostsNoTokensAndKeepsNoContents(t *testing.T) {
	p := testkit.New(t)
	p.Say("s", "add the seats table")
	p.Write("a.go", "FILE-CONTENT")
	testkit.Equal(t, "the answer to an edit", p.Hook("PostToolUse", "s", testkit.Fields{
		"tool_name": "Write", "tool_input": testkit.Fields{"file_path": p.Path("a.go"), "content": "FILE-CONTENT"},
	}).Raw, "")
	testkit.Equal(t, "the answer to a command", p.Hook("PostToolUse", "s", testkit.Fields{
		"tool_name": "Bash", "tool_input": testkit.Fields{"command": "cat > b.go <<EOF\nHEREDOC-CONTENT\nEOF"},
		"tool_response": testkit.Fields{"stdout": "COMMAND-OUTPUT"},
	}).Raw, "")
	p.Hook("PostToolUseFailure", "s", testkit.Fields{"tool_name": "Edit", "tool_input": testkit.Fields{"file_path": p.Path("unedited.go")}})
	p.Ran("s", "./deploy.sh staging", 3)

	log := p.OK("export")
	testkit.Contains(t, log, fmt.Sprintf("%x", sha256.Sum256([]byte("FILE-CONTENT"))), "cat > b.go")
	testkit.Lacks(t, log, "-CONTENT", "COMMAND-OUTPUT", "unedited.go")
	testkit.Contains(t, p.OK("resume"), "add the seats table", "a.go", "`./deploy.sh staging` failed with exit status 3")
}

func TestRunIsStaleOnceAnyoneChangesAFile(t *testing.T) {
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

func TestARunOfWhichNothingIsKnownGetsNoLine(t *testing.T) {
	for _, input := range []testkit.Fields{
		{"command": "npm test | tail -5"}, {"command": "pytest || true"}, {"command": "cargo test", "run_in_background": true},
	} {
		p := testkit.New(t)
		p.Hook("PostToolUse", "s", testkit.Fields{"tool_name": "Bash", "tool_input": input})
		testkit.Contains(t, p.OK("log", "--kind", "work.run"), "work.run")
		testkit.Lacks(t, p.OK("resume"), "test")
	}
}

func TestWorkBelongsToOneWorktree(t *testing.T) {
	p := testkit.New(t)
	linked := p.Path(".claude/worktrees/feature")
	p.Git("worktree", "add", "-q", linked)
	other := p.In(linked)
	p.Say("s", "add the seats table")
	id := p.OpenWork("Add team seats", "--forbid", "web/**")
	p.Ran("s", "go test ./...", 0)
	other.Edit("there", "web/app.js", "x")
	p.Edit("s", other.Path("web/other.js"), "x")

	testkit.Lacks(t, other.Start("new", "startup")+other.OK("work", "list"), "team seats", "go test")
	testkit.Contains(t, other.Exits(1, "work", "return", id, "done").Stderr, "worktree")
	testkit.Equal(t, "marks", marks(p, id, "Done, and the tests pass."), "")
}

func marks(p *testkit.Project, id string, args ...string) string {
	p.T.Helper()
	returned := testkit.JSON[struct{ Return struct{ Marks []string } }](p, append([]string{"work", "return", id}, args...)...)
	return strings.Join(returned.Return.Marks, "\n")
}

func TestReturnIsMarkedWhereClaimAndObservationPart(t *testing.T) {
	p := testkit.New(t)
	testkit.Contains(t, marks(p, p.OpenWork("A"), "Done, all tests pass."), "no test run was observed")
	testkit.Contains(t, marks(p, p.OpenWork("B", "--criterion", "tests must pass"), "Done."), "unverified")
	testkit.Equal(t, "with the criterion unproven", marks(p, p.OpenWork("C", "--criterion", "tests pass"), "Done.", "--unproven", "1"), "")

	testkit.Contains(t, p.OK("work", "return", p.OpenWork("Limits", "--criterion", "429 is returned"), "Done.", "--unproven", "429"), "Open")

	id := p.OpenWork("D", "--forbid", "web/**", "--forbid", "*.lock")
	p.Edit("s", "web/app.js", "x")
	p.Ran("s", "go test ./...", 1)
	p.Write("deps/go.lock", "by a command")
	testkit.Contains(t, p.OK("resume"), "but edited: web/app.js")
	testkit.Contains(t, marks(p, id, "The tests pass."), "`go test ./...` failed", "forbidden path edited: web/app.js", "deps/go.lock")
	testkit.Contains(t, p.OK("work", "show", id), "The tests pass.", "Marked")
	testkit.Contains(t, p.Start("s", "compact"), "holdfast marked this return")

	id = p.OpenWork("E", "--forbid", "web/**")
	p.Ran("s", "go test ./...", 0)
	testkit.Equal(t, "after a fresh pass", marks(p, id, "The tests pass."), "")
}

func TestWorkRunRecordsWhatItSaw(t *testing.T) {
	p := testkit.New(t)
	id := p.OpenWork("Add team seats")
	testkit.Equal(t, "output", p.Exits(3, "work", "run", id, "--", "sh", "-c", "echo out; exit 3").Stdout, "out\n")
	testkit.Contains(t, p.OK("work", "show", id), "exit 3", "failed")
	testkit.Contains(t, p.OK("log", "--kind", "work.run"), "observed")
	testkit.Contains(t, p.Exits(1, "work", "run", id, "--", "no-such-program").Stderr, "cannot run")
	p.Exits(2, "work", "run", id, "true")

	p = testkit.New(t)
	id = p.OpenWork("With a check of its own")
	p.OK("work", "run", id[:5], "--", "true")
	testkit.Equal(t, "marks", marks(p, id, "The tests pass."), "")
}

func TestWrongTransitionsAreRefused(t *testing.T) {
	p := testkit.New(t)
	id := p.OpenWork("Add team seats", "--criterion", "owners can invite")
	refused := func(why string, args ...string) {
		t.Helper()
		testkit.Contains(t, p.Exits(1, append([]string{"work"}, args...)...).Stderr, why)
	}
	refused("not on hold", "release", id)
	refused("no packet", "signal", "wnothing", "x")
	refused("does not name one criterion", "signal", id, "x", "--met", "2")
	refused("objective is empty", "open", " ")
	p.Exits(2, "work", "signal", id, "x", "--key", "k")
	p.Exits(2, "work", "dispatch", id)
	testkit.Contains(t, p.Exits(2, "work", "opne").Stderr, "did you mean open")

	p.OK("work", "dispatch", id, "--to", "codex")
	agent := p.With("CLAUDECODE=1")
	agent.Exits(1, "work", "hold", id)
	p.OK("work", "hold", id, "--reason", "waiting for legal")
	testkit.Contains(t, p.Start("s", "startup"), "on hold", "waiting for legal")
	for _, args := range [][]string{{"hold", id}, {"dispatch", id, "--to", "x"}, {"signal", id, "x"}, {"return", id, "x"}, {"run", id, "--", "true"}} {
		refused("on hold", args...)
	}
	agent.Exits(1, "work", "release", id)
	p.OK("work", "release", id)
	p.OK("work", "return", id, "done")
	for _, args := range [][]string{{"hold", id}, {"dispatch", id, "--to", "x"}, {"signal", id, "x"}, {"return", id, "x"}} {
		refused("already returned", args...)
	}
	p.OK("verify")
}

func TestPacketOverMCPWithASubagent(t *testing.T) {
	p := testkit.New(t)
	server := p.MCP()
	record := func(fields testkit.Fields) string { return server.Call("s", "work_record", fields) }
	record(testkit.Fields{"action": "open", "text": "Add team seats", "criteria": []string{"owners can invite", "tests pass"}, "forbid": "web/**"})
	record(testkit.Fields{"action": "dispatch", "to": "Explore"})
	subagent := testkit.Fields{"agent_id": "a1", "agent_type": "Explore"}
	testkit.Contains(t, p.Hook("SubagentStart", "s", subagent).Specific.Context, "Forbidden: web/**")
	testkit.Contains(t, p.OK("resume"), "still running: Explore")
	p.Hook("SubagentStop", "s", subagent)
	record(testkit.Fields{"action": "signal", "key": "port", "value": 8080})
	record(testkit.Fields{"action": "signal", "key": "port", "value": "9090", "assumed": true})

	resumed := server.Call("next", "work_resume", nil)
	testkit.Contains(t, resumed, "by the agent", `assumed fact (agent): "port = 9090"`)
	testkit.Lacks(t, resumed, "8080", "still running")
	testkit.Contains(t, record(testkit.Fields{"action": "return", "text": "Done.", "met": []int{1, 2}}), "unverified")
	id := testkit.JSON[struct{ Packets []struct{ ID string } }](p, "work", "list").Packets[0].ID
	testkit.Contains(t, p.OK("work", "show", id), "Explore a1 started and ended")
	testkit.Contains(t, server.Refused("s", "work_record", testkit.Fields{"action": "release", "packet": id}), "unknown action")
}

func TestPacketExportHasItsEvidenceAndNothingElse(t *testing.T) {
	p := testkit.New(t)
	p.Say("s", "Never tell PROMPT-WORDS.")
	p.Edit("s", "before.go", "x")
	id := p.OpenWork("Add team seats")
	p.OpenWork("OTHER-PACKET")
	p.Edit("s", "during.go", "x")
	p.OK("work", "run", id, "--", "true")
	p.OK("work", "return", id, "done")
	exported := p.OK("export", "--packet", id)
	testkit.Contains(t, exported, "Add team seats", "during.go", "work.run")
	testkit.Lacks(t, exported, "PROMPT-WORDS", "OTHER-PACKET", "before.go")
	testkit.Equal(t, "verify's status", testkit.NewFolder(t).Run(exported, "verify", "-").Status, 0)
}

func TestOurWorkLinesComingBackAddNothing(t *testing.T) {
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
