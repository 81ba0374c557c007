package cursor

import (
	"path/filepath"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/disk"
)

func hooksFile(dir string) string { return filepath.Join(dir, ".cursor", "hooks.json") }

func hooks() []host.Hook {
	return host.Timed(host.HookSeconds, []host.Hook{
		{Event: "sessionStart"},
		{Event: "beforeSubmitPrompt"},
		{Event: "preToolUse", Matcher: "^(Shell|Write|Delete|Read|Grep|MCP:(memory|work)_.*)$", Covers: []string{"Shell", "Write", "Delete", "Read", "Grep", "MCP:memory_write"}},
		// Every tool: the first result after a compaction carries the brief.
		{Event: "postToolUse", Covers: []string{"Shell", "Write", "Read"}},
		{Event: "postToolUseFailure", Matcher: "^Shell$", Covers: []string{"Shell"}},
		{Event: "preCompact"},
		{Event: "subagentStart"},
		{Event: "subagentStop"},
		{Event: "stop"},
		{Event: "sessionEnd"},
	})
}

func rule(string) string {
	return "---\ndescription: " + host.Generated + "\nalwaysApply: true\n---\n\n" + host.Instructions
}

// Setup implements [host.Host]. Cursor has no file for a user's own rules.
func (Host) Setup(scope host.Scope) host.Setup {
	dir := scope.Worktree
	server := host.Server{At: disk.Path{"mcpServers", host.ServerName}, Fields: map[string]any{"type": "stdio"}}
	if scope.User {
		dir = scope.Home
		// The user's servers do not start in the project. Ours looks for it in this variable.
		server.Fields["env"] = map[string]any{"CLAUDE_PROJECT_DIR": "${workspaceFolder}"}
	}
	files := []host.File{
		{
			Path: hooksFile(dir), Personal: !scope.User, Hooks: hooks(),
			Style:  host.HookStyle{Flat: true, Untyped: true, MarkUser: scope.User},
			Values: []host.Value{{At: disk.Path{"version"}, Value: 1, Shared: true}},
		},
		{Path: filepath.Join(dir, ".cursor", "mcp.json"), Personal: !scope.User, Server: &server},
	}
	if !scope.User || scope.OptIn {
		files = append(files, host.File{
			Path: filepath.Join(scope.Worktree, ".cursor", "rules", "holdfast.mdc"), Personal: true,
			Generate: rule, What: "the instructions", Optional: scope.OptIn,
		})
	}
	return host.Setup{
		Title: "Cursor", Program: "cursor-agent", ConfigDir: filepath.Join(scope.Home, ".cursor"),
		Instructions: host.InstructionsIn(scope.Worktree, "AGENTS.md"),
		Next:         "Open the folder in Cursor and trust it, switch on the holdfast server in its MCP settings, and start a new chat.",
		Files:        files,
	}
}

// Rehearsal implements [host.Host].
func (Host) Rehearsal(dir, prompt string) []host.Cue {
	payload := func(event, field, value string) map[string]any {
		return map[string]any{"hook_event_name": event, "conversation_id": host.RehearsalSession, "workspace_roots": []string{dir}, field: value}
	}
	return []host.Cue{
		{Event: "beforeSubmitPrompt", Payload: payload("beforeSubmitPrompt", "prompt", prompt)},
		{Event: "preCompact", Payload: payload("preCompact", "trigger", "auto")},
		{Event: "postToolUse", Subject: "Read", Payload: payload("postToolUse", "tool_name", "Read"), Restores: true},
	}
}

// Delivered implements [host.Host].
func (Host) Delivered(_ string, data []byte) string { return host.Lenient[output](data).Context }
