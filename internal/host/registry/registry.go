// Package registry lists the hosts. It is the only place that names them all.
package registry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/claude"
	"github.com/holdfast/holdfast/internal/host/codex"
	"github.com/holdfast/holdfast/internal/host/copilot"
	"github.com/holdfast/holdfast/internal/host/cursor"
	"github.com/holdfast/holdfast/internal/host/gemini"
	"github.com/holdfast/holdfast/internal/host/kimi"
	"github.com/holdfast/holdfast/internal/host/openclaw"
	"github.com/holdfast/holdfast/internal/host/opencode"
	"github.com/holdfast/holdfast/internal/prose"
)

// All returns every host.
func All() []host.Host {
	return []host.Host{
		claude.Host{},
		codex.Host{},
		gemini.Host{},
		opencode.Host{},
		openclaw.Host{},
		cursor.Host{},
		copilot.Host{},
		kimi.Host{},
	}
}

// Names returns the name of every host.
func Names() []string { return prose.Names(All(), host.Host.Name) }

// Find returns the host of that name.
func Find(name string) (host.Host, error) {
	for _, h := range All() {
		if h.Name() == name {
			return h, nil
		}
	}
	return nil, fmt.Errorf("unknown host %q%s; the hosts are %s", name, prose.Suggest(name, Names()), strings.Join(Names(), ", "))
}

// AgentShell reports whether a model, not a person, started this process, and
// from which session if that is known.
func AgentShell() (session string, inside bool) {
	inside = host.AnySet(host.ShellMarker)
	for _, h := range All() {
		id, in := h.Shell()
		if id != "" {
			return id, true
		}
		inside = inside || in
	}
	return "", inside
}

// StartedByAgent reports whether the model of a host other than these started this process.
func StartedByAgent(own ...string) bool {
	return slices.ContainsFunc(All(), func(h host.Host) bool {
		_, inside := h.Shell()
		return inside && !slices.Contains(own, h.Name())
	})
}

// Sender returns the host that really sent a payload to the hook of installed.
func Sender(installed host.Host, payload []byte) host.Host {
	// Gemini CLI's payloads look like VS Code's, and those like Copilot CLI's.
	for _, h := range []host.Host{gemini.Host{}, cursor.Host{}, copilot.VSCode{}, copilot.Host{}} {
		if guest, ok := h.(host.Guest); ok && guest.Sent(installed.Name(), payload) {
			return h
		}
	}
	return installed
}
