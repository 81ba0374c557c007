package kimi

import (
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

// tool also says where it runs. The model can name a folder for a command.
func tool(p payload) (t host.Tool, dir string) {
	t, dir = host.Tool{Own: host.OwnTool(p.ToolName, "mcp__"+host.ServerName+"__"), Input: p.ToolInput, Unbound: true}, p.Cwd
	switch input := host.Lenient[host.Arguments](p.ToolInput); p.ToolName {
	case "Bash":
		t.Command, dir = input.Command, host.Folder(p.Cwd, input.Cwd)
		if !input.Background {
			t.Exit, t.Output = ending(p)
		}
	case "Write", "Edit":
		if p.Event != "PostToolUseFailure" {
			t.Edits = host.FirstPath(input.Path)
		}
	case "Read", "ReadMediaFile":
		t.Reads = host.FirstPath(input.Path)
	case "Grep":
		ignoredToo := host.Lenient[struct {
			On bool `json:"include_ignored"`
		}](p.ToolInput).On
		t.Searches(host.FirstPath(input.Path), input.Type, ignoredToo, input.Glob, "!.env") // it never shows that one
	case "TodoList":
		if t.Tasks = host.ReadTaskList(p.ToolInput); t.Tasks != nil {
			t.Tasks.Unsigned = true
		}
	case "ExitPlanMode":
		if before, plan, approved := strings.Cut(p.ToolOutput, "## Approved Plan:\n"); approved {
			_, path, _ := strings.Cut(before, "Plan saved to: ")
			t.Plan = host.Plan{Text: plan, Path: strings.TrimSpace(path)}
		}
	}
	return t, dir
}

// ending has neither status nor output for a command that was refused, stopped or moved to the background.
func ending(p payload) (exit *int, output string) {
	if p.Event == "PostToolUse" && !strings.HasPrefix(p.ToolOutput, "task_id: ") {
		return new(0), p.ToolOutput
	}
	failure := host.Lenient[struct{ Message string }](p.Error)
	const lead = "Command failed with exit code: "
	var status int
	if at := strings.LastIndex(failure.Message, lead); at < 0 {
		return nil, ""
	} else if _, err := fmt.Sscanf(failure.Message[at:], lead+"%d", &status); err != nil {
		return nil, ""
	}
	return &status, failure.Message
}
