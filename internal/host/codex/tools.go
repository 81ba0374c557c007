package codex

import (
	"encoding/json"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

// tool needs no check that a patch applied: one that fails has no PostToolUse.
func tool(p payload) host.Tool {
	t := host.Tool{Own: host.OwnTool(p.ToolName, "mcp__"+host.ServerName+"__"), Input: p.ToolInput}
	switch input := host.Lenient[host.Arguments](p.ToolInput); p.ToolName {
	case "Bash":
		t.Command, t.PowerShell, t.Output = input.Command, host.NativePowerShell, host.Lenient[string](p.ToolResponse)
	case "apply_patch":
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
	response := host.Lenient[struct {
		Agent string `json:"agent_id"`
	}](host.Unquoted(p.ToolResponse))
	return host.Errand{Agent: response.Agent, Text: host.Lenient[struct{ Message string }](p.ToolInput).Message}
}

const askTool = "request_user_input"

// answers takes only the questions from the input, which the model writes.
func answers(tool string, input, response json.RawMessage) (all []host.Remark) {
	var asked struct {
		Questions []struct {
			host.Question
			ID       string
			IsSecret bool
		}
	}
	var given struct {
		Answers map[string]struct{ Answers []string }
	}
	if tool != askTool || json.Unmarshal(host.Unquoted(input), &asked) != nil || json.Unmarshal(host.Unquoted(response), &given) != nil {
		return nil
	}
	for _, q := range asked.Questions {
		typed := given.Answers[q.ID].Answers
		for i := range typed {
			typed[i] = strings.TrimPrefix(typed[i], "user_note: ")
		}
		if !q.IsSecret {
			all = append(all, q.Answered(typed...)...)
		}
	}
	return all
}
