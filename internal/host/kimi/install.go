package kimi

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/disk"
)

const dirName = ".kimi-code"

func configDir(home string) string {
	return cmp.Or(os.Getenv("KIMI_CODE_HOME"), filepath.Join(home, dirName))
}

func configFile(dir string) string { return filepath.Join(dir, "config.toml") }

func hooks() []host.Hook {
	const ownTools = "mcp__" + host.ServerName + "__"
	guarded := []string{"Bash", "Write", "Edit", "Read", "ReadMediaFile", "Grep"}
	return host.Timed(host.HookSeconds, []host.Hook{
		{Event: "SessionStart", Covers: []string{"startup", "resume"}},
		{Event: "UserPromptSubmit"},
		{Event: "PreToolUse", Matcher: "^(" + strings.Join(guarded, "|") + "|" + ownTools + ".*)$", Covers: append(guarded, ownTools+"memory_write")},
		{Event: "PostToolUse", Matcher: "^(Bash|Write|Edit|TodoList|ExitPlanMode)$", Covers: []string{"Bash", "Write", "Edit"}},
		{Event: "PostToolUseFailure", Matcher: "^Bash$", Covers: []string{"Bash"}},
		{Event: "PreCompact", Covers: []string{"auto", "manual"}},
		{Event: "PostCompact", Covers: []string{"auto", "manual"}},
		{Event: "SubagentStart"},
		{Event: "SubagentStop"},
		{Event: "Stop"},
		{Event: "SessionEnd"},
	})
}

// Setup implements [host.Host]. The instructions are not put in the project's
// own AGENTS.md: creating that would make some other hosts stop reading CLAUDE.md.
func (Host) Setup(scope host.Scope) host.Setup {
	dir := filepath.Join(scope.Worktree, dirName)
	var files []host.File
	if scope.User {
		dir = configDir(scope.Home)
		files = []host.File{{Path: configFile(dir), Hooks: hooks()}}
	}
	return host.Setup{
		Title: "Kimi Code", Program: "kimi", ConfigDir: configDir(scope.Home), UserOnly: true,
		Instructions: host.InstructionsIn(scope.Worktree, "AGENTS.md"),
		Next:         "Start Kimi Code, or restart it if it is running, and approve holdfast's tools when it asks.",
		Files: append(files,
			host.File{Path: filepath.Join(dir, "mcp.json"), Personal: !scope.User, Server: &host.Server{At: disk.Path{"mcpServers", host.ServerName}}},
			host.File{Path: filepath.Join(dir, "AGENTS.md"), Personal: !scope.User, Block: host.Instructions},
		),
	}
}

// Rehearsal implements [host.Host].
func (Host) Rehearsal(dir, prompt string) []host.Cue {
	cue := host.CueIn(dir)
	return []host.Cue{
		cue("UserPromptSubmit", "prompt", prompt),
		cue("PostCompact", "trigger", "auto"),
		cue("UserPromptSubmit", "prompt", "ok").Restoring(),
	}
}

// Delivered implements [host.Host].
func (Host) Delivered(event string, data []byte) string {
	var out output
	if event != "UserPromptSubmit" || json.Unmarshal(data, &out) != nil {
		return ""
	}
	return out.Message
}
