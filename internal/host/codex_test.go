package host_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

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
	t.Parallel()
	p := testkit.New(t)
	spaced := filepath.Join(p.Base, "my tools", "holdfast")
	p.Write(spaced, p.Read(testkit.Binary()))
	p.Must(os.Chmod(spaced, 0o755))
	install := exec.Command(spaced, "init", "--project", "--host", "codex")
	install.Dir, install.Env = p.Dir, p.Env
	testkit.Contains(t, testkit.Finish(install).Stdout, "approve")
	testkit.Contains(t, p.Read(".codex/config.toml"), "[mcp_servers.holdfast]", spaced, "HOLDFAST_DIR")
	testkit.Equal(t, "git's status", p.Git("status", "--porcelain"), "")

	p.OK("remember", "sql", "Raw SQL only", "--type", "constraint", "--persist")
	installed := testkit.Decode[codexHooks](t, p.Read(".codex/hooks.json"))
	for _, name := range []string{
		"session_start_startup", "session_start_resume", "session_start_clear", "session_start_compact", "session_start_fork", "subagent_start",
	} {
		event, payload := p.CodexPayload(name, testkit.Fields{"session_id": name})
		group := installed.Hooks[event][0]
		if limit := group.Hooks[0].Limit; group.Matcher != "" || limit == nil || *limit != 0 {
			t.Fatalf("%s has a matcher or a cap: %+v", event, group)
		}
		hook := exec.Command("sh", "-c", group.Hooks[0].Command)
		hook.Dir, hook.Env, hook.Stdin = p.Dir, p.Env, strings.NewReader(payload)
		testkit.Contains(t, p.CodexAnswer(event, testkit.Finish(hook)).Specific.Context, "Raw SQL only")
	}
}

func TestCodexSetupAppendsAndGivesBackEveryByte(t *testing.T) {
	t.Parallel()
	const (
		hooks    = "{\n\t\"hooks\": {\n\t\t\"SessionStart\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"echo mine\"}]}]\n\t}\n}\n"
		settings = "# mine\nmodel = \"gpt-5.5\"\n\n[mcp_servers.other]\ncommand = 'other'\n"
	)
	for _, user := range []bool{false, true} {
		p := testkit.New(t)
		dir, flags := filepath.Join(p.Base, "moved"), []string{"--host", "codex"}
		if p = p.With("CODEX_HOME=" + dir); user {
			flags = append(flags, "--user")
		}
		both := func() string { return p.Read(dir+"/hooks.json") + p.Read(dir+"/config.toml") }
		p.Write(dir+"/hooks.json", hooks)
		p.Write(dir+"/config.toml", settings)

		p.OK(append([]string{"init"}, flags...)...)
		once := both()
		groups := testkit.Decode[codexHooks](t, p.Read(dir+"/hooks.json")).Hooks["SessionStart"]
		testkit.Equal(t, "the first hook", groups[0].Hooks[0].Command, "echo mine")
		testkit.Equal(t, "whether ours has --opt-in", strings.Contains(groups[1].Hooks[0].Command, "--opt-in"), !user)
		testkit.Equal(t, "files with an approval", len(p.FilesWith("trusted")), 0)
		testkit.Contains(t, p.Diagnose(1), "approve")

		p.OK(append([]string{"init"}, flags...)...)
		testkit.Equal(t, "the files after a second init", both(), once)
		p.OK(append([]string{"uninstall"}, flags...)...)
		testkit.Equal(t, "the files after uninstall", both(), hooks+settings)
	}
}

func TestCodexDoctorFindsWhatSilencesHooks(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("init", "--project", "--host", "codex")
	testkit.Contains(t, p.Diagnose(1), "does not trust this folder")
	p.Write(filepath.Join(p.Home, ".codex", "config.toml"), "[features]\nhooks = false\n")
	p.Write(".codex/hooks.json", strings.Replace(p.Read(".codex/hooks.json"), "{", `{"version": 1,`, 1))
	testkit.Contains(t, p.Exits(1, "doctor").Stdout, "features.hooks", `"version"`)
}

func TestCodexProjectHookYieldsOnlyToAnApprovedOne(t *testing.T) {
	t.Parallel()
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
		p.CodexSay("Never use ORMs.")
		testkit.Equal(t, "whether it records with "+settings, p.Status().Events > before, answers)
	}
}

func TestCodexOutputIsStrictAtEveryEvent(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write(p.Transcript("s"), p.CodexData("transcript.jsonl"))
	testkit.Contains(t, p.CodexSay("Never use ORMs.").Notice, "held")
	files, err := filepath.Glob(testkit.Recorded("codex", "*.json"))
	p.Must(err)
	for _, file := range files {
		p.CodexHook(strings.TrimSuffix(filepath.Base(file), ".json"), nil)
	}
	testkit.Contains(t, p.OK("log", "--kind", "work.command", "--json"), `"exit": 0`)
	p.OK("verify")
}

func TestCodexBriefIsOwedFromPostCompact(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.CodexSay("Never use ORMs.")
	for _, next := range []string{"session_start_compact", "session_start_resume", "user_prompt_submit"} {
		p.CodexHook("post_compact_manual", nil)
		testkit.Contains(t, p.CodexHook(next, nil).Specific.Context, "Never use ORMs")
		testkit.Equal(t, "the context after "+next, p.CodexSay("ok").Specific.Context, "")
	}

	p.CodexHook("post_compact_subagent", nil)
	testkit.Equal(t, "the main model's context", p.CodexHook("post_tool_use_mcp", nil).Specific.Context, "")
	testkit.Contains(t, p.CodexHook("post_tool_use_subagent", nil).Specific.Context, "Never use ORMs")
	testkit.Equal(t, "the subagent's next context", p.CodexHook("post_tool_use_subagent", nil).Specific.Context, "")
}

func TestCodexSeesEveryPathOfAPatch(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.In("sub").CodexHook("post_tool_use_apply_patch", testkit.Fields{"tool_input": testkit.Fields{"command": strings.Join([]string{
		"*** Begin Patch", "*** Add File: new file.go", "+*** Add File: content.go", "  *** Delete File: gone.go",
		"*** Update File: from.go", "*** Move to: ../to.go", "@@", " *** Delete File: context.go", "-a", "+b", "*** End Patch",
	}, "\r\n")}})
	edits := p.OK("log", "--kind", "work.edit", "--json")
	testkit.Contains(t, edits, `"sub/new file.go"`, `"sub/gone.go"`, `"sub/from.go"`, `"to.go"`)
	testkit.Lacks(t, edits, "content.go", "context.go")
}

func TestCodexCommandWithoutAnExitCodeIsNoPass(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write(p.Transcript("s"), p.CodexData("transcript.jsonl"))
	p.CodexHook("post_tool_use_bash", testkit.Fields{"tool_use_id": "call_other", "tool_input": testkit.Fields{"command": "go test ./..."}})
	log := p.OK("log", "--json")
	testkit.Contains(t, log, "go test ./...")
	testkit.Lacks(t, log, `"exit": 0`, "passed")
}

func TestCodexHoldsAnswersAndNotAnAgentsPrompts(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.CodexHook("post_tool_use_mcp", testkit.Fields{
		"tool_name":     "request_user_input",
		"tool_input":    testkit.Fields{"questions": []testkit.Fields{{"id": "db", "question": "Which database?"}}},
		"tool_response": `{"answers":{"db":{"answers":["Postgres"]}}}`,
	})
	p.CodexHook("user_prompt_submit", testkit.Fields{"agent_id": "child", "prompt": "Never use tabs."})
	p.With("CODEX_THREAD_ID=outer").CodexSay("Never use spaces.")
	brief := p.CodexHook("session_start_compact", nil).Specific.Context
	testkit.Contains(t, brief, `in a menu: "Postgres"`, "Which database?")
	testkit.Lacks(t, brief, "tabs", "spaces")
}

func TestCodexsBackgroundTasksAreNoSessionToResume(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.CodexHook("user_prompt_submit", testkit.Fields{"prompt": "Add the seats table."})
	for _, id := range strings.Split("abcdefg", "") {
		p.CodexHook("user_prompt_submit", testkit.Fields{"session_id": id, "transcript_path": nil, "prompt": "Name this thread. Never use quotes."})
	}
	resumed := p.CodexHook("user_prompt_submit", testkit.Fields{"session_id": "next", "prompt": "Where were we?"}).Specific.Context
	testkit.Contains(t, resumed, "Add the seats table.")
	testkit.Lacks(t, resumed, "quotes")
}
