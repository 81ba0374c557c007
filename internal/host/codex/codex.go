// Package codex translates for the Codex CLI.
package codex

import (
	"os"

	"github.com/holdfast/holdfast/internal/host"
)

// Host is Codex.
type Host struct{}

// Name implements [host.Host].
func (Host) Name() string { return "codex" }

// Room implements [host.Host].
func (Host) Room() host.Room { return host.Room{Parts: 1, Size: 60_000, Bytes: true} }

// Shell implements [host.Host].
func (Host) Shell() (string, bool) {
	return os.Getenv("CODEX_SESSION_ID"), host.AnySet("CODEX_SESSION_ID", "CODEX_THREAD_ID")
}

// Parse implements [host.Host].
func (Host) Parse([]byte) (host.Event, error) { return host.Event{}, nil }

// Render implements [host.Host].
func (Host) Render(host.Event, host.Reply) ([]byte, error) { return nil, nil }
