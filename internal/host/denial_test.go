package host_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const localSettings = ".claude/settings.local.json"

// toolUse is a tool's name and its input as JSON, with %s for what it acts on.
type toolUse struct{ name, input string }

// guardedHost is how a host announces tool calls, and the one answer that stops them.
type guardedHost struct {
	installs     []string
	shell        toolUse
	shellInDB    toolUse // run in the folder db, where the host's payload can say so
	edits, reads []toolUse
	before       func(p *testkit.Project, tool string, input any) string
	denial       string // with TEXT for each of holdfast's messages
}

const userSettings = "~/.claude/settings.json"

const patchInput = `"*** Begin Patch\n*** Add File: %s\n+a\n*** End Patch\n"`

func uses(input string, names ...string) (all []toolUse) {
	for _, name := range names {
		all = append(all, toolUse{name, input})
	}
	return all
}

// throughHooks sends a call to the commands installed in a file, if their matchers cover the tool.
func throughHooks(file, event string, marks testkit.Fields) func(*testkit.Project, string, any) string {
	return func(p *testkit.Project, tool string, input any) string {
		payload := testkit.Fields{"hook_event_name": event, "session_id": "s", "cwd": p.Dir, "tool_name": tool, "tool_input": input}
		if event == "preToolUse" && marks == nil {
			payload = testkit.Fields{"sessionId": "s", "cwd": p.Dir, "toolName": tool, "toolArgs": input}
		}
		for name, value := range marks {
			payload[name] = value
		}
		return standIn{Project: p, files: []string{strings.Replace(file, "~", p.Home, 1)}}.send(event, payload)
	}
}

func guardedHosts() map[string]guardedHost {
	const (
		command, file, path = `{"command":"%s"}`, `{"file_path":"%s"}`, `{"path":"%s"}`

		claudeDenial  = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":TEXT},"systemMessage":TEXT}`
		copilotDenial = `{"type":"progress","message":TEXT}` + "\n" + `{"permissionDecision":"deny","permissionDecisionReason":TEXT}`
	)
	cursorMarks := testkit.Fields{"hook_event_name": "preToolUse", "conversation_id": "s", "cursor_version": "3.5.38"}
	cursor := guardedHost{
		installs: []string{"cursor", "claude"},
		shell:    toolUse{"Shell", command}, shellInDB: toolUse{"Shell", `{"command":"%s","working_directory":"db"}`},
		edits: uses(file, "Write", "Delete"), reads: uses(file, "Read"),
		before: throughHooks("~/.cursor/hooks.json", "preToolUse", cursorMarks),
		denial: `{"user_message":TEXT,"permission":"deny","agent_message":TEXT}`,
	}
	cursorAsGuest := cursor
	cursorAsGuest.installs, cursorAsGuest.before = []string{"claude"}, throughHooks(userSettings, "PreToolUse", cursorMarks)
	return map[string]guardedHost{
		"cursor": cursor, "cursor through claude": cursorAsGuest,
		"claude": {
			installs: []string{"claude"}, shell: toolUse{"PowerShell", command},
			edits: append(uses(file, "Edit", "Write", "MultiEdit"), toolUse{"NotebookEdit", `{"notebook_path":"%s"}`}, toolUse{"Bash", `{"command":"rm %s"}`}),
			reads: uses(file, "Read"), before: throughHooks(userSettings, "PreToolUse", nil), denial: claudeDenial,
		},
		"codex": {
			installs: []string{"codex"}, shell: toolUse{"Bash", command}, edits: uses(`{"command":`+patchInput+`}`, "apply_patch"),
			before: throughHooks("~/.codex/hooks.json", "PreToolUse", nil), denial: claudeDenial,
		},
		"gemini": {
			installs: []string{"gemini"},
			shell:    toolUse{"run_shell_command", command}, shellInDB: toolUse{"run_shell_command", `{"command":"%s","dir_path":"db"}`},
			edits: uses(file, "write_file", "replace"), reads: []toolUse{{"read_file", file}, {"read_many_files", `{"include":["%s"]}`}},
			before: throughHooks("~/"+geminiSettings, "BeforeTool", nil), denial: `{"systemMessage":TEXT,"decision":"deny","reason":TEXT}`,
		},
		"copilot": {
			installs: []string{"copilot", "claude"}, shell: toolUse{"bash", command},
			edits:  append(uses(path, "create", "edit", "str_replace_editor"), toolUse{"apply_patch", patchInput}),
			reads:  []toolUse{{"view", path}, {"str_replace_editor", `{"command":"view","path":"%s"}`}},
			before: throughHooks("~/.copilot/hooks/holdfast.json", "preToolUse", nil), denial: copilotDenial,
		},
		"copilot through claude": {
			installs: []string{"claude --project"}, shell: toolUse{"Bash", command},
			edits: append(uses(path, "Write", "Edit"), toolUse{"Edit", patchInput}), reads: uses(path, "Read"),
			before: throughHooks(localSettings, "PreToolUse", testkit.Fields{"timestamp": "2026-12-25T07:26:20.839Z"}), denial: copilotDenial,
		},
		"vscode": {
			installs: []string{"claude"}, shell: toolUse{"run_in_terminal", command},
			edits: append(uses(`{"filePath":"%s"}`, "create_file", "replace_string_in_file", "insert_edit_into_file"),
				toolUse{"multi_replace_string_in_file", `{"replacements":[{"filePath":"%s"}]}`}, toolUse{"apply_patch", `{"input":` + patchInput + `}`}),
			reads: uses(`{"filePath":"%s"}`, "read_file"), denial: claudeDenial,
			before: func(p *testkit.Project, tool string, input any) string {
				return inVSCode(p, "PreToolUse", testkit.Fields{"tool_name": tool, "tool_input": input, "tool_use_id": "call_1"})
			},
		},
		"kimi": {
			installs: []string{"kimi"}, shell: toolUse{"Bash", command}, shellInDB: toolUse{"Bash", `{"command":"%s","cwd":"db"}`},
			edits: uses(path, "Write", "Edit"), reads: uses(path, "Read", "ReadMediaFile"),
			before: throughHooks("~/.kimi-code/config.toml", "PreToolUse", nil),
			denial: `{"hookSpecificOutput":{"permissionDecision":"deny","permissionDecisionReason":TEXT}}`,
		},
		"opencode": {
			installs: []string{"opencode"}, shell: toolUse{"bash", command}, shellInDB: toolUse{"bash", `{"command":"%s","workdir":"db"}`},
			edits: append(uses(`{"filePath":"%s"}`, "edit", "write"), toolUse{"apply_patch", `{"patchText":` + patchInput + `}`}),
			reads: uses(`{"filePath":"%s"}`, "read"), before: beforeInOpencode, denial: `{"thrown":TEXT}`,
		},
		"openclaw": {
			installs: []string{"openclaw"}, shell: toolUse{"exec", command}, shellInDB: toolUse{"exec", `{"command":"%s","workdir":"db"}`},
			edits: append(uses(path, "edit", "write"), toolUse{"apply_patch", `{"input":` + patchInput + `}`}),
			reads: uses(path, "read"), before: beforeInOpenclaw, denial: `{"block":true,"blockReason":TEXT}`,
		},
	}
}

func beforeInOpencode(p *testkit.Project, tool string, input any) string {
	call := pluginCall{"tool.execute.before", testkit.Fields{"sessionID": "main", "tool": tool}, testkit.Fields{"args": input}}
	untouched, err := json.Marshal(call[2])
	p.Must(err)
	return strings.TrimPrefix(playPlugin(p, "opencode", []string{filepath.Join(p.Home, opencodeUserPlugin)}, call).Results[0], string(untouched))
}

func beforeInOpenclaw(p *testkit.Project, tool string, input any) string {
	call := pluginCall{"before_tool_call", testkit.Fields{"toolName": tool, "params": input}}
	run := playPlugin(p, "openclaw", []string{filepath.Join(p.Home, openclawPlugin)}, openclawSay("ok", nil), call)
	return strings.TrimPrefix(run.Results[1], "null")
}

func TestEveryHostIsStoppedInItsOwnFormat(t *testing.T) {
	const noPush, frozen, secret = "Ask before every push", "Applied migrations are never edited", "It holds credentials"
	const path = `{"pattern":"a","path":"%s"}`
	searches := map[string][]toolUse{
		"claude": {{"Grep", path}, {"Grep", `{"pattern":"a","glob":"%s/**"}`}}, "cursor": uses(path, "Grep"), "kimi": uses(path, "Grep"),
		"gemini":  {{"grep_search", `{"pattern":"a","dir_path":"%s"}`}, {"read_many_files", `{"include":["%s/**/*"]}`}},
		"copilot": {{"grep", `{"pattern":"a","paths":"%s"}`}, {"rg", `{"pattern":"a","paths":["%s"]}`}},
		"vscode":  {{"grep_search", `{"query":"a","includePattern":"%s/**"}`}}, "opencode": uses(path, "grep"), "openclaw": uses(path, "grep"),
	}
	message := regexp.MustCompile(`"holdfast: (?:[^"\\]|\\.)*"`)
	for name, h := range guardedHosts() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := testkit.New(t)
			for _, install := range h.installs {
				p.OK(strings.Fields("init --host " + install)...)
			}
			p.Write("db/migrations/1.sql", "a\n")
			p.OK("guard", "add", "--command", "git push", "--reason", noPush)
			p.OK("guard", "add", "--path", "db/migrations/**", "--reason", frozen)
			p.OK("guard", "add", "--path", ".env", "--reads", "--reason", secret)
			p.Write("keys/a.pem", "a\n")
			p.OK("guard", "add", "--path", "*.pem", "--reads", "--reason", secret)
			check := func(tool toolUse, guarded, reason, harmless string) {
				t.Helper()
				before := func(subject string) string {
					return strings.TrimSpace(h.before(p, tool.name, testkit.Decode[any](t, fmt.Sprintf(tool.input, subject))))
				}
				answer := before(guarded)
				testkit.Equal(t, tool.name+" on "+guarded, message.ReplaceAllString(answer, "TEXT"), h.denial)
				testkit.Contains(t, answer, reason)
				testkit.Equal(t, tool.name+" on "+harmless, before(harmless), "")
			}
			check(h.shell, "git push", noPush, "git status")
			if name != "claude" { // no other is known to heed a question
				id := testkit.JSON[struct{ ID string }](p, "guard", "add", "--ask", "--command", "make deploy", "--reason", "Ask me").ID
				check(h.shell, "make deploy", "holdfast: allow "+id, "make test")
			}
			if h.shellInDB.name != "" {
				check(h.shellInDB, "rm migrations/1.sql", frozen, "rm db/migrations/1.sql")
			}
			for _, tool := range h.edits {
				check(tool, "db/migrations/1.sql", frozen, "db/schema.sql")
			}
			for _, tool := range searches[strings.Fields(name)[0]] {
				if tool.name != "grep" && tool.name != "rg" || !strings.Contains(name, "through") {
					check(tool, "keys", secret, "db")
				}
			}
			for _, tool := range h.reads {
				check(tool, ".env", secret, "db/migrations/1.sql")
			}
		})
	}
}

func TestCodexCommandIsJudgedInTheFolderThatItsTranscriptNames(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("guard", "add", "--path", "db/migrations/**", "--reason", "Applied migrations are never edited")
	p.Write(p.Transcript("s"), `{"type":"response_item","payload":{"type":"function_call","arguments":"{\"workdir\":\"db\"}","call_id":"in-db"}}`+"\n")
	for id, stopped := range map[string]bool{"in-db": true, "other": false} {
		_, payload := p.CodexPayload("pre_tool_use_bash", testkit.Fields{"tool_use_id": id, "tool_input": testkit.Fields{"command": "rm migrations/1.sql"}})
		testkit.Equal(t, id, strings.Contains(p.Run(payload, "hook", "codex").Stdout, `"deny"`), stopped)
	}
}

func TestClaudeCodesHookDeniesNothingInCopilotWithoutTheBinary(t *testing.T) {
	c := copilotAfter(t)
	binary := filepath.Join(c.Base, "my tools", "holdfast")
	c.CopyOfBinary(binary)("init", "--project", "--host", "claude")
	c.Must(os.Remove(binary))
	c.silent("PreToolUse-Bash", nil)
}
