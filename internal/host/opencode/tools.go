package opencode

import (
	"encoding/json"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/relay"
)

// readTool need not look for failed edits: OpenCode has no hook after a tool that throws.
func readTool(p relay.Payload, e *host.Event) {
	var args struct {
		Command string `json:"command"`
		Workdir string `json:"workdir"`
		File    string `json:"filePath"`
		Patch   string `json:"patchText"`
	}
	var outcome struct {
		Exit   *int   `json:"exit"` // null after a timeout or an interruption
		Output string `json:"output"`
	}
	_ = json.Unmarshal(p.Args, &args) // what is missing is not observed
	_ = json.Unmarshal(p.Outcome, &outcome)

	e.Tool.Own = host.OwnTool(p.Tool, host.ServerName+"_")
	switch p.Tool {
	case "bash":
		e.Tool.Command, e.Tool.Exit, e.Cwd = args.Command, outcome.Exit, host.Folder(p.Dir, args.Workdir)
		if outcome.Exit != nil {
			e.Tool.Output = outcome.Output
		}
	case "edit", "write":
		if args.File != "" {
			e.Tool.Edits = []string{args.File}
		}
	case "read":
		if args.File != "" {
			e.Tool.Reads = []string{args.File}
		}
	case "todowrite":
		e.Tool.Tasks = host.ReadTaskList(p.Args)
	case "apply_patch":
		e.Tool.Edits = host.PatchPaths(args.Patch)
	}
}
