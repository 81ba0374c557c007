package openclaw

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

const manifest = `{
  "id": "holdfast",
  "description": "` + host.Generated + `",
  "activation": { "onStartup": true },
  "contracts": { "agentToolResultMiddleware": ["openclaw"] },
  "configSchema": { "type": "object", "additionalProperties": false }
}
`

const packageFile = `{
  "name": "holdfast",
  "description": "` + host.Generated + `",
  "private": true,
  "type": "module",
  "openclaw": { "extensions": ["./index.js"] }
}
`

// Setup implements [host.Host]. One gateway serves all of a user's workspaces.
func (h Host) Setup(scope host.Scope) host.Setup {
	configDir := cmp.Or(os.Getenv("OPENCLAW_STATE_DIR"), filepath.Join(cmp.Or(os.Getenv("OPENCLAW_HOME"), scope.Home), ".openclaw"))
	config := cmp.Or(os.Getenv("OPENCLAW_CONFIG_PATH"), filepath.Join(configDir, "openclaw.json"))
	setup := host.Setup{
		Title: "OpenClaw", Program: "openclaw", ConfigDir: configDir, UserOnly: true, Gateway: true,
		Instructions: host.InstructionsIn(scope.Worktree, "AGENTS.md"),
		Next:         "If your configuration has plugins.allow, add holdfast to it. Then run `openclaw gateway restart`.",
		Layers:       []string{config}, OffSwitch: disk.Path{"plugins", "enabled"}, OffWhenFalse: true,
	}
	if !scope.User {
		return setup
	}
	dir := filepath.Join(configDir, "extensions", "holdfast")
	setup.Files = []host.File{
		{Path: filepath.Join(dir, "index.js"), Generate: relay.Script(h.Name(), plugin, scope), Shim: true, What: "the plugin"},
		{Path: filepath.Join(dir, "openclaw.plugin.json"), Generate: func(string) string { return manifest }, What: "the plugin's manifest"},
		{Path: filepath.Join(dir, "package.json"), Generate: func(string) string { return packageFile }, What: "the plugin's package file"},
		{
			Path:   config,
			Server: &host.Server{At: disk.Path{"mcp", "servers", host.ServerName}},
			Values: []host.Value{
				{At: disk.Path{"plugins", "entries", "holdfast", "enabled"}, Value: true, What: "the plugin's switch"},
				{
					At:    disk.Path{"plugins", "entries", "holdfast", "hooks", "allowConversationAccess"},
					Value: true, What: "the plugin's access to conversations",
				},
			},
		},
	}
	return setup
}
