package copilot

import (
	"cmp"
	"encoding/json"

	"github.com/holdfast/holdfast/internal/host"
)

// payload is what a hook under a camelCase name gets. It does not name its event.
type payload struct {
	Name        string  `json:"hook_event_name"` // under a PascalCase name only
	Session     string  `json:"sessionId"`
	Cwd         string  `json:"cwd"`
	Transcript  string  `json:"transcriptPath"`
	Source      string  `json:"source"`
	Reason      string  `json:"reason"`
	StopReason  string  `json:"stopReason"`
	Trigger     string  `json:"trigger"`
	Directions  string  `json:"customInstructions"`
	Prompt      string  `json:"prompt"`
	Transformed *string `json:"transformedPrompt"`

	Agent     string `json:"agentId"`
	AgentName string `json:"agentName"`
	AgentType string `json:"agentType"`
	Parent    string `json:"parentAgentId"`

	ToolName string          `json:"toolName"`
	ToolArgs json.RawMessage `json:"toolArgs"`
	Result   result          `json:"toolResult"`
	Error    json.RawMessage `json:"error"`
}

type result struct {
	Type string `json:"resultType"`
	Text string `json:"textResultForLlm"`
}

// readPayload also takes the spelling of a hook under a PascalCase name. SubagentStart mixes the two.
func readPayload(data []byte) (payload, error) {
	both, err := host.Decode[struct {
		payload
		Session    string          `json:"session_id"`
		Transcript string          `json:"transcript_path"`
		Agent      string          `json:"agent_id"`
		AgentName  string          `json:"agent_name"`
		AgentType  string          `json:"agent_type"`
		Parent     string          `json:"parent_agent_id"`
		ToolName   string          `json:"tool_name"`
		Directions string          `json:"custom_instructions"`
		ToolInput  json.RawMessage `json:"tool_input"`
		Result     struct {
			Type string `json:"result_type"`
			Text string `json:"text_result_for_llm"`
		} `json:"tool_result"`
	}]("Copilot CLI", data)
	p := both.payload
	p.Session, p.Transcript = cmp.Or(p.Session, both.Session), cmp.Or(p.Transcript, both.Transcript)
	p.Agent, p.AgentName = cmp.Or(p.Agent, both.Agent), cmp.Or(p.AgentName, both.AgentName)
	p.AgentType, p.Parent = cmp.Or(p.AgentType, both.AgentType), cmp.Or(p.Parent, both.Parent)
	p.Directions = cmp.Or(p.Directions, both.Directions)
	if both.ToolName != "" {
		p.ToolName, p.ToolArgs, p.Result = both.ToolName, both.ToolInput, result(both.Result)
	}
	return p, err
}

// event gives the PascalCase name, from the fields if it must.
func (p payload) event() string {
	switch {
	case p.Transformed != nil:
		return "UserPromptTransformed"
	case p.Name != "":
		return p.Name
	case p.ToolName != "" && p.Error != nil:
		return "PostToolUseFailure"
	case p.ToolName != "" && p.Result != result{}:
		return "PostToolUse"
	case p.ToolName != "":
		return "PreToolUse"
	case p.Source != "":
		return "SessionStart"
	case p.Trigger != "":
		return "PreCompact"
	case p.AgentName != "" && p.StopReason != "":
		return "SubagentStop"
	case p.AgentName != "":
		return "SubagentStart"
	case p.StopReason != "":
		return "Stop"
	case p.Prompt != "":
		return "UserPromptSubmit"
	case p.Reason != "":
		return "SessionEnd"
	}
	return ""
}
