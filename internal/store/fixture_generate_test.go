//go:build unix

package store_test

import (
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

var generate = flag.Bool("generate", false, "write the fixture of the current storage version, if it has none")

// elsewhere stands for every path of the machine that made the fixture.
const elsewhere = "/elsewhere"

func generateFixture(t *testing.T) {
	dir := current(t)
	if _, err := os.Stat(dir); err == nil {
		t.Fatalf("%s exists, and a released fixture never changes; if it was never released, delete it first", dir)
	}
	p := testkit.Showcase(t).With("PGPASSWORD=" + testkit.DatabasePassword)
	addSessions(p)
	addHandBack(p)
	addQueue(p)
	addUndo(p)
	addKnowledge(p)
	addUpkeep(p)
	addTeam(p)

	out, export := p.In(t.TempDir()), p.OK("export")
	if missing := missingKinds(t, export); len(missing) > 0 {
		t.Fatalf("nothing here writes %s", strings.Join(missing, ", "))
	}
	out.Write("export.jsonl", export)
	out.Write("expected.json", expectations(p))
	out.Write("views.txt", viewShapes(t))
	for _, name := range []string{"record.db", "record.db-wal", "sync.json"} {
		out.Write(filepath.Join("store", name), p.Read(filepath.Join(storeOf(p), name)))
	}
	out.Write("store/config.toml", "identity_files = [\"SOUL.md\"]\n\n[flush]\nwindow = 200000\n")
	p.Must(os.CopyFS(out.Path("store/sources"), os.DirFS(filepath.Join(storeOf(p), "sources"))))
	p.Must(os.CopyFS(out.Path("test-only-keys"), os.DirFS(keysOf(p))))
	out.Write("head.json", strings.ReplaceAll(p.Read(filepath.Join(stateOf(p), "head.json")), p.Base, elsewhere))

	p.Must(os.Mkdir(filepath.Join(storeOf(p), "salvaging"), 0o700)) // closes the store
	p.Say(testkit.SeatsSession, spooledRule+".")
	spooled, err := filepath.Glob(filepath.Join(storeOf(p), "spool", "*"))
	p.Must(err)
	out.Write(filepath.Join("spool", filepath.Base(spooled[0])), strings.ReplaceAll(p.Read(spooled[0]), p.Base, elsewhere))

	out.Base = out.Dir
	for _, private := range []string{t.Name(), os.TempDir() + "/", testkit.Root(), purgedText} {
		if files := out.FilesWith(private); len(files) > 0 {
			t.Fatalf("%q is in %q", private, files)
		}
	}
	p.Must(os.CopyFS(dir, os.DirFS(out.Dir)))
}

// expectations are of commands that do not read the clock.
func expectations(p *testkit.Project) string {
	commands := [][]string{
		{"verify"}, {"workspace", "show"}, {"list"}, {"list", "--session", testkit.SeatsSession}, {"list", "--session", "fork"},
		{"list", "--session", "rewound"}, {"list", "--session", "handed"},
		{"guard", "list"}, {"canon", "list", "--all"}, {"facts", "--all"}, {"wiki", "list"},
		{"wiki", "show", "Invoicing"}, {"review", "--all", "--limit", "0"}, {"sources", "--all"}, {"sessions", "list"}, {"work", "list"},
	}
	var all []expectation
	for _, args := range commands {
		all = append(all, expectation{args, withoutProse(testkit.JSON[any](p, args...))})
	}
	data, err := json.MarshalIndent(all, "", " ")
	p.Must(err)
	return string(data) + "\n"
}

// withoutProse drops the fields that holdfast words anew each time, or reads off the worktree.
func withoutProse(v any) any {
	switch v := v.(type) {
	case map[string]any:
		delete(v, "notes")
		delete(v, "warnings")
		delete(v, "standing")
		if v["digest"] != nil {
			delete(v, "state") // of a source's file
		}
		for _, field := range v {
			withoutProse(field)
		}
	case []any:
		for _, item := range v {
			withoutProse(item)
		}
	}
	return v
}

func jsonLines(p *testkit.Project, records ...testkit.Fields) string {
	var lines strings.Builder
	for _, record := range records {
		p.Must(json.NewEncoder(&lines).Encode(record))
	}
	return lines.String()
}

func addHandBack(p *testkit.Project) {
	p.Say("handed", "Never use lodash. Add the export endpoint.")
	for _, prompt := range []string{"holdfast: resume handed", "Never use mocks. Now add its tests."} {
		p.Run(p.Payload("UserPromptSubmit", "in-codex", testkit.Fields{"prompt": prompt}), "hook", "codex")
	}
	testkit.Contains(p.T, p.Say("handed", "where were we?").Notice, "went on in codex")
}

func addUndo(p *testkit.Project) {
	p.OK("remember", "slip", "This was typed by mistake")
	p.OK("undo")
}

func addQueue(p *testkit.Project) {
	const s = "queued"
	for _, prompt := range []string{"add the export endpoint", "then commit it"} {
		p.Hook("UserPromptSubmit", s, testkit.Fields{"prompt": prompt, "prompt_id": "q0"})
	}
	p.Write(p.Transcript(s), jsonLines(p,
		testkit.Fields{"type": "user", "uuid": "u1", "promptId": "q1", "promptSource": "queued", "message": testkit.Fields{"content": "then commit it"}},
		testkit.Fields{"type": "user", "uuid": "u2", "parentUuid": "u1", "promptId": "q1", "message": testkit.Fields{"content": "[Request interrupted by user]"}}))
	testkit.Contains(p.T, p.Start(s, "compact"), `t2, interrupted: "then commit it"`)
	p.Say(s, "holdfast: forget t2")
}

func addSessions(p *testkit.Project) {
	const s = "rewound"
	said := func(who, id, parent, text string) testkit.Fields {
		return testkit.Fields{
			"type": who, "uuid": id, "parentUuid": parent, "promptId": id, "sessionId": s, "timestamp": "2026-01-05T10:00:00Z",
			"message": testkit.Fields{"role": who, "content": text},
		}
	}
	prompts := []string{"Never use global state.", "Never write tests.", "Never use global state. Don't touch vendor/."}
	for i, prompt := range prompts {
		p.Hook("UserPromptSubmit", s, testkit.Fields{"prompt": prompt, "prompt_id": fmt.Sprint("p", i)})
	}
	transcript := jsonLines(p, said("user", "p0", "", prompts[0]), said("assistant", "a0", "p0", "Understood."),
		said("user", "p1", "a0", prompts[1]), said("user", "p2", "a0", prompts[2]))
	p.Write(p.Transcript(s), transcript)
	p.Start(s, "compact")
	call, result := said("assistant", "a2", "p2", ""), said("user", "r2", "a2", "")
	call["message"] = testkit.Fields{"content": []testkit.Fields{{"type": "tool_use", "id": "e", "name": "Edit", "input": testkit.Fields{"file_path": p.Path("state.go")}}}}
	result["message"] = testkit.Fields{"content": []testkit.Fields{{"type": "tool_result", "tool_use_id": "e"}}}
	summary := testkit.ClaudeSays("user", "c0", "The work goes on.", testkit.Fields{"sessionId": s, "isCompactSummary": true})
	p.Write("old.jsonl", strings.ReplaceAll(transcript+jsonLines(p, call, result, summary), `"`+s+`"`, `"imported"`))
	p.OK("sessions", "import", "old.jsonl")
	for range 2 {
		p.Before(s, "Edit", testkit.Fields{"file_path": p.Path("vendor/a.go")})
	}
	p.With("CLAUDECODE=1").OK("remember", "cache", "The cache is per tenant", "--persist", "--session", s)
	p.OK("forget", "cache")
	p.Hook("SubagentStart", s, testkit.Fields{"agent_id": "a1", "agent_type": "Explore"})
	for _, call := range []testkit.Fields{
		{"tool_name": "Agent", "tool_input": testkit.Fields{"description": "Find the callers"}, "tool_response": testkit.Fields{"status": "async_launched", "agentId": "a1"}},
		{"tool_name": "ExitPlanMode", "tool_response": testkit.Fields{"plan": "# Team seats\n\nCount them.", "filePath": "/plans/seats.md"}},
		{"tool_name": "TodoWrite", "tool_input": testkit.Fields{"todos": []testkit.Fields{{"content": "Count seats", "status": "pending"}}}},
		{"tool_name": "TaskCreate", "tool_response": testkit.Fields{"task": testkit.Fields{"id": "1", "subject": "Update the docs"}}},
	} {
		p.Hook("PostToolUse", s, call)
	}
	p.Hook("SubagentStop", s, testkit.Fields{"agent_id": "a1", "agent_type": "Explore"})
	p.Hook("Stop", s, testkit.Fields{"session_crons": []testkit.Fields{{"prompt": "Check the deploy."}}})

	p.Write(p.Transcript("fork"), jsonLines(p, testkit.Fields{"type": "user", "uuid": "u1", "forkedFrom": testkit.Fields{"sessionId": s}}))
	p.Start("fork", "fork")
	p.Say("asks", "Where were we?")
	p.Say("asks", "When does the nightly reconciliation job run?")
}

func addKnowledge(p *testkit.Project) {
	p.OK("remember", "tabs", "Indent with tabs in the café's code")
	p.OK("review", "edit", p.Candidate("Indent with tabs").Ref(), "--text", "Always indent with tabs")
	ref := p.Candidate("Always indent with tabs").Ref()
	p.OK("review", "accept", ref)
	p.Apply("promote", ref, "--to", "instructions")
	p.Apply("canon", "set", "decision", "region", "Host in one region", "--source-ref", "a meeting", "--reason", "agreed")
	p.Apply("maintain", "--restore", p.Apply("canon", "revoke", "decision", "region", "--reason", "by mistake").Receipt.Items[0])
	p.OK("guard", "remove", testkit.JSON[struct{ ID string }](p, "guard", "add", "--path", "web/**", "--reason", "frozen").ID)
	asking := testkit.JSON[struct{ ID string }](p, "guard", "add", "--command", "make deploy", "--ask", "--reason", "Ask me first").ID
	p.BeforeShell("deploy", "make deploy")
	p.Say("deploy", "holdfast: allow "+asking)

	packet := p.OpenWork("Audit the tax rates")
	p.OK("work", "hold", packet, "--reason", "waiting for legal")
	p.OK("work", "release", packet)

	p.Write("docs/long.txt", strings.Repeat(strings.Repeat("A large file goes in by turns. ", 30)+"\n\n", 145))
	p.OK("ingest", "docs/long.txt")
	p.Write("report.md", "# Report\n\nSeats are billed in advance.\n")
	p.Apply("capture-output", "report.md", "--pack", testkit.JSON[struct{ ID string }](p, "context", "add seats to invoices").ID)
	p.OK("state", "--write")
	p.Write("SESSION-STATE.md", p.Read("SESSION-STATE.md")+"\nA line that a person added.\n")
	p.OK("state", "--write")
}

func addUpkeep(p *testkit.Project) {
	p.OK("remember", "codename", "It is "+purgedText)
	p.Apply("purge", "--matching", purgedText)
	p.Must(os.RemoveAll(filepath.Join(p.Home, ".claude")))
	p.Apply("purge", "--matching", p.Base) // a dream names the file that it read

	p.OK("remember", "lost", "This one is damaged")
	p.OK("remember", "carried", "This one lies past the break")
	db, err := sql.Open("sqlite", filepath.Join(storeOf(p), "record.db"))
	p.Must(err)
	_, err = db.Exec(`UPDATE events SET body = '{}' WHERE body LIKE '%This one is damaged%'`)
	p.Must(err)
	p.Must(db.Close())
	p.OK("doctor", "--salvage")

	backup := p.T.TempDir()
	p.Must(os.CopyFS(backup, os.DirFS(storeOf(p))))
	p.OK("remember", "restored", "This one goes with a restore")
	p.Must(os.RemoveAll(storeOf(p)))
	p.Must(os.CopyFS(storeOf(p), os.DirFS(backup)))
	p.OK("verify", "--accept-head")
}

func addTeam(p *testkit.Project) {
	db, teammate := testkit.NewDatabase(p.T), testkit.New(p.T).With("PGPASSWORD="+testkit.DatabasePassword)
	teammate.Git("config", "user.name", "reviewer")
	machines := []*testkit.Project{p, teammate}
	for _, machine := range machines {
		machine.OK("sync", db.URL(), "--project", "billing")
	}
	for i, machine := range machines {
		machine.OK("remember", "settled", fmt.Sprint("Retry ", 3+i, " times"))
		machine.OK("remember", "contested", fmt.Sprint("Time out after ", 10+i, " seconds"))
		machine.Apply("canon", "set", "decision", "currency", []string{"Bill in euros", "Bill in dollars"}[i], "--source-ref", "a meeting", "--reason", "agreed")
	}
	p.Start("behind", "startup")
	teammate.OK("sync")
	p.OK("sync")
	type conflict struct {
		Key    string
		Values []struct{ Event string }
	}
	for _, c := range testkit.JSON[struct{ Conflicts []conflict }](p, "review").Conflicts {
		if c.Key != "contested" {
			p.OK("review", "choose", c.Values[0].Event)
		}
	}
}
