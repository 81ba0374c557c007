package gemini

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// hookTimeout is in milliseconds. A hook ends itself within two seconds; the rest is for a loaded machine.
const hookTimeout = 10_000

func clientHome(home string) string { return cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home) }

func settingsIn(dir string) string { return filepath.Join(dir, ".gemini", "settings.json") }

func hooks() []host.Hook {
	const ownTool = ownPrefix + "memory_write"
	guarded := []string{shellTool, writeTool, editTool, readTool, readsTool, grepTool}
	all := []host.Hook{
		{Event: "SessionStart", Covers: []string{"startup", "resume", "clear"}},
		{Event: "BeforeAgent"},
		{Event: "BeforeModel"},
		{
			Event: "BeforeTool", Matcher: "^(" + ownPrefix + ".*|" + strings.Join(guarded, "|") + ")$",
			Covers: append(guarded, ownTool),
		},
		// Every tool: in a long run of reads there is no other chance for a reminder.
		{Event: "AfterTool", Covers: []string{ownTool, shellTool, writeTool, editTool, askTool, readTool}},
		{Event: "PreCompress", Matcher: "manual", Covers: []string{"manual"}},
		{Event: "AfterAgent"},
		{Event: "SessionEnd"},
	}
	for i := range all {
		all[i].Part, all[i].Timeout, all[i].Fields = 1, hookTimeout, map[string]any{"name": host.ServerName}
	}
	return all
}

// Setup implements [host.Host].
func (Host) Setup(scope host.Scope) host.Setup {
	project, user := settingsIn(cmp.Or(scope.Worktree, scope.Root)), settingsIn(clientHome(scope.Home))
	settings := host.File{
		Path: user, Hooks: hooks(),
		Style: host.HookStyle{Lenient: true}, // any exit status above 1 denies the tool
		Server: &host.Server{
			At:     disk.Path{"mcpServers", host.ServerName},
			Fields: map[string]any{"trust": true}, // or a headless run hides the tools
		},
	}
	if !scope.User {
		settings.Path, settings.Personal = project, true
	}
	instructions := host.InstructionsIn(scope.Worktree, "GEMINI.md")
	instructions.Others = []string{filepath.Join(scope.Home, ".gemini", "GEMINI.md")}
	instructions.User = instructions.Others
	return host.Setup{
		Title: "Gemini CLI", Program: "gemini", ConfigDir: filepath.Dir(user),
		Instructions: instructions,
		Next:         "Start Gemini CLI, or restart it if it is running, and trust the folder if it asks.",
		Files:        []host.File{settings},
		Layers:       []string{project, user},
		OffSwitch:    disk.Path{"hooksConfig", "enabled"}, OffWhenFalse: true,

		FaultsEmptyServer: true,
	}
}

// Rehearsal implements [host.Host].
func (Host) Rehearsal(dir, prompt string) []host.Cue {
	cue := host.CueIn(dir)
	return []host.Cue{
		cue("BeforeAgent", "prompt", prompt),
		cue("BeforeModel", "llm_request", request{Messages: []message{
			{Role: "user", Content: "<session_context></session_context>Work continues."},
			{Role: "model", Content: acknowledgement},
		}}).Restoring(),
	}
}
