// Package openclaw translates for OpenClaw, through the plugin in plugin.js.
package openclaw

import (
	"cmp"
	"context"
	"os"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/relay"
)

// Host is OpenClaw.
type Host struct{ relay.Plugin }

// Name implements [host.Host].
func (Host) Name() string { return "openclaw" }

// Shell implements [host.Host]. The variable has other values in a person's shell.
func (Host) Shell() (string, bool) { return "", os.Getenv("OPENCLAW_SHELL") == "exec" }

// Parse implements [host.Host].
func (h Host) Parse(data []byte) (host.Event, error) {
	p, e, err := relay.Read(h.Name(), data)
	readTool(p, &e)
	if e.Moment == host.Prompt {
		e.Mangles = "\n" // only the plugin's memory keeps this text, so a brief is to stand in the record
		// Heartbeats, scheduled jobs, the turn before a compaction and other sessions also send prompts.
		if p.Prompt == "" || cmp.Or(p.Trigger, "user") != "user" || cmp.Or(p.Origin, "external_user") != "external_user" {
			e.Moment, e.Prompt = host.Opening, ""
		}
	}
	return e, err
}

func readTool(p relay.Payload, e *host.Event) {
	e.Tool.Own = host.OwnTool(p.Tool, host.ServerName+"__")
	switch args := host.Lenient[host.Arguments](p.Args); {
	case p.Tool == "exec":
		relay.Ran(p, e)
	case host.Lenient[relay.Outcome](p.Outcome).Failed:
	case p.Tool == "update_plan":
		e.Tool.Tasks = host.ReadTaskList(p.Args)
	case p.Tool == "apply_patch":
		e.Tool.Edits = host.PatchPaths(host.Lenient[struct{ Input string }](p.Args).Input)
	case p.Tool == "edit", p.Tool == "write":
		e.Tool.Edits = host.FirstPath(args.Path, args.File)
	case p.Tool == "read":
		e.Tool.Reads = host.FirstPath(args.Path, args.File)
	case p.Tool == "grep":
		e.Tool.Searches(host.FirstPath(args.Path), "", false, args.Glob)
	}
}

// reserve is how far below the window OpenClaw compacts, unless that is over a quarter of it.
const reserve = 20_000

// Usage implements [host.Meter].
func (Host) Usage(_ context.Context, e host.Event) host.Usage {
	return relay.Reading(e, func(u relay.Usage) int { return u.Limit.Context - min(reserve, u.Limit.Context/4) })
}
