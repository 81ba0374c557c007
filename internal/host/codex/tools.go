package codex

import (
	"encoding/json"
	"strings"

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
	case "update_plan":
		t.Tasks = host.ReadTaskList(p.ToolInput)
	}
	if strings.HasSuffix(p.ToolName, "spawn_agent") {
		t.Errand = errand(p)
	}
	return t
}

func errand(p payload) host.Errand {
	var input struct {
		Message string `json:"message"`
	}
	var response struct {
		Agent string `json:"agent_id"`
	}
	_ = json.Unmarshal(p.ToolInput, &input) // what is missing is not observed
	_ = json.Unmarshal(host.Unquoted(p.ToolResponse), &response)
	return host.Errand{Agent: response.Agent, Text: input.Message}
}
