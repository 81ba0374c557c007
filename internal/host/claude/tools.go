package claude

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

func tool(p payload) host.Tool {
	t := host.Tool{
		Own:   host.OwnTool(p.ToolName, ownPrefix, pluginPrefix),
		Input: p.ToolInput,
	}
	var input struct {
		Command    string `json:"command"`
		Background bool   `json:"run_in_background"`
		File       string `json:"file_path"`
		Notebook   string `json:"notebook_path"`
	}
	switch p.ToolName {
	case "Bash", "PowerShell":
		_ = json.Unmarshal(p.ToolInput, &input) // what is missing is not observed
		t.Command = input.Command
		if !input.Background {
			t.Exit, t.Output = ending(p)
		}
	case "Edit", "Write", "MultiEdit", "NotebookEdit":
		_ = json.Unmarshal(p.ToolInput, &input)
		if path := cmp.Or(input.File, input.Notebook); path != "" && p.Event != "PostToolUseFailure" {
			t.Edits = []string{path}
		}
	case "Read":
		if json.Unmarshal(p.ToolInput, &input) == nil && input.File != "" {
			t.Reads = []string{input.File}
		}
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
