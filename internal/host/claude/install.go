package claude

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// The names of our tools start with one of these.
const (
	ownPrefix    = "mcp__" + host.ServerName + "__"
	pluginPrefix = "mcp__plugin_" + host.ServerName + "_" + host.ServerName + "__"
)

// hooks all run in the foreground. One marked async is overtaken by the next brief, and killed when a headless client exits.
func (h Host) hooks() (hooks []host.Hook) {
	const (
		ownTools = ownPrefix + ".*|" + pluginPrefix + ".*"
		ownTool  = ownPrefix + "memory_write"
	)
	// Shell and Delete are Cursor's, which also runs these hooks.
	guarded := []string{"Bash", "PowerShell", "Edit", "Write", "MultiEdit", "NotebookEdit", "Read", "Grep", "Shell", "Delete"}
	parts := h.Room().Parts
	for _, row := range []struct {
		event   string
		parts   int
		matcher string
		covers  []string
	}{
		{"SessionStart", parts, "", []string{"startup", "resume", "clear", "compact", "fork"}},
		{"UserPromptSubmit", 1, "", nil},
		{"PreToolUse", 1, strings.Join(append(guarded, ownTools), "|"), append(guarded, ownTool)},
		// Every tool: in a long run of reads there is no other chance for a reminder.
		{"PostToolUse", 1, "", []string{ownTool, "Bash", "Edit", "Write", "Read", "AskUserQuestion", "CronCreate"}},
		{"PostToolUseFailure", 1, "Bash|PowerShell|Shell", []string{"Bash"}},
		{"PreCompact", 1, "", []string{"auto", "manual"}},
		{"PostCompact", 1, "", []string{"auto", "manual"}},
		{"Stop", 1, "", nil},
		{"SubagentStart", parts, "", nil},
		{"SubagentStop", 1, "", nil},
		{"SessionEnd", 1, "", nil},
	} {
		for part := 1; part <= row.parts; part++ {
			hooks = append(hooks, host.Hook{
				Event: row.event, Matcher: row.matcher, Covers: row.covers, Part: part, Timeout: host.HookSeconds,
				Lenient: row.event == "PreToolUse", // Copilot CLI runs it too, and takes any failure for a denial
			})
		}
	}
	return hooks
}

// settingsLayers lists the files with hooks, strongest first.
func settingsLayers(home, root, launch string) []string {
	return []string{
		filepath.Join(root, ".claude", "settings.local.json"),
		filepath.Join(launch, ".claude", "settings.json"),
		filepath.Join(configDir(home), "settings.json"),
	}
}

// stateFile has the MCP servers.
func stateFile(home string) string {
	return filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), home), ".claude.json")
}

// Setup implements [host.Host]. The server is not put in .mcp.json: that
// file gets committed, and its dialog defaults to no.
func (h Host) Setup(scope host.Scope) host.Setup {
	layers := settingsLayers(scope.Home, scope.Root, scope.Root)
	local, user := layers[0], layers[len(layers)-1]

	settings := host.File{
		Path: user, Hooks: h.hooks(),
		Grants: []host.Grant{{In: disk.Path{"permissions", "allow"}, Value: "mcp__" + host.ServerName}},
	}
	server := host.Server{
		At:     disk.Path{"mcpServers", host.ServerName},
		Fields: map[string]any{"type": "stdio"},
		// Outside a plugin it would load every tool, whatever the tool says.
		Dropped: []string{"alwaysLoad"},
	}
	if !scope.User {
		settings.Path, settings.Personal = local, true
		server.At = append(disk.Path{"projects", filepath.ToSlash(scope.Root)}, server.At...)
	}
	// AGENTS.md loads only while none of the others exists, so creating one of them would switch it off.
	instructions := host.InstructionsIn(scope.Worktree, "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")
	own := configDir(scope.Home)
	instructions.Others = []string{filepath.Join(scope.Worktree, ".claude", "rules"), filepath.Join(own, "CLAUDE.md"), filepath.Join(own, "rules")}
	instructions.User = []string{filepath.Join(own, "CLAUDE.md")}
	return host.Setup{
		Title: "Claude Code", Program: "claude", ConfigDir: configDir(scope.Home),
		Instructions: instructions,
		Next:         "Start Claude Code, or restart it if it is running, and trust the folder if it asks.",
		Files:        []host.File{settings, {Path: stateFile(scope.Home), Server: &server}},
		Layers:       layers,
		OffSwitch:    disk.Path{"disableAllHooks"},
	}
}

// Rehearsal implements [host.Host].
func (Host) Rehearsal(dir, prompt string) []host.Cue {
	cue := host.CueIn(dir)
	return []host.Cue{
		cue("UserPromptSubmit", "prompt", prompt),
		cue("PreCompact", "trigger", "auto"),
		cue("SessionStart", "source", "compact").Restoring(),
		cue("PostCompact", "trigger", "auto"),
	}
}

func configDir(home string) string {
	return cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
}
