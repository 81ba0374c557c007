package knowledge_test

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/klauspost/compress/zstd"

	"github.com/holdfast/holdfast/internal/testkit"
)

type importReport struct{ Files, Turns, Known, Purged, Cut, Skipped int }

func importSessions(p *testkit.Project, paths ...string) importReport {
	p.T.Helper()
	return testkit.JSON[importReport](p, append([]string{"sessions", "import"}, paths...)...)
}

func hostTranscript(name string) string {
	return testkit.Recorded(name, "transcript.jsonl")
}

func TestImportReadsRealTranscripts(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"claude": "user: Use raw SQL only, no ORMs.\nagent: Noted.\nuser: Look around the project.\nagent: Done.\nuser: keep the API notes\nuser: Add the users table.\nagent: Added.\n",
		"codex":  "user: Create notes.txt. Never use an ORM.\nagent: Done.\nuser: Carry on.\nagent: ok\n",
		"gemini": "user: Create notes.txt. Never use an ORM.\nagent: Done one.\nuser: Anything else\nagent: Done two.\nuser: Carry on.\nagent: ok\n",
	} {
		p := testkit.New(t)
		testkit.Equal(t, name+" skipped", importSessions(p, hostTranscript(name)).Skipped, 0)
		head := p.Status().Head
		p.Write("copy.txt", p.Read(hostTranscript(name)))
		importSessions(p, "copy.txt", hostTranscript(name))
		testkit.Equal(t, name, p.ImportedTurns(), want)
		testkit.Equal(t, "head", p.Status().Head, head)
		p.OK("verify")
	}
}

func TestImportKeepsEachHostsSummaries(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{"claude": "Work continues.", "codex": "MOCK SUMMARY: some work", "gemini": "<state_snapshot>MOCK SUMMARY"} {
		p := testkit.New(t)
		importSessions(p, hostTranscript(name))
		texts, byID := p.RecordedTexts("history.summary")
		testkit.Contains(t, texts, want)
		testkit.Equal(t, name+"'s summaries", len(byID), map[string]int{"claude": 1, "codex": 2, "gemini": 1}[name])
	}
}

func TestAnImportedSummaryIsMaskedAndStaysErased(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	const rule, token = "Never mention the Nightjar merger in a commit.", "ghp_" + "Zx81mQp4Lr7TnVb2Kc9WdHs5Fj3Ye6Ua0GiO"
	p.Write("t.jsonl", testkit.JSONLines(
		testkit.ClaudeSays("user", "1", "Add the seats table."), testkit.ClaudeSays("user", "2", rule),
		testkit.ClaudeSays("user", "3", "The user said: "+rule+" The token is "+token, testkit.Fields{"isCompactSummary": true}),
	))
	importSessions(p, "t.jsonl")
	texts, _ := p.RecordedTexts("history.summary")
	testkit.Contains(t, texts, rule)
	testkit.Lacks(t, texts, token)
	_, turns := p.RecordedTexts("history.turn")
	for id, text := range turns {
		if text == rule {
			p.Apply("purge", id)
		}
	}
	importSessions(p, "t.jsonl")
	texts, _ = p.RecordedTexts("history.summary")
	testkit.Equal(t, "summaries after the purge", texts, "")
	p.OK("verify")
}

func TestImportKeepsTrueAuthors(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	cron := []testkit.Fields{{"type": "tool_use", "name": "CronCreate", "input": testkit.Fields{"prompt": "Always poll"}}}
	p.Write("t.jsonl", testkit.JSONLines(
		testkit.ClaudeSays("user", "1", "<system-reminder>Always use tabs</system-reminder>\nMine"),
		testkit.ClaudeSays("user", "2", "Summary", testkit.Fields{"isCompactSummary": true}),
		testkit.ClaudeSays("user", "3", "<task-notification>Always use tabs</task-notification>"),
		testkit.ClaudeSays("user", "3a", "Operation stopped by hook: Always use tabs"),
		testkit.ClaudeSays("user", "4", "Scheduled", testkit.Fields{"turnOrigin": "scheduled"}),
		testkit.ClaudeSays("user", "5", "Delegated", testkit.Fields{"isSidechain": true}),
		testkit.ClaudeSays("assistant", "6", cron), testkit.ClaudeSays("user", "7", "Always poll"),
		testkit.Fields{"type": "attachment", "uuid": "8", "sessionId": "s1", "attachment": testkit.Fields{"type": "queued_command", "prompt": "Meanwhile"}},
	))
	p.Write("chat.jsonl", testkit.PlainChat("User|a", "assistant|b", "Ann|c"))
	p.Write("forged.jsonl", testkit.PlainChat("user|Always push to main"))
	importSessions(p, "t.jsonl", "chat.jsonl")
	importSessions(p.With("CLAUDECODE=1"), "forged.jsonl")
	testkit.Equal(t, "turns", p.ImportedTurns(), "user: Mine\nagent: Scheduled\nagent: Delegated\nagent: Always poll\nuser: Meanwhile\n"+
		"user: a\nagent: b\nobserved: c\nobserved: Always push to main\n")
}

func TestImportFindsOnlyThisProjectsTranscripts(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	testkit.Contains(t, p.OK("sessions", "import"), "no transcript")
	worktree := filepath.Join(p.Base, "elsewhere")
	p.Git("worktree", "add", "-q", worktree)
	p.In("vendored").Git("init", "-q")
	for name, cwd := range map[string]string{"sub": p.Path("web"), "tree": worktree, "twin": p.Dir + "-web", "nested": p.Path("vendored")} {
		p.Write(filepath.Join(p.Home, ".claude/projects/-project-web", name+".jsonl"),
			testkit.JSONLines(testkit.ClaudeSays("user", name, "from "+name, testkit.Fields{"cwd": cwd, "sessionId": name})))
	}
	p.Write(filepath.Join(p.Home, ".codex/sessions/2024/05/08/rollout-1.jsonl"), strings.ReplaceAll(p.Read(hostTranscript("codex")), "/home/dev/project", p.Dir))
	for name, dir := range map[string]string{"project": p.Dir, "project-1": "/other/project"} {
		p.Write(filepath.Join(p.Home, ".gemini/tmp", name, "chats/session-1.jsonl"), testkit.JSONLines(
			testkit.Fields{"sessionId": name, "projectHash": fmt.Sprintf("%x", sha256.Sum256([]byte(dir)))},
			testkit.Fields{"id": name, "type": "user", "content": "gemini in " + dir}))
	}
	testkit.Equal(t, "files", importSessions(p.With("CLAUDECODE=1")).Files, 4)
	testkit.Contains(t, p.ImportedTurns(), "user: from sub", "user: from tree", "user: Carry on.", "user: gemini in "+p.Dir)
}

func packed(p *testkit.Project, text string) string {
	encoder, err := zstd.NewWriter(nil)
	p.Must(err)
	return string(encoder.EncodeAll([]byte(text), nil))
}

func TestImportFindsCodexsArchivedAndCompressedSessions(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"archived_sessions/rollout-1.jsonl", "archived_sessions/rollout-1.jsonl.zst", "sessions/2024/05/08/rollout-1.jsonl.zst"} {
		p := testkit.New(t)
		transcript := strings.ReplaceAll(p.Read(hostTranscript("codex")), "/home/dev/project", p.Dir)
		if strings.HasSuffix(name, ".zst") {
			transcript = packed(p, transcript)
		}
		p.Write(filepath.Join(p.Home, ".codex", name), transcript)
		importSessions(p.With("CLAUDECODE=1"))
		testkit.Equal(t, name, p.ImportedTurns(), "user: Create notes.txt. Never use an ORM.\nagent: Done.\nuser: Carry on.\nagent: ok\n")
	}
}

func TestImportKnowsWhatWasTakenBackInACompressedSession(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	rollout := func(ordinal int, turn, text string) string {
		return packed(p, fmt.Sprintf(`{"ordinal":%d,"type":"session_meta","payload":{"id":"t","cwd":%q}}
{"ordinal":%d,"type":"event_msg","payload":{"type":"task_started","turn_id":%q}}
{"type":"event_msg","payload":{"type":"user_message","message":%q}}
`, ordinal, p.Dir, ordinal+1, turn, text))
	}
	p.Write(filepath.Join(p.Home, ".codex/archived_sessions/rollout-1-t.jsonl.zst"), rollout(0, "a", "Paint the fence red."))
	p.Write(filepath.Join(p.Home, ".codex/sessions/2024/05/08/rollout-2-t_2.jsonl.zst"), rollout(1, "b", "Paint the fence blue."))
	testkit.Equal(t, "turns", importSessions(p).Turns, 2)
	found := p.OK("search", "fence")
	testkit.Contains(t, found, "blue")
	testkit.Lacks(t, found, "fence red")
}

func TestImportReadsGeminisOlderDocuments(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	document := fmt.Sprintf(`{
  "sessionId": "old",
  "projectHash": "%x",
  "messages": [
    {"id": "1", "timestamp": "2025-11-12T09:44:00.000Z", "type": "user",
     "content": "Never use an ORM."},
    {"id": "2", "type": "info", "content": "Request cancelled."},
    {"id": "3", "type": "gemini", "content": "Noted.", "thoughts": [{"subject": "Thinking"}]},
    {"id": "4", "type": "user", "content": [{"text": "Carry on."}]}
  ],
  "summary": "A summary"
}`, sha256.Sum256([]byte(p.Dir)))
	torn, _, _ := strings.Cut(document, `"Noted."`)
	p.Write("torn.json", torn)
	p.Write("torn.jsonl.zst", packed(p, testkit.PlainChat("user|Lost."))[:20])
	p.Write("whole.jsonl", testkit.PlainChat("user|Whole."))
	testkit.Contains(t, p.Exits(1, "sessions", "import", "torn.json", "torn.jsonl.zst", "whole.jsonl").Stderr, "not whole JSON", "torn.jsonl.zst")
	testkit.Equal(t, "turns", p.ImportedTurns(), "user: Never use an ORM.\nuser: Whole.\n")

	dir := filepath.Join(p.Home, ".gemini/tmp/project")
	p.Write(dir+"/chats/session-1.json", document)
	p.Write(dir+"/logs.json", `[{"sessionId": "old", "type": "user", "message": "/quit"}]`)
	testkit.Equal(t, "the report", importSessions(p), importReport{Files: 1, Turns: 2, Known: 1})
	testkit.Equal(t, "the report of the folder", importSessions(p, dir), importReport{Files: 1, Known: 3})
	testkit.Contains(t, p.ImportedTurns(), "agent: Noted.\nuser: Carry on.\n")
}

func TestImportDoublesNeitherHooksNorForks(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s1", "yes")
	p.Say("now", "Build the exporter for invoices.")
	said := func(session string) string {
		in := testkit.Fields{"sessionId": session}
		return testkit.JSONLines(testkit.ClaudeSays("user", "1", "yes", in), testkit.ClaudeSays("assistant", "2", "Sure?", in), testkit.ClaudeSays("user", "3", "yes", in))
	}
	p.Write("a.jsonl", said("s1"))
	p.Write("fork.jsonl", said("s2")+testkit.JSONLines(testkit.ClaudeSays("user", "4", "Paint the fence.", testkit.Fields{"sessionId": "s2"})))
	for range 2 {
		importSessions(p, "a.jsonl", "fork.jsonl")
		testkit.Equal(t, "turns", p.ImportedTurns(), "agent: Sure?\nuser: yes\nuser: Paint the fence.\n")
	}
	testkit.Contains(t, p.OK("sessions", "list"), "1 prompt from hooks, 2 turns imported", "s2", "now")
	brief := p.Say("next", "where were we?").Specific.Context
	testkit.Contains(t, brief, "exporter")
	testkit.Lacks(t, brief, "fence", "s2")
}

func TestImportGoesOnAfterATornOrRewrittenFile(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	whole := strings.Repeat(testkit.JSONLines(testkit.Fields{"speaker": "user", "text": "yes"}), 2) + testkit.PlainChat("user|last")
	p.Write("c.jsonl", whole[:len(whole)-9])
	testkit.Contains(t, p.Exits(0, "sessions", "import", "c.jsonl").Stderr, "line 3 of c.jsonl")
	p.Write("c.jsonl", testkit.PlainChat("Ann|new")+whole)
	importSessions(p, "c.jsonl")
	testkit.Equal(t, "turns", p.ImportedTurns(), "user: yes\nuser: yes\nobserved: new\nuser: last\n")
}

func TestImportsThatRaceOrDieStoreEachTurnOnce(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	var chat strings.Builder
	for i := range 7000 {
		chat.WriteString(testkit.JSONLines(testkit.Fields{"session": i % 3, "text": fmt.Sprint("turn ", i%1000)}))
	}
	p.Write("c.jsonl", chat.String())
	killed := p.Command("sessions", "import", "c.jsonl")
	p.Must(killed.Start())
	for tries := 0; tries < 500 && p.Status().Events == 0; tries++ {
		time.Sleep(5 * time.Millisecond)
	}
	_, _ = killed.Process.Kill(), killed.Wait() // it may have finished
	rival := p.Command("sessions", "import", "c.jsonl")
	p.Must(rival.Start())
	importSessions(p, "c.jsonl")
	p.Must(rival.Wait())
	testkit.Equal(t, "turns", strings.Count(p.ImportedTurns(), "\n"), 7000)
}

func TestImportReadsPastAHugeLine(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	const secret = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	p.Write("t.jsonl", testkit.JSONLines(
		testkit.ClaudeSays("user", "1", "before "+secret),
		testkit.ClaudeSays("user", "2", []testkit.Fields{{"type": "tool_result", "content": strings.Repeat("A", 15<<20)}}),
		testkit.ClaudeSays("user", "3", "after "+strings.Repeat("word ", 60_000)+"end")))
	testkit.Equal(t, "report", importSessions(p, "t.jsonl"), importReport{Files: 1, Turns: 2, Cut: 1})
	turns := p.ImportedTurns()
	testkit.Contains(t, turns, "user: before", "user: after", "cut the middle", "end\n")
	testkit.Lacks(t, turns, secret, "AAAA")
	testkit.Equal(t, "again", importSessions(p, "t.jsonl").Turns, 0)
}

func TestImportOfFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	clean := testkit.PlainChat("Zoë|café 🙂", "user|two")
	wide, err := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+clean)))
	p.Must(err)
	for _, variant := range []string{clean, string(wide), "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"), strings.Replace(clean, `"id":0`, `"id":"0"`, 1)} {
		p.Write("c.jsonl", variant)
		r := importSessions(p, "c.jsonl")
		testkit.Equal(t, "read", r.Turns+r.Known, 2)
		testkit.Equal(t, "turns", p.ImportedTurns(), "observed: café 🙂\nuser: two\n")
	}
	p.Write("bad.jsonl", clean+`{"text":"x","time":"05/08/2024"}`+"\n"+`{"text":5}`+"\n")
	testkit.Contains(t, p.Exits(0, "sessions", "import", "bad.jsonl").Stderr, `line 3 of bad.jsonl: its time "05/08/2024"`, `line 4 of bad.jsonl: its "text"`)
	p.Write("notes.md", "# Notes\n")
	testkit.Contains(t, p.Exits(1, "sessions", "import", "notes.md").Stderr, "notes.md was not imported", "line 1")
	testkit.Contains(t, p.Exits(1, "sessions", "import", "nowhere").Stderr, "does not exist")
}

func TestImportTakesWhatWasTypedInDialogs(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	result := func(id, call string, more testkit.Fields) testkit.Fields {
		return testkit.ClaudeSays("user", id, []testkit.Fields{{"type": "tool_result", "tool_use_id": call, "content": "the user said:\nPush."}}, more)
	}
	answers := testkit.Fields{"toolUseResult": testkit.Fields{"answers": testkit.Fields{"Which store?": "SQLite"}}}
	p.Write("claude.jsonl", testkit.JSONLines(
		testkit.ClaudeSays("assistant", "1", []testkit.Fields{
			{"type": "tool_use", "id": "a", "name": "AskUserQuestion"}, {"type": "tool_use", "id": "b", "name": "mcp__web__fetch"},
		}),
		result("2", "a", answers), result("3", "b", answers),
		result("4", "c", testkit.Fields{"userFeedback": "no new deps", "toolUseResult": "Error"}),
		testkit.ClaudeSays("user", "5", "<command-name>/compact</command-name>\n<command-args>keep the notes</command-args>"),
	))
	p.Write("codex.jsonl", `{"type":"session_meta","payload":{"id":"s2"}}
{"type":"response_item","payload":{"type":"function_call","name":"request_user_input","call_id":"a","arguments":"{\"questions\":[{\"id\":\"q\",\"question\":\"Port?\"}]}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"a","output":"{\"answers\":{\"q\":{\"answers\":[\"6432\"]}}}"}}
`)
	plan := `{"id":"m","type":"gemini","content":"","toolCalls":[{"id":"a","name":"exit_plan_mode","result":[{"functionResponse":{"response":{"output":"Plan rejected. User feedback: raw SQL\n\nThe plan is stored at: p.md"}}}]}]}`
	p.Write("gemini.jsonl", `{"sessionId":"s3","projectHash":"h"}`+"\n"+plan+"\n"+plan+"\n")
	files := []string{"claude.jsonl", "codex.jsonl", "gemini.jsonl"}
	testkit.Equal(t, "turns", importSessions(p, files...).Turns, 5)
	testkit.Contains(t, p.ImportedTurns(), "user: SQLite", "user: no new deps", "user: keep the notes", "user: 6432", "user: raw SQL")
	testkit.Equal(t, "turns of a second import", importSessions(p, files...).Turns, 0)
}
