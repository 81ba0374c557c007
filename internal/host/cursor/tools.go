package cursor

import (
	"cmp"
	"encoding/json"

	"github.com/holdfast/holdfast/internal/host"
)

// tool leaves a call of ours unbound. Its name has no server in it, so it may be
// another server's, which a ticket does not harm and an added argument could.
func tool(p payload) host.Tool {
	t := host.Tool{Own: host.OwnTool(p.ToolName, "MCP:"), Input: host.Unquoted(p.ToolInput), Unbound: true}
	var input struct {
		Command string `json:"command"`
		File    string `json:"file_path"`
		Path    string `json:"path"`
	}
	switch p.ToolName {
	case "Shell":
		_ = json.Unmarshal(t.Input, &input) // what is missing is not observed
		if p.Failure != "permission_denied" {
			t.Command, t.Exit = input.Command, exitStatus(p)
		}
	case "Write", "Delete":
		_ = json.Unmarshal(t.Input, &input)
		if path := cmp.Or(input.File, input.Path); path != "" && p.Event != "postToolUseFailure" {
			t.Edits = []string{path}
		}
	}
	return t
}

// exitStatus is nil for a command that has not ended by itself.
func exitStatus(p payload) *int {
	if p.Failure == "error" && !p.Interrupted {
		return new(1)
	}
	var result struct {
		Exit *int `json:"exitCode"`
	}
	if json.Unmarshal(host.Unquoted(p.ToolOutput), &result) != nil {
		return nil
	}
	return result.Exit
}
