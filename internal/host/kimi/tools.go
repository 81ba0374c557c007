package kimi

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

func tool(p payload) host.Tool {
	t := host.Tool{Own: host.OwnTool(p.ToolName, "mcp__"+host.ServerName+"__"), Input: p.ToolInput, Unbound: true}
	var input struct {
		Command    string `json:"command"`
		Background bool   `json:"run_in_background"`
		Path       string `json:"path"`
	}
	switch p.ToolName {
	case "Bash":
		_ = json.Unmarshal(p.ToolInput, &input) // what is missing is not observed
		t.Command = input.Command
		if !input.Background {
			t.Exit, t.Output = ending(p)
		}
	case "Write", "Edit":
		_ = json.Unmarshal(p.ToolInput, &input)
		if input.Path != "" && p.Event != "PostToolUseFailure" {
			t.Edits = []string{input.Path}
		}
	case "Read", "ReadMediaFile":
		if json.Unmarshal(p.ToolInput, &input) == nil && input.Path != "" {
			t.Reads = []string{input.Path}
		}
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
	return t
}

// toolDir is where a tool runs. The model can name a folder for a command.
func toolDir(p payload) string {
	var input struct {
		Cwd string `json:"cwd"`
	}
	if p.ToolName != "Bash" || json.Unmarshal(p.ToolInput, &input) != nil {
		return p.Cwd
	}
	return host.Folder(p.Cwd, input.Cwd)
}

// ending has neither status nor output for a command that was refused, stopped or moved to the background.
func ending(p payload) (exit *int, output string) {
	if p.Event == "PostToolUse" && !strings.HasPrefix(p.ToolOutput, "task_id: ") {
		return new(0), p.ToolOutput
	}
	var failure struct {
		Message string `json:"message"`
	}
	_ = json.Unmarshal(p.Error, &failure)
	const lead = "Command failed with exit code: "
	var status int
	if at := strings.LastIndex(failure.Message, lead); at < 0 {
		return nil, ""
	} else if _, err := fmt.Sscanf(failure.Message[at:], lead+"%d", &status); err != nil {
		return nil, ""
	}
	return &status, failure.Message
}
