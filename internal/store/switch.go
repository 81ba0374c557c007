package store

import (
	"path/filepath"
	"strings"
)

const switchPrefix = "on-in-"

// SwitchFile is there while the project is switched on in a host. It lies with
// the store, so every worktree has it and nothing that cleans a checkout removes it.
func (p Place) SwitchFile(host string) string {
	name := switchPrefix + host
	if p.tie.way == named && p.tie.self.Name != "" { // projects that share HOLDFAST_DIR are switched apart
		name += "." + pathKey(p.tie.self.Name)
	}
	return filepath.Join(p.Store, name)
}

// SwitchedOn reports whether the user's opt-in hooks for a host act in this project.
// A switch that came with the checkout is somebody else's.
func (p Place) SwitchedOn(host string) bool {
	return p.Store != "" && p.tie.way != visited && !p.tie.foreign && exists(p.SwitchFile(host))
}

// IsSwitch reports whether a path is some project's [Place.SwitchFile] for a host.
func IsSwitch(path, host string) bool {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	return name == switchPrefix+host
}

// Switches lists the switch files for a host in the user's data directory.
func Switches(host string) (files []string) {
	for _, s := range allStores() {
		if file := filepath.Join(Real(s.dir), switchPrefix+host); exists(file) {
			files = append(files, file)
		}
	}
	return files
}

// InContainer reports whether the store stays with the checkout for a dev container's sake,
// and whether this is that container, whose home goes with the next rebuild.
func (p Place) InContainer() (used, inside bool) {
	inside = p.tie.way == staying && !dataOutlives(p.Common)
	return inside || p.tie.known.Stays, inside
}
