package cursor

import (
	"cmp"
	"encoding/json"

	"github.com/holdfast/holdfast/internal/host"
)

// tool leaves a call of ours unbound. Its name has no server in it, so it may be
// another server's, which an announcement does not harm and an added argument could.
func tool(p payload) host.Tool {
	t := host.Tool{Own: host.OwnTool(p.ToolName, "MCP:"), Input: host.Unquoted(p.ToolInput), Unbound: true}
	switch input := host.Lenient[host.Arguments](t.Input); p.ToolName {
	case "Shell":
		if p.Failure != "permission_denied" {
			t.Command, t.PowerShell = input.Command, host.NativePowerShell
			t.Exit, t.Output = ending(p)
		}
	case "Write", "Delete":
		if p.Event != "postToolUseFailure" {
			t.Edits = host.FirstPath(input.File, input.Path)
		}
	case "Read":
		t.Reads = host.FirstPath(input.File, input.Path)
	case "Grep":
		t.Searches(host.FirstPath(input.Path, input.File), input.Type, false, input.Glob)
	}
	return t
}

// toolDir is where a tool runs. The model can name a folder for a command.
func toolDir(p payload) string {
	var input struct {
		Dir string `json:"working_directory"`
		Cwd string `json:"cwd"`
	}
	if p.ToolName == "Shell" {
		_ = json.Unmarshal(host.Unquoted(p.ToolInput), &input) // without one it is the usual folder
	}
	if dir := cmp.Or(input.Dir, input.Cwd); dir != "" {
		return host.Folder(p.workspace(), dir)
	}
	return cmp.Or(p.Cwd, p.workspace())
}

// ending has neither status nor output for a command that has not ended by itself.
func ending(p payload) (exit *int, output string) {
	if p.Failure == "error" && !p.Interrupted {
		return new(1), p.Error
	}
	var result struct {
		Exit   *int   `json:"exitCode"`
		Stdout string `json:"stdout"`
		Stderr string `json:"stderr"`
		Output string `json:"output"`
	}
	if json.Unmarshal(host.Unquoted(p.ToolOutput), &result) != nil || result.Exit == nil {
		return nil, ""
	}
	return result.Exit, cmp.Or(result.Output, result.Stderr+"\n"+result.Stdout)
}
