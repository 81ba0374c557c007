// Package kimi translates for Kimi Code.
package kimi

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

// Host is Kimi Code.
type Host struct{}

// Name implements [host.Host].
func (Host) Name() string { return "kimi" }

// Room implements [host.Host].
func (Host) Room() host.Room { return host.Room{Parts: 1, Size: 60_000} }

// Shell implements [host.Host]. The client leaves no mark in its model's shell.
func (Host) Shell() (string, bool) { return "", false }

type payload struct {
	Event   string          `json:"hook_event_name"`
	Session string          `json:"session_id"`
	Cwd     string          `json:"cwd"`
	Source  string          `json:"source"`
	Trigger string          `json:"trigger"`
	Agent   string          `json:"agent_name"`
	Prompt  json.RawMessage `json:"prompt"`

	ToolName   string          `json:"tool_name"`
	ToolInput  json.RawMessage `json:"tool_input"`
	ToolOutput string          `json:"tool_output"`
	Error      json.RawMessage `json:"error"`
}

// Parse implements [host.Host]. A subagent's tools, compactions and stops look like its parent's.
func (h Host) Parse(data []byte) (host.Event, error) {
	var p payload
	err := json.Unmarshal(data, &p) // on a field of the wrong type it still fills the others
	e := host.Event{
		Host: h.Name(), Native: p.Event, Session: p.Session, Launch: p.Cwd, Cwd: toolDir(p),
		Automatic: p.Trigger == "auto", Nested: host.AnySet(host.ShellMarker),
	}
	switch p.Event {
	case "SessionStart":
		e.Moment, e.Source = host.Start, host.Source(p.Source)
	case "UserPromptSubmit": // the only hook that can add text
		e.Moment, e.Prompt, e.ReachesModel, e.ReachesPerson = host.Prompt, promptText(p.Prompt), true, true
	case "PreToolUse":
		e.Moment, e.Tool = host.BeforeTool, tool(p)
	case "PostToolUse", "PostToolUseFailure":
		e.Moment, e.Tool = host.AfterTool, tool(p)
	case "PreCompact":
		e.Moment = host.BeforeCompact
	case "PostCompact":
		e.Moment, e.Source = host.Start, host.Compact
	case "SubagentStart":
		e.Moment, e.Agent, e.AgentType = host.SubagentStart, p.Agent, p.Agent
	case "SubagentStop":
		e.Moment, e.Agent, e.AgentType = host.SubagentStop, p.Agent, p.Agent
	case "Stop":
		e.Moment = host.Stop
	case "SessionEnd":
		e.Moment = host.End
	}
	if e.Tool.Own || e.Moment != host.BeforeTool && e.Moment != host.AfterTool { // other calls do not pay for the search
		e.Transcript = transcript(p.Session)
	}
	if e.Moment == host.Stop {
		e.LastWords = host.LastWords(e.Transcript, speaker)
	}
	if err != nil {
		return e, fmt.Errorf("the hook's payload is not what Kimi Code sends: %w", err)
	}
	return e, nil
}

// promptText takes a list of parts, or a plain string.
func promptText(prompt json.RawMessage) (text string) {
	var parts []struct {
		Text string `json:"text"`
	}
	if json.Unmarshal(prompt, &parts) != nil {
		_ = json.Unmarshal(prompt, &text) // anything else has no words
		return text
	}
	var texts []string
	for _, part := range parts {
		if part.Text != "" {
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, "\n")
}

type output struct {
	Message  string   `json:"message,omitempty"`
	Specific specific `json:"hookSpecificOutput,omitzero"`
}

type specific struct {
	Decision string `json:"permissionDecision"`
	Reason   string `json:"permissionDecisionReason"`
}

// Render implements [host.Host]. The person and the model both get the one message.
func (Host) Render(e host.Event, reply host.Reply) ([]byte, error) {
	if reply.Denial != "" {
		return json.Marshal(output{Specific: specific{Decision: "deny", Reason: reply.Denial}})
	}
	message := strings.TrimSpace(reply.Context + "\n" + reply.Notice)
	if message == "" || e.Moment != host.Prompt {
		return nil, nil
	}
	return json.Marshal(output{Message: message})
}
