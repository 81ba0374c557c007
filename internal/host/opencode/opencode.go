// Package opencode translates for OpenCode, through the plugin in plugin.js.
package opencode

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/relay"
)

// Host is OpenCode.
type Host struct{ relay.Plugin }

// Name implements [host.Host].
func (Host) Name() string { return "opencode" }

// Shell implements [host.Host]. The plugin sets the session. The terminal in OpenCode's app is the person's.
func (Host) Shell() (string, bool) {
	session := os.Getenv("HOLDFAST_OPENCODE_SESSION")
	return session, session != "" || host.AnySet("OPENCODE") && !host.AnySet("OPENCODE_TERMINAL")
}

// Parse implements [host.Host].
func (h Host) Parse(data []byte) (host.Event, error) {
	p, e, err := relay.Read(h.Name(), data)
	e.Prompt = unquote(p.Prompt)
	readTool(p, &e)
	if e.Moment == host.Prompt && e.Prompt == "" { // a synthetic message, or only a file
		e.Moment = host.Opening
	}
	return e, err
}

// unquote takes off the quotes that `opencode run` puts round an argument with spaces.
func unquote(prompt string) string {
	inner, opens := strings.CutPrefix(prompt, `"`)
	inner, closes := strings.CutSuffix(inner, `"`)
	if !opens || !closes || !strings.Contains(inner, " ") || strings.Count(inner, `"`) != strings.Count(inner, `\"`) {
		return prompt
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}

// OpenCode keeps room for a reply below the model's limit, up to these many tokens.
const (
	contextReserve = 32_000
	inputReserve   = 20_000
)

// Usage implements [host.Meter].
func (Host) Usage(_ context.Context, e host.Event) host.Usage {
	return relay.Reading(e, func(u relay.Usage) int {
		reply := cmp.Or(u.Limit.Output, contextReserve)
		if u.Limit.Input > 0 {
			return u.Limit.Input - min(reply, inputReserve)
		}
		return u.Limit.Context - min(reply, contextReserve)
	})
}
