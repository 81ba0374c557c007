package setup

import (
	"slices"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/store"
)

// HooksIn says in which hosts a hook would run in a project. Unlike [Doctor] it only reads.
func HooksIn(place store.Place) admin.Hooks {
	var found []installation
	for _, h := range registry.All() {
		if in := survey(h, place); !in.empty() {
			found = append(found, in)
		}
	}
	return hooksOf(found)
}

func hooksOf(found []installation) admin.Hooks {
	hooks := admin.Hooks{Hosts: []string{}, Silent: []string{}}
	for _, in := range found {
		if cause, repair := in.silence(); cause == "" {
			hooks.Hosts = append(hooks.Hosts, in.host.Name())
		} else {
			hooks.Silent, hooks.Repair = append(hooks.Silent, in.host.Name()+": "+cause), repair
		}
	}
	return hooks
}

// silence says why no hook of this host would run, if none would.
func (in installation) silence() (cause, repair string) {
	var r Report
	hooks := in.hooks
	if len(hooks) == 0 {
		hooks = in.checkFiles(&r)
	}
	switch {
	case len(hooks) == 0:
		return "its hooks are missing or cannot be read", in.reinstall(true)
	case !slices.ContainsFunc(hooks, func(h installedHook) bool { return h.Opaque || host.Starts(h.Binary) }):
		return "its hooks start " + hooks[0].Binary + ", which is not there", in.repairOf(hooks[0].file)
	}
	for _, f := range in.findings() {
		if f.Silent {
			return f.Detail, f.Repair
		}
	}
	return "", ""
}
