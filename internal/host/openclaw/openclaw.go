// Package openclaw translates for OpenClaw, through the plugin in plugin.js.
package openclaw

import (
	"cmp"
	"context"
	"encoding/json"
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
	var args struct {
		Command string `json:"command"`
		Workdir string `json:"workdir"`
		Path    string `json:"path"`
		File    string `json:"file_path"`
		Patch   string `json:"input"`
	}
	var outcome struct {
		Exit   *int   `json:"exit"` // missing while it runs in the background
		Output string `json:"output"`
		Failed bool   `json:"failed"`
	}
	_ = json.Unmarshal(p.Args, &args) // what is missing is not observed
	_ = json.Unmarshal(p.Outcome, &outcome)

	e.Tool.Own = host.OwnTool(p.Tool, host.ServerName+"__")
	switch path := cmp.Or(args.Path, args.File); {
	case p.Tool == "exec":
		e.Tool.Command, e.Tool.Exit, e.Cwd = args.Command, outcome.Exit, host.Folder(p.Dir, args.Workdir)
		if outcome.Exit != nil {
			e.Tool.Output = outcome.Output
		}
	case outcome.Failed:
	case p.Tool == "update_plan":
		e.Tool.Tasks = host.ReadTaskList(p.Args)
	case p.Tool == "apply_patch":
		e.Tool.Edits = host.PatchPaths(args.Patch)
	case (p.Tool == "edit" || p.Tool == "write") && path != "":
		e.Tool.Edits = []string{path}
	case p.Tool == "read" && path != "":
		e.Tool.Reads = []string{path}
	}
}

// reserve is how far below the window OpenClaw compacts, unless that is over a quarter of it.
const reserve = 20_000

// Usage implements [host.Meter].
func (Host) Usage(_ context.Context, e host.Event) host.Usage {
	return relay.Reading(e, func(u relay.Usage) int { return u.Limit.Context - min(reserve, u.Limit.Context/4) })
}
