package codex

import (
	"encoding/json"

	"github.com/holdfast/holdfast/internal/host"
)

// tool needs no check that a patch applied: one that fails has no PostToolUse.
func tool(p payload) host.Tool {
	t := host.Tool{Own: host.OwnTool(p.ToolName, "mcp__"+host.ServerName+"__"), Input: p.ToolInput}
	var input struct {
		Command string `json:"command"`
	}
	switch p.ToolName {
	case "Bash":
		_ = json.Unmarshal(p.ToolInput, &input) // what is missing is not observed
		t.Command = input.Command
		_ = json.Unmarshal(p.ToolResponse, &t.Output)
	case "apply_patch":
		_ = json.Unmarshal(p.ToolInput, &input)
		t.Edits = host.PatchPaths(input.Command)
	}
	return t
}
