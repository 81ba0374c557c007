package host_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func codexData(p *testkit.Project, name string) string {
	return p.Read(testkit.Recorded("codex", name))
}

// codexPayload is a captured payload, moved to this project and to session "s".
func codexPayload(p *testkit.Project, name string, fields testkit.Fields) (event, payload string) {
	all := testkit.Decode[testkit.Fields](p.T, codexData(p, name+".json"))
	maps.Copy(all, testkit.Fields{"session_id": "s", "cwd": p.Dir, "transcript_path": p.Transcript("s")})
	maps.Copy(all, fields)
	data, err := json.Marshal(all)
	p.Must(err)
	event, _ = all["hook_event_name"].(string)
	return event, string(data)
}

// codexAnswer reads output as strictly as Codex does.
func codexAnswer(p *testkit.Project, event string, result testkit.Result) testkit.Answer {
	p.T.Helper()
	if testkit.Equal(p.T, "the hook's status", result.Status, 0); result.Stdout == "" {
		return testkit.Answer{}
	}
	var strict struct {
		HookSpecificOutput *struct{ HookEventName, AdditionalContext string }
		SystemMessage      string
	}
	decoder := json.NewDecoder(strings.NewReader(result.Stdout))
	decoder.DisallowUnknownFields()
	p.Must(decoder.Decode(&strict))
	if specific := strict.HookSpecificOutput; specific != nil {
		testkit.Equal(p.T, "the event in the output", specific.HookEventName, event)
		testkit.Contains(p.T, " SessionStart UserPromptSubmit PreToolUse PostToolUse SubagentStart ", " "+event+" ")
	}
	return testkit.Decode[testkit.Answer](p.T, result.Stdout)
}

func codexHook(p *testkit.Project, name string, fields testkit.Fields) testkit.Answer {
	p.T.Helper()
	event, payload := codexPayload(p, name, fields)
	return codexAnswer(p, event, p.Run(payload, "hook", "codex"))
}

func codexSay(p *testkit.Project, prompt string) testkit.Answer {
	p.T.Helper()
	return codexHook(p, "user_prompt_submit", testkit.Fields{"prompt": prompt})
}

type codexHooks struct {
	Hooks map[string][]struct {
		Matcher string
		Hooks   []struct {
			Command string
			Limit   *int `json:"additionalContextLimit"`
		}
	}
}

func TestCodexInstalledHooksAnswerEverySource(t *testing.T) {
	p := testkit.New(t)
	spaced := filepath.Join(p.Base, "my tools", "holdfast")
	p.Write(spaced, p.Read(testkit.Binary()))
	p.Must(os.Chmod(spaced, 0o755))
	install := exec.Command(spaced, "init", "--host", "codex")
	install.Dir, install.Env = p.Dir, p.Env
	testkit.Contains(t, testkit.Finish(install).Stdout, "approve")
	testkit.Contains(t, p.Read(".codex/config.toml"), "[mcp_servers.holdfast]", spaced, "HOLDFAST_DIR")
	testkit.Equal(t, "git's status", p.Git("status", "--porcelain"), "")

	p.OK("remember", "sql", "Raw SQL only", "--type", "constraint", "--persist")
	installed := testkit.Decode[codexHooks](t, p.Read(".codex/hooks.json"))
	for _, name := range []string{
		"session_start_startup", "session_start_resume", "session_start_clear", "session_start_compact", "session_start_fork", "subagent_start",
	} {
		event, payload := codexPayload(p, name, testkit.Fields{"session_id": name})
		group := installed.Hooks[event][0]
		if limit := group.Hooks[0].Limit; group.Matcher != "" || limit == nil || *limit != 0 {
			t.Fatalf("%s has a matcher or a cap: %+v", event, group)
		}
		hook := exec.Command("sh", "-c", group.Hooks[0].Command)
		hook.Dir, hook.Env, hook.Stdin = p.Dir, p.Env, strings.NewReader(payload)
		testkit.Contains(t, codexAnswer(p, event, testkit.Finish(hook)).Specific.Context, "Raw SQL only")
	}
}

func TestCodexSetupAppendsAndGivesBackEveryByte(t *testing.T) {
	const (
		hooks    = "{\n\t\"hooks\": {\n\t\t\"SessionStart\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"echo mine\"}]}]\n\t}\n}\n"
		settings = "# mine\nmodel = \"gpt-5.5\"\n\n[mcp_servers.other]\ncommand = 'other'\n"
	)
	for _, user := range []bool{false, true} {
		p := testkit.New(t)
		dir, flags := p.Path(".codex"), []string{"--host", "codex"}
		if user {
			dir, flags = filepath.Join(p.Base, "moved"), append(flags, "--user")
			p = p.With("CODEX_HOME=" + dir)
		}
		both := func() string { return p.Read(dir+"/hooks.json") + p.Read(dir+"/config.toml") }
		p.Write(dir+"/hooks.json", hooks)
		p.Write(dir+"/config.toml", settings)

		p.OK(append([]string{"init"}, flags...)...)
		once := both()
		groups := testkit.Decode[codexHooks](t, p.Read(dir+"/hooks.json")).Hooks["SessionStart"]
		testkit.Equal(t, "the first hook", groups[0].Hooks[0].Command, "echo mine")
		testkit.Equal(t, "whether ours has --user", strings.Contains(groups[1].Hooks[0].Command, "--user"), user)
		testkit.Equal(t, "files with an approval", len(p.FilesWith("trusted")), 0)
		testkit.Contains(t, p.OK("doctor"), "approve")

		p.OK(append([]string{"init"}, flags...)...)
		testkit.Equal(t, "the files after a second init", both(), once)
		p.OK(append([]string{"uninstall"}, flags...)...)
		testkit.Equal(t, "the files after uninstall", both(), hooks+settings)
	}
}

func TestCodexDoctorFindsWhatSilencesHooks(t *testing.T) {
	p := testkit.New(t)
	p.OK("init", "--host", "codex")
	testkit.Contains(t, p.OK("doctor"), "does not trust this folder")
	p.Write(filepath.Join(p.Home, ".codex", "config.toml"), "[features]\nhooks = false\n")
	p.Write(".codex/hooks.json", strings.Replace(p.Read(".codex/hooks.json"), "{", `{"version": 1,`, 1))
	testkit.Contains(t, p.Exits(1, "doctor").Stdout, "features.hooks", `"version"`)
}

func TestCodexProjectHookYieldsOnlyToAnApprovedOne(t *testing.T) {
	p := testkit.New(t)
	dir := filepath.Join(p.Home, ".codex")
	p.Write(dir+"/hooks.json", `{"hooks": {"UserPromptSubmit": [{"hooks": [
		{"type": "command", "command": "holdfast hook codex --user", "timeout": 5, "additionalContextLimit": 0}]}]}}`)
	const hash = "sha256:513a474e4f44787485a87499b93e4792f73a93b7ddd4a421161515de38f36551" // as the client gives it
	for settings, answers := range map[string]bool{
		`trusted_hash = "` + hash + `"`:                       false,
		`trusted_hash = "` + hash + `"` + "\nenabled = false": true,
		`trusted_hash = "sha256:0123"`:                        true,
		`not TOML`:                                            true,
	} {
		p.Write(dir+"/config.toml", "[hooks.state.'"+filepath.Join(dir, "hooks.json")+":user_prompt_submit:0:0']\n"+settings+"\n")
		before := p.Status().Events
		codexSay(p, "Never use ORMs.")
		testkit.Equal(t, "whether it records with "+settings, p.Status().Events > before, answers)
	}
}

func TestCodexOutputIsStrictAtEveryEvent(t *testing.T) {
	p := testkit.New(t)
	p.Write(p.Transcript("s"), codexData(p, "transcript.jsonl"))
	testkit.Contains(t, codexSay(p, "Never use ORMs.").Notice, "held")
	files, err := filepath.Glob(testkit.Recorded("codex", "*.json"))
	p.Must(err)
	for _, file := range files {
		codexHook(p, strings.TrimSuffix(filepath.Base(file), ".json"), nil)
	}
	testkit.Contains(t, p.OK("log", "--kind", "work.command", "--json"), `"exit": 0`)
	p.OK("verify")
}

func TestCodexBriefIsOwedFromPostCompact(t *testing.T) {
	p := testkit.New(t)
	codexSay(p, "Never use ORMs.")
	for _, next := range []string{"session_start_compact", "session_start_resume", "user_prompt_submit"} {
		codexHook(p, "post_compact_manual", nil)
		testkit.Contains(t, codexHook(p, next, nil).Specific.Context, "Never use ORMs")
		testkit.Equal(t, "the context after "+next, codexSay(p, "ok").Specific.Context, "")
	}

	codexHook(p, "post_compact_subagent", nil)
	testkit.Equal(t, "the main model's context", codexHook(p, "post_tool_use_mcp", nil).Specific.Context, "")
	testkit.Contains(t, codexHook(p, "post_tool_use_subagent", nil).Specific.Context, "Never use ORMs")
	testkit.Equal(t, "the subagent's next context", codexHook(p, "post_tool_use_subagent", nil).Specific.Context, "")
}

func TestCodexSeesEveryPathOfAPatch(t *testing.T) {
	p := testkit.New(t)
	codexHook(p.In("sub"), "post_tool_use_apply_patch", testkit.Fields{"tool_input": testkit.Fields{"command": strings.Join([]string{
		"*** Begin Patch", "*** Add File: new file.go", "+*** Add File: content.go", "  *** Delete File: gone.go",
		"*** Update File: from.go", "*** Move to: ../to.go", "@@", " *** Delete File: context.go", "-a", "+b", "*** End Patch",
	}, "\r\n")}})
	edits := p.OK("log", "--kind", "work.edit", "--json")
	testkit.Contains(t, edits, `"sub/new file.go"`, `"sub/gone.go"`, `"sub/from.go"`, `"to.go"`)
	testkit.Lacks(t, edits, "content.go", "context.go")
}

func TestCodexCommandWithoutAnExitCodeIsNoPass(t *testing.T) {
	p := testkit.New(t)
	p.Write(p.Transcript("s"), codexData(p, "transcript.jsonl"))
	codexHook(p, "post_tool_use_bash", testkit.Fields{"tool_use_id": "call_other", "tool_input": testkit.Fields{"command": "go test ./..."}})
	log := p.OK("log", "--json")
	testkit.Contains(t, log, "go test ./...")
	testkit.Lacks(t, log, `"exit": 0`, "passed")
}

func TestCodexHoldsAnswersAndNotAnAgentsPrompts(t *testing.T) {
	p := testkit.New(t)
	codexHook(p, "post_tool_use_mcp", testkit.Fields{
		"tool_name":     "request_user_input",
		"tool_input":    testkit.Fields{"questions": []testkit.Fields{{"id": "db", "question": "Which database?"}}},
		"tool_response": `{"answers":{"db":{"answers":["Postgres"]}}}`,
	})
	codexHook(p, "user_prompt_submit", testkit.Fields{"agent_id": "child", "prompt": "Never use tabs."})
	codexSay(p.With("CODEX_THREAD_ID=outer"), "Never use spaces.")
	brief := codexHook(p, "session_start_compact", nil).Specific.Context
	testkit.Contains(t, brief, `in a menu: "Postgres"`, "Which database?")
	testkit.Lacks(t, brief, "tabs", "spaces")
}

func TestCodexsBackgroundTasksAreNoSessionToResume(t *testing.T) {
	p := testkit.New(t)
	codexHook(p, "user_prompt_submit", testkit.Fields{"prompt": "Add the seats table."})
	for _, id := range strings.Split("abcdefg", "") {
		codexHook(p, "user_prompt_submit", testkit.Fields{"session_id": id, "transcript_path": nil, "prompt": "Name this thread. Never use quotes."})
	}
	resumed := codexHook(p, "user_prompt_submit", testkit.Fields{"session_id": "next", "prompt": "Where were we?"}).Specific.Context
	testkit.Contains(t, resumed, "Add the seats table.")
	testkit.Lacks(t, resumed, "quotes")
}

func TestOpenTasksComeBack(t *testing.T) {
	p := working(t)
	for i, subject := range []string{"Add the table", "Count seats", "Update the docs", "Drop this"} {
		createTask(p, "s", fmt.Sprint(i+1), subject)
	}
	update := func(id, status string, success bool) {
		usedTool(p, "s", "TaskUpdate", testkit.Fields{"taskId": id, "status": status}, testkit.Fields{"success": success})
	}
	update("1", "completed", true)
	update("2", "in_progress", true)
	update("3", "completed", false)
	update("4", "deleted", true)
	p.Hook("PostToolUse", "s", testkit.Fields{"agent_id": "a1", "tool_name": "TodoWrite", "tool_input": testkit.Fields{"todos": todos("content", "Its own", "pending")}})
	const open = `The agent's open tasks: "Count seats" (in progress), "Update the docs".`
	testkit.Contains(t, p.Start("s", "compact"), open)

	testkit.Contains(t, goOnInCodex(p).Specific.Context, open)
	codexHook(p, "post_tool_use_bash", testkit.Fields{"session_id": "codex", "tool_name": "update_plan", "tool_input": testkit.Fields{"plan": todos("step", "Count seats", "completed", "Ship it", "pending")}})
	testkit.Contains(t, p.OK("resume"), `open tasks: "Ship it".`)

	usedTool(p, "s", "TodoWrite", testkit.Fields{"todos": todos("content", "Count seats", "pending")}, testkit.Fields{"newTodos": []string{}})
	testkit.Lacks(t, p.Start("s", "compact"), "open tasks")
}

func TestWorkIsHandedBackToTheSessionThatBeganIt(t *testing.T) {
	p := afterASession(t)
	p.Say("old", "Never use lodash.")
	p.MCP().Call("old", "memory_write", testkit.Fields{"key": "plan", "value": "seats first"})
	for _, prompt := range []string{"where were we?", "Never use mocks. Now add the invoices page.", "holdfast: forget never-lodash"} {
		codexSay(p, prompt)
	}
	p.MCP().Call("s", "memory_write", testkit.Fields{"key": "plan", "value": "invoices next"})

	back := p.Say("old", "hi", "where were we?")
	testkit.Contains(t, back.Notice, "went on in codex", "adopted 2 entries and retired 2")
	testkit.Contains(t, back.Specific.Context, "Never use mocks", "add the invoices page")
	testkit.Equal(t, "values", p.Values("old"), "Never use ORMs\nNever use mocks\ninvoices next")
	testkit.Equal(t, "the second time", p.Say("old", "where were we?").Raw, "")
	p.Say("old", "ok, go on")
	brief := p.Start("old", "compact")
	testkit.Contains(t, brief, `"Never use mocks. Now add the invoices page."`, `t2 "add the seats table"`)
	testkit.Lacks(t, brief, "lodash", "seats first")

	p.Say("old", "Never push to main.")
	testkit.Contains(t, codexSay(p, "where were we?").Specific.Context, "Never push to main")
	testkit.Equal(t, "values in Codex", p.Values("s"), "Never use ORMs\nNever use mocks\ninvoices next\nNever push to main")
	p.OK("verify")
}

func TestSessionsThatTookTurnsAreNoRivals(t *testing.T) {
	for back, want := range map[string]string{"where were we?": "Never use mocks", "fix the login page": "no earlier session was taken over"} {
		p := afterASession(t)
		codexSay(p, "where were we?")
		codexSay(p, "Never use mocks.")
		p.Say("old", back)
		testkit.Contains(t, p.Say("new", "where were we?").Specific.Context, want)
	}
}

func TestAnotherHostsOwnWorkIsNotTakenOver(t *testing.T) {
	p := afterASession(t)
	codexSay(p, "Never use mocks. Now fix the login page.")
	testkit.Lacks(t, p.Say("old", "where were we?").Raw, "mocks", "login")

	p = afterASession(t)
	codexSay(p, "where were we?")
	codexSay(p, "Never use mocks. Now fix the login page.")
	testkit.Lacks(t, p.Say("old", "add the invoices page", "where were we?").Raw, "mocks", "login")
}
