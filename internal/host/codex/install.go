package codex

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/plugin"
)

const (
	endTimeout = 3 // Codex warns of a longer one

	hooksFile    = "hooks.json"
	settingsFile = "config.toml"
)

// hooks should stay as they are from one version to the next: a change to one revokes its approval.
func hooks() []host.Hook {
	tools := []string{"Bash", "apply_patch"}
	all := []host.Hook{
		{Event: "SessionStart", Covers: []string{"startup", "resume", "clear", "compact", "fork"}},
		{Event: "UserPromptSubmit"},
		{Event: "PreToolUse", Matcher: "Bash|apply_patch", Covers: tools},
		// Every tool: in a long run of reads there is no other chance for a reminder.
		{Event: "PostToolUse", Covers: append([]string{"request_user_input"}, tools...)},
		{Event: "PreCompact", Covers: []string{"auto", "manual"}},
		{Event: "PostCompact", Covers: []string{"auto", "manual"}},
		{Event: "Stop"},
		{Event: "SubagentStart"},
		{Event: "SubagentStop"},
		{Event: "SessionEnd", Timeout: endTimeout},
	}
	for i, hook := range all {
		if takesContext(hook.Event) { // at any other event, Codex warns of this field
			all[i].Fields = map[string]any{"additionalContextLimit": 0}
		}
	}
	return host.Timed(host.HookSeconds, all)
}

func userDir(home string) string {
	return cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex"))
}

func projectDir(root string) string { return filepath.Join(root, ".codex") }

// Setup implements [host.Host]. A linked worktree takes its hooks from the main
// checkout, but only if it has a .codex folder, and its servers from that folder.
func (Host) Setup(scope host.Scope) host.Setup {
	user := userDir(scope.Home)
	hooksDir, serverDir := user, user
	if !scope.User {
		hooksDir, serverDir = projectDir(scope.Root), projectDir(cmp.Or(scope.Worktree, scope.Root))
	}
	server := host.Server{
		At: disk.Path{"mcp_servers", host.ServerName},
		// Codex strips a server's environment, and without these it could use another store or key than the hooks.
		Fields: map[string]any{"env_vars": []string{"HOLDFAST_DIR", "HOLDFAST_DISABLE", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"}},
	}
	instructions := host.InstructionsIn(scope.Worktree, "AGENTS.override.md", "AGENTS.md")
	instructions.New, instructions.Others = instructions.Choices[1], []string{filepath.Join(user, "AGENTS.md")}
	instructions.User = []string{filepath.Join(user, "AGENTS.override.md"), filepath.Join(user, "AGENTS.md")}
	return host.Setup{
		Title: "Codex", Program: "codex", ConfigDir: user,
		Shifted:      "Codex knows a hook by its place in the file, so it will ask you to approve again the hooks that came after holdfast's.",
		Instructions: instructions,
		Next: "Start Codex, or restart it if it is running. Trust the folder and approve holdfast's hooks " +
			"when it asks: until you do, it skips them.",
		Files: []host.File{
			{Path: filepath.Join(hooksDir, hooksFile), Personal: !scope.User, Hooks: hooks(), Style: host.HookStyle{MarkUser: scope.User}},
			{Path: filepath.Join(serverDir, settingsFile), Personal: !scope.User, Server: &server},
			// Not in .agents/skills, from which other hosts would load it unasked.
			{
				Path: filepath.Join(serverDir, "skills", plugin.SkillName, "SKILL.md"), Personal: !scope.User, What: "the skill", Optional: true,
				Generate: func(string) string { return plugin.Skill + "\n<!-- " + host.Generated + " -->\n" },
			},
		},
	}
}

// Rehearsal implements [host.Host].
func (Host) Rehearsal(dir, prompt string) []host.Cue {
	cue := host.CueIn(dir)
	return []host.Cue{
		cue("UserPromptSubmit", "prompt", prompt),
		cue("PreCompact", "trigger", "auto"),
		cue("PostCompact", "trigger", "auto"),
		cue("SessionStart", "source", "compact").Restoring(),
	}
}
