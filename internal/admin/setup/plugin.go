package setup

import (
	"fmt"
	"os"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/store"
)

const putOnPath = "make `" + program + "` available on PATH"

// pluginOf returns our plugin, if the host has it turned on for this project.
func pluginOf(h host.Host, place store.Place) *host.Plugin {
	if pluggable, ok := h.(host.Pluggable); ok {
		if plugin, enabled := pluggable.Plugin(scopeOf(place, false)); enabled {
			return &plugin
		}
	}
	return nil
}

// ServerSuperseded reports whether the host that started a plugin's MCP server also starts one from `init`.
func ServerSuperseded() bool {
	launch, err := os.Getwd()
	if err != nil {
		return false
	}
	place, err := store.FindPlace(launch)
	if err != nil {
		return false
	}
	for _, h := range registry.All() {
		if pluggable, ok := h.(host.Pluggable); ok && pluggable.ServerSuperseded(scopeOf(place, false), store.Real(launch), place.SwitchedOn(h.Name())) {
			return true
		}
	}
	return false
}

// readPlugin lets the plugin stand in for what `init` has not installed.
func (in *installation) readPlugin() {
	if in.plugin = pluginOf(in.host, in.place); in.plugin == nil {
		return
	}
	file, _ := in.read(in.plugin.Hooks)
	if len(in.hooks) == 0 {
		in.hooks = file.hooks
	}
	if in.server == nil {
		file.server = program
		in.server = &file
	}
}

func (in installation) isPlugin(path string) bool {
	return in.plugin != nil && path == in.plugin.Hooks.Path
}

func (in installation) checkPlugin(r *Report) {
	switch name := in.name("plugin"); {
	case in.plugin == nil:
	case len(in.hooks) == 0:
		r.fail(name, "it is on, but has no hooks in "+in.plugin.Hooks.Path, fmt.Sprintf("run `%s`, and install it again", in.plugin.Remove))
	case in.isPlugin(in.hooks[0].file):
		r.pass(name, "it is on, so there is no need for `holdfast init`")
	default:
		r.pass(name, "it is on, and gives way to what `holdfast init` installed")
	}
}
