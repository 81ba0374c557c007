// Package kimi translates for Kimi Code.
package kimi

import (
	"encoding/json"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

// Host is Kimi Code.
type Host struct{}

// Name implements [host.Host].
func (Host) Name() string { return "kimi" }

// Room implements [host.Host].
func (Host) Room() host.Room { return host.Room{Parts: 1, Size: 60_000} }

type payload struct {
	host.Payload

	AgentName string     `json:"agent_name"`
	Prompt    host.Parts `json:"prompt"`

	ToolOutput string          `json:"tool_output"`
	Error      json.RawMessage `json:"error"`
}

// Parse implements [host.Host]. A subagent's tools, compactions and stops look like its parent's.
func (h Host) Parse(data []byte) (host.Event, error) {
	p, err := host.Decode[payload]("Kimi Code", data)
	e := p.Common(h.Name())
	e.Nested = e.Nested || clientsAbove() > 1
	switch e.Moment {
	case host.Prompt: // the only hook that can add text
		e.Prompt, e.ReachesModel, e.ReachesPerson = p.Prompt.Text(), true, true
	case host.BeforeTool, host.AfterTool:
		e.Tool, e.Cwd = tool(p)
	case host.AfterCompact:
		e.Moment, e.Source = host.Start, host.Compact
	case host.SubagentStart, host.SubagentStop:
		e.Agent, e.AgentType = p.AgentName, p.AgentName
	default:
	}
	if e.Tool.Own || e.Moment != host.BeforeTool && e.Moment != host.AfterTool { // other calls do not pay for the search
		e.Transcript = transcript(p.Session)
	}
	if e.Moment == host.Stop {
		e.LastWords = host.LastWords(e.Transcript, speaker)
	}
	return e, err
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
