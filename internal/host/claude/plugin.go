package claude

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

// Superseded implements [host.Doubling]. The client runs a plugin's hooks beside those in
// the settings, and of those it runs only identical ones once. The plugin's give way to
// any other, and an opt-in hook to a project's.
func (h Host) Superseded(e host.Event, from host.Installation) bool {
	if !from.Plugin && !from.OptIn {
		return false
	}
	layers := settingsLayers(from.Home, localRoot(from.Main, e.Launch), e.Launch)
	if from.OptIn {
		layers = layers[:len(layers)-1]
	}
	return slices.ContainsFunc(layers, func(path string) bool { return from.Rival(path, h.Name(), e) })
}

// OptInOutranked is Superseded for another client that runs these hooks under its own names of events.
func OptInOutranked(e host.Event, from host.Installation) bool {
	name := Host{}.Name()
	project := settingsLayers(from.Home, e.Launch, e.Launch)[:2]
	return from.Host == name && from.OptIn && slices.ContainsFunc(from.Acting(name, project...), host.Always)
}

// ServerSuperseded implements [host.Pluggable].
func (Host) ServerSuperseded(scope host.Scope, launch string, switchedOn bool) bool {
	type servers map[string]struct {
		Command string
		Args    []string
	}
	var state struct {
		Servers  servers `json:"mcpServers"`
		Projects map[string]struct {
			Servers  servers  `json:"mcpServers"`
			Disabled []string `json:"disabledMcpServers"`
		}
	}
	readJSON(stateFile(scope.Home), &state)
	project := state.Projects[filepath.ToSlash(localRoot(scope.Root, launch))]
	server, own := project.Servers[host.ServerName]
	if !own {
		server = state.Servers[host.ServerName]
	}
	return host.Starts(server.Command) && !slices.Contains(project.Disabled, host.ServerName) &&
		(switchedOn || !slices.Contains(server.Args, host.OptInFlag))
}

// Plugin implements [host.Pluggable].
func (h Host) Plugin(scope host.Scope) (plugin host.Plugin, enabled bool) {
	var settings struct{ EnabledPlugins map[string]bool }
	for _, path := range slices.Backward(settingsLayers(scope.Home, scope.Root, scope.Root)) {
		readJSON(path, &settings) // each adds to the map, and the strongest comes last
	}
	var installed struct {
		Plugins map[string][]struct{ Scope, InstallPath, ProjectPath string }
	}
	folder := cmp.Or(os.Getenv("CLAUDE_CODE_PLUGIN_CACHE_DIR"), filepath.Join(configDir(scope.Home), "plugins"))
	readJSON(filepath.Join(folder, "installed_plugins.json"), &installed)

	for _, id := range slices.Sorted(maps.Keys(settings.EnabledPlugins)) {
		if !settings.EnabledPlugins[id] || !strings.HasPrefix(id, host.ServerName+"@") {
			continue
		}
		for _, one := range installed.Plugins[id] {
			if one.ProjectPath != "" && one.ProjectPath != scope.Root && one.ProjectPath != scope.Worktree {
				continue
			}
			if one.Scope != "user" {
				id += " --scope " + one.Scope
			}
			return host.Plugin{
				Hooks:  host.File{Path: filepath.Join(one.InstallPath, "hooks", "hooks.json"), Hooks: h.hooks()},
				Update: "claude plugin update " + id, Remove: "claude plugin uninstall " + id,
			}, true
		}
	}
	return plugin, false
}

// localRoot is the folder whose local settings the client takes: the main checkout, or outside git, where it was started.
func localRoot(main, launch string) string {
	if gone(filepath.Join(main, ".git")) {
		return launch
	}
	return main
}

// readJSON fills in what it can: what we cannot read, the client cannot use either.
func readJSON(path string, into any) { _ = json.Unmarshal(host.ReadSettings(path), into) }

// gone reports whether a path leads nowhere.
func gone(path string) bool {
	_, err := os.Stat(path)
	return os.IsNotExist(err)
}
