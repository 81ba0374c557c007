// Package registry lists the hosts. It is the only place that names them all.
package registry

import (
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/claude"
)

// All returns every host.
func All() []host.Host { return []host.Host{claude.Host{}} }

// Names returns the name of every host.
func Names() []string {
	var names []string
	for _, h := range All() {
		names = append(names, h.Name())
	}
	return names
}

// Find returns the host of that name.
func Find(name string) (host.Host, error) {
	for _, h := range All() {
		if h.Name() == name {
			return h, nil
		}
	}
	return nil, fmt.Errorf("unknown host %q; the hosts are %s", name, strings.Join(Names(), ", "))
}

// otherShells are set in the shells of agents that have no host package.
var otherShells = []string{"CODEX_SESSION_ID", "CODEX_THREAD_ID", "GEMINI_CLI", "OPENCODE", "CURSOR_AGENT", "COPILOT_AGENT_SESSION_ID"}

// AgentShell reports whether a model, not a person, started this process, and
// from which session if that is known.
func AgentShell() (session string, inside bool) {
	inside = host.AnySet(host.ShellMarker) || host.AnySet(otherShells...)
	for _, h := range All() {
		id, in := h.Shell()
		if id != "" {
			return id, true
		}
		inside = inside || in
	}
	return "", inside
}

// StartedByAgent reports whether another host's model started the calling host.
func StartedByAgent(calling host.Host) bool {
	for _, h := range All() {
		if _, inside := h.Shell(); inside && h.Name() != calling.Name() {
			return true
		}
	}
	return host.AnySet(otherShells...)
}
