package copilot

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/disk"
)

func configDir(home string) string {
	return cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(home, ".copilot"))
}

func projectDir(worktree string) string { return filepath.Join(worktree, ".github") }

func hooksFile(dir string) string { return filepath.Join(dir, "hooks", "holdfast.json") }

func hooks() []host.Hook {
	guarded := []string{"bash", "powershell", "create", "edit", "str_replace_editor", "apply_patch", "view", "grep", "rg"}
	return host.Timed(host.HookSeconds, []host.Hook{
		{Event: "sessionStart"},
		{Event: "userPromptSubmitted"},
		{Event: "userPromptTransformed"},
		{Event: "preToolUse", Matcher: strings.Join(guarded, "|") + "|" + host.ServerName + "-.*", Covers: append(guarded, host.ServerName+"-memory_write")},
		// Every tool: the first result after a compaction carries the brief.
		{Event: "postToolUse", Covers: []string{"bash", "edit", "view"}},
		{Event: "postToolUseFailure"},
		{Event: "preCompact", Covers: []string{"auto", "manual"}},
		{Event: "subagentStart"},
		{Event: "subagentStop"},
		{Event: "agentStop"},
		{Event: "sessionEnd"},
	})
}

func instructions(string) string {
	return "---\ndescription: " + host.Generated + "\napplyTo: \"**\"\n---\n\n" + host.Instructions
}

// Setup implements [host.Host].
func (Host) Setup(scope host.Scope) host.Setup {
	dir, servers := projectDir(scope.Worktree), "mcp.json"
	if scope.User {
		dir, servers = configDir(scope.Home), "mcp-config.json"
	}
	return host.Setup{
		Title: "Copilot CLI", Program: "copilot", ConfigDir: configDir(scope.Home),
		Instructions: host.InstructionsIn(scope.Worktree, "AGENTS.md", ".github/copilot-instructions.md"),
		Next:         "Start Copilot CLI, or restart it if it is running, and trust the folder if it asks.",
		Files: []host.File{
			{
				Path: hooksFile(dir), Personal: !scope.User, Hooks: hooks(),
				// Any exit status but 0 denies a tool.
				Style:  host.HookStyle{Flat: true, CommandKey: "bash", TimeoutKey: "timeoutSec", Lenient: true, MarkUser: scope.User},
				Values: []host.Value{{At: disk.Path{"version"}, Value: 1, Shared: true}},
			},
			{Path: filepath.Join(dir, servers), Personal: !scope.User, Server: &host.Server{
				At:     disk.Path{"mcpServers", host.ServerName},
				Fields: map[string]any{"type": "local", "tools": []string{"*"}},
			}},
			{
				Path: filepath.Join(dir, "instructions", "holdfast.instructions.md"), Personal: !scope.User,
				Generate: instructions, What: "the instructions",
			},
		},
	}
}

// Rehearsal implements [host.Host].
func (Host) Rehearsal(dir, prompt string) []host.Cue {
	payload := func(field, value string) map[string]string {
		return map[string]string{"sessionId": host.RehearsalSession, "cwd": dir, field: value}
	}
	return []host.Cue{
		{Event: "userPromptSubmitted", Payload: payload("prompt", prompt)},
		{Event: "preCompact", Subject: "auto", Payload: payload("trigger", "auto")},
		{Event: "userPromptTransformed", Payload: payload("transformedPrompt", "Go on."), Restores: true},
	}
}
