package claude

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

func tool(p payload) host.Tool {
	t := host.Tool{Own: host.OwnTool(p.ToolName, ownPrefix, pluginPrefix), Input: p.ToolInput}
	input := host.Lenient[struct {
		host.Arguments
		Notebook string `json:"notebook_path"`
	}](p.ToolInput)
	switch p.ToolName {
	case "Bash", "PowerShell":
		t.Command, t.PowerShell = input.Command, p.ToolName == "PowerShell"
		if !input.Background {
			t.Exit, t.Output = ending(p)
		}
	case "Edit", "Write", "MultiEdit", "NotebookEdit":
		if p.Event != "PostToolUseFailure" {
			t.Edits = host.FirstPath(input.File, input.Notebook)
		}
	case "Read":
		t.Reads = host.FirstPath(input.File)
	case "Grep":
		t.Searches(host.FirstPath(input.Path), input.Type, false, input.Glob)
	}
	if p.Event == "PostToolUse" {
		readAgenda(p, &t)
	}
	return t
}

// ending has neither status nor output for a command that has not ended by itself.
func ending(p payload) (exit *int, output string) {
	var response struct {
		Stdout      string `json:"stdout"`
		Stderr      string `json:"stderr"`
		Interrupted bool   `json:"interrupted"`
		Task        string `json:"backgroundTaskId"`
		// The client takes some non-zero statuses, such as grep's, for an answer and not a failure.
		Interpreted string `json:"returnCodeInterpretation"`
	}
	switch p.Event {
	case "PostToolUse":
		_ = json.Unmarshal(p.ToolResponse, &response)
		if response.Interrupted || response.Task != "" {
			return nil, ""
		}
		if response.Interpreted == "" {
			exit = new(0)
		}
		return exit, response.Stderr + "\n" + response.Stdout
	case "PostToolUseFailure":
		status := 1 // it failed, whether or not the message says how
		_, _ = fmt.Sscanf(p.Error, "Exit code %d", &status)
		if !p.Interrupted && !strings.HasPrefix(p.Error, "<tool_use_error>") { // that one was never run
			return &status, p.Error
		}
	}
	return nil, ""
}

func scheduled(p payload) []string {
	var input struct {
		Prompt string `json:"prompt"`
	}
	if p.ToolName != "CronCreate" && p.ToolName != "ScheduleWakeup" || json.Unmarshal(p.ToolInput, &input) != nil {
		return nil
	}
	return []string{input.Prompt}
}
