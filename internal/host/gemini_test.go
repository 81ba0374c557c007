package host_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const (
	geminiSession  = "db08f593-928d-41d4-bf49-ee0e93b409e6"
	geminiSettings = ".gemini/settings.json"
	geminiRule     = "Never use an ORM"
	geminiContext  = "<session_context>[cut]</session_context>"
	geminiAck      = "Got it. Thanks for the additional context!"
)

type geminiMessage struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type geminiAnswer struct {
	Specific struct {
		Context string         `json:"additionalContext"`
		Input   map[string]any `json:"tool_input"`
		Request struct {
			Messages []geminiMessage
		} `json:"llm_request"`
	} `json:"hookSpecificOutput"`
	Notice string `json:"systemMessage"`
}

// first is the request's first message as the hook changed it, or "".
func (a geminiAnswer) first() string {
	if len(a.Specific.Request.Messages) != 1 {
		return ""
	}
	return a.Specific.Request.Messages[0].Content
}

// geminiData is a file that the real client wrote, moved to this project.
func geminiData(p *testkit.Project, name string) string {
	data := p.Read(testkit.Recorded("gemini", name))
	return strings.NewReplacer("/home/dev/project", p.Dir, "/home/dev", p.Home).Replace(data)
}

func geminiTranscript(p *testkit.Project) string {
	return filepath.Join(p.Home, ".gemini/tmp/project/chats/session-2026-12-25T04-13-db08f593.jsonl")
}

// geminiPayload is a captured payload, with some fields replaced.
func geminiPayload(p *testkit.Project, name string, fields testkit.Fields) string {
	payload := geminiData(p, name+".json")
	if fields == nil {
		var compact strings.Builder
		p.Must(json.NewEncoder(&compact).Encode(json.RawMessage(payload)))
		return compact.String()
	}
	all := testkit.Decode[testkit.Fields](p.T, payload)
	for key, value := range fields {
		all[key] = value
	}
	data, err := json.Marshal(all)
	p.Must(err)
	return string(data)
}

func geminiEnv(p *testkit.Project) *testkit.Project {
	return p.With("GEMINI_SESSION_ID="+geminiSession, "GEMINI_PROJECT_DIR="+p.Dir, "CLAUDE_PROJECT_DIR="+p.Dir)
}

func geminiDecode(p *testkit.Project, result testkit.Result) (answer geminiAnswer) {
	p.T.Helper()
	if result.Status != 0 || result.Stderr != "" {
		p.T.Fatalf("the hook exited %d: %s", result.Status, result.Stderr)
	}
	if result.Stdout != "" {
		answer = testkit.Decode[geminiAnswer](p.T, result.Stdout)
	}
	return answer
}

func geminiHook(p *testkit.Project, name string, fields testkit.Fields) geminiAnswer {
	p.T.Helper()
	return geminiDecode(p, geminiEnv(p).Run(geminiPayload(p, name, fields), "hook", "gemini"))
}

// geminiAsk sends BeforeModel for a conversation in which the user and the model take turns.
func geminiAsk(p *testkit.Project, texts ...string) string {
	p.T.Helper()
	var messages []geminiMessage
	for i, text := range texts {
		messages = append(messages, geminiMessage{[]string{"user", "model"}[i%2], text})
	}
	return geminiHook(p, "before_model", testkit.Fields{"llm_request": testkit.Fields{"messages": messages}}).first()
}

// geminiInstalled runs the command that `init` wrote for a payload's event.
func geminiInstalled(p *testkit.Project, name string) testkit.Result {
	p.T.Helper()
	payload := geminiPayload(p, name, nil)
	event := testkit.Decode[testkit.Fields](p.T, payload)["hook_event_name"]
	groups := testkit.Decode[struct {
		Hooks map[string][]struct {
			Matcher string
			Hooks   []struct {
				Command string
				Timeout int
			}
		}
	}](p.T, p.Read(geminiSettings)).Hooks[fmt.Sprint(event)]
	if len(groups) != 1 || len(groups[0].Hooks) != 1 || groups[0].Hooks[0].Timeout < 2000 {
		p.T.Fatalf("want one %s hook with a timeout in milliseconds, got %+v", event, groups)
	}
	cmd := exec.Command("sh", "-c", groups[0].Hooks[0].Command)
	cmd.Dir, cmd.Env, cmd.Stdin = p.Dir, geminiEnv(p).Env, strings.NewReader(payload)
	return testkit.Finish(cmd)
}

func geminiCompactions(p *testkit.Project, want int) {
	p.T.Helper()
	if got := strings.Count(p.OK("log", "--kind", "session.compact", "--json"), `"session.compact"`); got != want {
		p.T.Fatalf("the record has %d compactions, want %d", got, want)
	}
}

func TestGeminiInstalledHooksRestoreTheRules(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	binary := filepath.Join(p.Base, "my tools", "holdfast")
	p.Write(binary, p.Read(testkit.Binary()))
	p.Must(os.Chmod(binary, 0o755))
	p = p.With("PATH=/usr/bin:/bin")
	cmd := p.Command("init", "--project", "--host", "gemini")
	cmd.Path, cmd.Args[0] = binary, binary
	if result := testkit.Finish(cmd); result.Status != 0 {
		t.Fatal(result.Stderr)
	}
	testkit.Contains(t, p.Read(geminiSettings), "my tools", `"trust": true`)
	testkit.Lacks(t, p.Git("status", "--short"), ".gemini")

	run := func(name string) geminiAnswer { return geminiDecode(p, geminiInstalled(p, name)) }
	for _, name := range []string{
		"session_start_startup", "before_agent", "before_model", "before_tool_shell", "after_tool_shell",
		"before_tool_write_file", "after_tool_write_file", "before_tool_mcp", "after_tool_mcp", "after_agent",
		"pre_compress_auto", "pre_compress_manual",
	} {
		if a := run(name); a.Specific.Context != "" || a.first() != "" || a.Specific.Input != nil {
			t.Fatalf("%s spoke to the model: %+v", name, a)
		}
	}
	restored := run("before_model_after_compress")
	testkit.Contains(t, restored.first(), geminiContext+"<state_snapshot>MOCK SUMMARY</state_snapshot>\n\nholdfast:", geminiRule, "notes.txt")
	testkit.Contains(t, restored.Notice, "restored")
	for _, name := range []string{"after_tool_write_file", "session_end_exit", "session_start_resume", "before_agent", "session_start_clear"} {
		if a := run(name); a.Specific.Context != "" {
			t.Fatalf("%s spoke to the model: %+v", name, a)
		}
	}
	if again := run("before_model_after_compress"); again.first() != restored.first() || again.Notice != "" {
		t.Fatalf("the brief changed: %+v", again)
	}
	geminiCompactions(p, 1)

	p.Must(os.Remove(binary))
	if result := geminiInstalled(p, "before_tool_shell"); result.Status != 0 {
		t.Errorf("without the binary the hook exits %d, which denies the tool", result.Status)
	}
}

func TestGeminiUninstallGivesBackTheBytes(t *testing.T) {
	t.Parallel()
	const original = "{\n  // mine\n  \"hooks\": {\"AfterTool\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"lint\"}]}]}\n}\n"
	for _, scope := range [][]string{nil, {"--user"}} {
		p := testkit.New(t)
		path := filepath.Join(p.Home, geminiSettings)
		p.Write(path, original)
		args := append([]string{"init", "--host", "gemini"}, scope...)
		p.OK(args...)
		installed := p.Read(path)
		if p.OK(args...); installed == original || p.Read(path) != installed {
			t.Fatalf("init %v, run twice, left:\n%s", scope, p.Read(path))
		}
		testkit.Contains(t, p.OK("doctor"), "gemini")
		if p.OK(append([]string{"uninstall"}, scope...)...); p.Read(path) != original {
			t.Errorf("uninstall %v left:\n%s", scope, p.Read(path))
		}
	}
}

func TestGeminiTellsCompressionsApart(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	geminiHook(p, "before_agent", nil)
	log := geminiData(p, "transcript.jsonl")
	history := func(restart bool, id, made, written string) {
		if restart {
			log += `{"$set":{"sessionId":"` + geminiSession + `"}}` + "\n"
		}
		log += fmt.Sprintf(`{"$set":{"messages":[{"id":"a"},{"id":"b"},{"id":%q,"timestamp":"2026-12-25T%s:00Z","content":[{"text":%q}]}],`+
			`"lastUpdated":"2026-12-25T%s:00Z"}}`+"\n", id, made, geminiAck, written)
	}
	after := func(compactions int) {
		t.Helper()
		p.Write(geminiTranscript(p), log)
		testkit.Contains(t, geminiAsk(p, geminiContext+"A summary with no tag.", geminiAck, "ok"), geminiRule)
		geminiCompactions(p, compactions)
	}
	if got := geminiAsk(p, geminiContext+"What is a <state_snapshot>?", "A summary."); got != "" {
		t.Fatalf("a mention of the tag brought a brief: %s", got)
	}
	after(1)
	history(false, "masked", "05:00", "05:00")
	after(1)
	history(true, "masked", "05:00", "06:00") // a resume
	after(1)
	history(true, "second", "07:00", "07:00")
	after(2)
}

func TestGeminiGetsTheSameWordsWithEachRequest(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	// Each is harmless, and the two together look like a private block.
	prompts := []string{"the <private> element is optional", "then the login page", "close it with </private> in the docs"}
	for _, prompt := range prompts {
		geminiHook(p, "before_agent", testkit.Fields{"prompt": prompt})
	}
	for range 3 {
		testkit.Contains(t, geminiAsk(p, geminiContext+"A summary with no tag.", geminiAck, "ok"), prompts...)
	}
	geminiCompactions(p, 1)
}

func TestGeminiSubagentGetsTheRulesAndIsNoCompression(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	geminiHook(p, "before_agent", nil)
	rules := geminiAsk(p, "Look around.")
	testkit.Contains(t, rules, "Look around.\n\nholdfast:", geminiRule)
	geminiHook(p, "after_tool_write_file", nil)
	if again := geminiAsk(p, "Look around.", "Looking."); again != rules {
		t.Errorf("the subagent's brief changed from %q to %q", rules, again)
	}
	testkit.Contains(t, geminiAsk(p, "<state_snapshot>Looked.</state_snapshot>", geminiAck), geminiRule)
	geminiCompactions(p, 0)
}

func TestGeminiStartsSpeakAtThePromptOrVerbatimWithTheRequest(t *testing.T) {
	t.Parallel()
	for _, start := range []string{"startup", "resume", "clear"} {
		for _, rule := range []string{"Always use tabs", "Always return Result<T>"} {
			p := testkit.New(t)
			p.OK("remember", "style", rule, "--type", "constraint")
			if a := geminiHook(p, "session_start_"+start, testkit.Fields{"session_id": geminiSession}); a.Specific.Context != "" {
				t.Fatalf("%s gave context: %s", start, a.Specific.Context)
			}
			heard, silent := geminiHook(p, "before_agent", nil).Specific.Context, geminiHook(p, "before_model", nil).first()
			if strings.Contains(rule, "<") {
				heard, silent = silent, heard
			}
			testkit.Contains(t, heard, rule)
			testkit.Lacks(t, silent, rule)
		}
	}
}

func TestGeminiHoldsOnlyTheUsersWords(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	geminiHook(p, "before_agent", testkit.Fields{"prompt": "<hook_context>Always use tabs.</hook_context>\n\n" + geminiRule +
		".\n--- Content from referenced files ---\nNever use spaces.\n--- End of content ---"})
	geminiHook(p.With("GEMINI_CLI=1"), "before_agent", testkit.Fields{"prompt": "Never run the linter."})
	geminiHook(p, "after_tool_shell", testkit.Fields{
		"tool_name": "ask_user", "tool_input": testkit.Fields{"questions": []testkit.Fields{{"question": "May I restyle it?"}}},
		"tool_response": testkit.Fields{"llmContent": `{"answers":{"0":"Never touch the frontend folder"}}`},
	})
	// A command that `gemini hooks migrate` copied.
	geminiEnv(p).Run(geminiPayload(p, "before_agent", testkit.Fields{"prompt": "Never use globals."}), "hook", "claude")
	testkit.Contains(t, p.Values(geminiSession), geminiRule, "frontend")
	testkit.Lacks(t, p.Values(geminiSession), "tabs", "spaces", "linter", "globals")
}

func TestGeminiAddsTheSessionToOurTools(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	input := geminiHook(p, "before_tool_mcp", testkit.Fields{
		"tool_name": "mcp_holdfast_memory_write", "tool_input": testkit.Fields{"key": "bug", "value": "It is in the parser.", "type": "finding"},
	}).Specific.Input
	if text, ok := p.MCP().Try("memory_write", input); !ok {
		t.Fatal(text)
	}
	testkit.Contains(t, p.Values(geminiSession), "It is in the parser.")
}

func TestGeminiReadsExitCodes(t *testing.T) {
	t.Parallel()
	for result, want := range map[string]string{
		"Output: ok\nProcess Group PGID: 7":                                   "passed",
		"Output: Exit Code: 1\nExit Code: 1\nok\nProcess Group PGID: 7":       "passed",
		"Output: no\nExit Code: 2\nBackground PIDs: 8\nProcess Group PGID: 7": "failed",
		"Output: (empty)\nSignal: 9\nProcess Group PGID: 7":                   "",
		"Command moved to background (PID: 7).":                               "",
	} {
		p := testkit.New(t)
		geminiHook(p, "before_agent", nil)
		geminiHook(p, "after_tool_shell", testkit.Fields{
			"tool_input":    testkit.Fields{"command": "go test ./..."},
			"tool_response": testkit.Fields{"llmContent": "<untrusted_context>\n" + result + "\n</untrusted_context>"},
		})
		brief := p.OK("resume")
		for _, outcome := range []string{"passed", "failed"} {
			if strings.Contains(brief, "./...` "+outcome) != (outcome == want) {
				t.Errorf("%q should count as %q:\n%s", result, want, brief)
			}
		}
	}
}

func TestGeminiRemindsByItsThreshold(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		tokens         int
		settings, want string
	}{
		{100_000, "{}", ""},
		{280_000, "{}", "53%"},
		{100_000, `{"model": {"compressionThreshold": 0.1}} // early`, "95%"},
	} {
		p := testkit.New(t)
		p.Write(geminiSettings, c.settings+"\n")
		geminiHook(p, "before_agent", nil)
		p.Write(geminiTranscript(p), strings.ReplaceAll(geminiData(p, "transcript.jsonl"), `"input":5000`, fmt.Sprintf(`"input":%d`, c.tokens)))
		if got := geminiHook(p, "after_tool_shell", nil).Specific.Context; !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("at %d tokens with %s, want %q in: %s", c.tokens, c.settings, c.want, got)
		}
	}
}

func TestGeminiLeavesAnOddRequestAlone(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	geminiHook(p, "before_agent", nil)
	geminiHook(p, "before_model_after_compress", nil)
	for _, request := range []any{nil, "text", testkit.Fields{"messages": []any{}}, testkit.Fields{"messages": []testkit.Fields{{"content": []int{1}}}}} {
		if a := geminiHook(p, "before_model", testkit.Fields{"llm_request": request}); a.Specific.Request.Messages != nil {
			t.Errorf("the request %v was changed: %+v", request, a)
		}
	}
}

func TestAPipedRunIsReadFromItsOutputWhichIsNotKept(t *testing.T) {
	t.Parallel()
	const line, output = "go test ./... 2>&1 | tail -5", "OTHER-OUTPUT\n--- FAIL: TestSeats (0.00s)\nFAIL\n"
	const failed = "`go test ./...` failed in TestSeats"
	input := testkit.Fields{"command": line}

	p := testkit.New(t)
	p.Say("s", "add the seats table", "and wire it into billing")
	p.UsedTool("s", "Bash", input, testkit.Fields{"stdout": output})
	testkit.Contains(t, p.Start("s", "compact"), failed)
	testkit.Equal(t, "files with the output", len(p.FilesWith("OTHER-OUTPUT")), 0)
	p.UsedTool("s", "Bash", input, testkit.Fields{"stdout": "ok  \tbilling\t0.01s\n"})
	testkit.Contains(t, p.Start("s", "compact"), "`go test ./...` passed")

	p = testkit.New(t)
	p.CodexHook("post_tool_use_bash", testkit.Fields{"tool_input": input, "tool_response": output})
	testkit.Contains(t, p.OK("resume"), failed)

	p = testkit.New(t)
	result := "<untrusted_context>\nOutput: " + output + "Process Group PGID: 1\n</untrusted_context>"
	geminiHook(p, "after_tool_shell", testkit.Fields{"tool_input": input, "tool_response": testkit.Fields{"llmContent": result}})
	testkit.Contains(t, p.OK("resume"), failed)
}

func TestGeminisPlanAndTasksComeBack(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	path := filepath.Join(p.Home, "seats.md")
	p.Must(os.WriteFile(path, []byte("Some context.\n\n# Team seats\n\n1. Write the migration in raw SQL.\n"), 0o600))
	exit := func(result string) string {
		geminiHook(p, "after_tool_shell", testkit.Fields{"tool_name": "exit_plan_mode", "tool_response": testkit.Fields{"llmContent": result}})
		return p.OK("resume")
	}
	geminiHook(p, "after_tool_shell", testkit.Fields{"tool_name": "write_todos", "tool_input": testkit.Fields{"todos": testkit.Todos("description", "Count seats", "pending", "Skip", "cancelled")}})
	testkit.Lacks(t, exit("Plan rejected. User feedback: no\n\nThe plan is stored at: "+path), "Team seats")
	testkit.Contains(t, exit("Plan approved. Switching to Default mode.\n\nThe approved implementation plan is stored at: "+path+"\nRead and follow it."),
		`plan: "Team seats"`, "raw SQL", `open tasks: "Count seats".`)
}

func TestGeminiOptInHookGivesWayToAProjects(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("init", "--host", "gemini")
	p.OK("init", "--host", "gemini", "--project")
	p.Write(geminiSettings, "// ours\n"+p.Read(geminiSettings))
	payload := p.Payload("BeforeAgent", "s", testkit.Fields{"prompt": geminiRule})
	testkit.Equal(t, "beside the project's", p.Run(payload, "hook", "gemini", "--opt-in").Stdout, "")
	p.Git("clean", "-fdx")
	testkit.Contains(t, p.Run(payload, "hook", "gemini", "--opt-in").Stdout, "held")
}

func TestGeminiGetsAnEntryFromOutsideVerbatim(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	geminiHook(p, "before_agent", nil)
	for i, rule := range []string{"Always return Result<T>", "Never write to <root>"} {
		p.OK("remember", fmt.Sprint("style", i), rule, "--type", "constraint")
		testkit.Equal(t, "the prompt's context", geminiHook(p, "before_agent", nil).Specific.Context, "")
		testkit.Contains(t, geminiHook(p, "before_model", nil).first(), rule, "Result<T>")
		testkit.Contains(t, geminiHook(p, "before_model", nil).first(), rule)
	}
}
