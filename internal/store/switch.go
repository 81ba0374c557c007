package store

import "path/filepath"

// SwitchPrefix starts the name of a [Place.SwitchFile].
const SwitchPrefix = "on-in-"

// SwitchFile is there while the project is switched on in a host. It lies with
// the store, so every worktree has it and nothing that cleans a checkout removes it.
func (p Place) SwitchFile(host string) string { return filepath.Join(p.Store, SwitchPrefix+host) }

// SwitchedOn reports whether the user's opt-in hooks for a host act in this project.
func (p Place) SwitchedOn(host string) bool { return exists(p.SwitchFile(host)) }
