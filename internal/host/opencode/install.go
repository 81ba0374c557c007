package opencode

import (
	"cmp"
	_ "embed" // for the plugin
	"os"
	"path/filepath"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/relay"
	"github.com/holdfast/holdfast/internal/store/disk"
)

//go:embed plugin.js
var plugin string

// Setup implements [host.Host]. OpenCode merges all its configurations, so the
// server goes in .opencode, and not in the opencode.json that a project commits.
func (h Host) Setup(scope host.Scope) host.Setup {
	configDir := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(scope.Home, ".config")), "opencode")
	dir := configDir
	if !scope.User {
		dir = filepath.Join(cmp.Or(scope.Worktree, scope.Root), ".opencode")
	}
	return host.Setup{
		Title: "OpenCode", Program: "opencode", ConfigDir: configDir,
		Instructions: host.InstructionsIn(scope.Worktree, "AGENTS.md", "CLAUDE.md"),
		Next:         "Start OpenCode, or restart it if it is running.",
		Files: []host.File{
			{
				Path: filepath.Join(dir, "plugins", "holdfast.js"), Personal: !scope.User,
				Generate: relay.Script(h.Name(), plugin, scope), Shim: true, What: "the plugin",
			},
			{
				Path: filepath.Join(dir, "opencode.json"), Personal: !scope.User,
				Server: &host.Server{At: disk.Path{"mcp", host.ServerName}, Fields: map[string]any{"type": "local"}, Argv: true},
				// Or OpenCode adds it, and the file outlives an uninstall.
				Values: []host.Value{{At: disk.Path{"$schema"}, Value: "https://opencode.ai/config.json"}},
			},
		},
	}
}
