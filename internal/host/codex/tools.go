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
	}
	return t
}

// answers takes only the questions from the input, which the model writes.
func answers(p payload) (all []host.Remark) {
	var input struct {
		Questions []struct{ ID, Question string }
	}
	var response struct {
		Answers map[string]struct{ Answers []string }
	}
	var encoded string
	if p.ToolName != "request_user_input" || json.Unmarshal(p.ToolInput, &input) != nil ||
		json.Unmarshal(p.ToolResponse, &encoded) != nil || json.Unmarshal([]byte(encoded), &response) != nil {
		return nil
	}
	for _, q := range input.Questions {
		all = append(all, host.Remark{About: q.Question, Text: strings.Join(response.Answers[q.ID].Answers, "; ")})
	}
	return all
}
