// Package claude translates for Claude Code.
package claude

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

// Host is Claude Code.
type Host struct{}

// Name implements [host.Host].
func (Host) Name() string { return "claude" }

// Room implements [host.Host]. Past 10,000 units the model sees only a short
// preview. Six parts carry 200 long rules with room for all the rest.
func (Host) Room() host.Room { return host.Room{Parts: 6, Size: 10_000} }

// Shell implements [host.Host].
func (Host) Shell() (string, bool) {
	session := os.Getenv("CLAUDE_CODE_SESSION_ID")
	return session, session != "" || host.AnySet("CLAUDECODE")
}

type payload struct {
	Event      string `json:"hook_event_name"`
	Session    string `json:"session_id"`
	Transcript string `json:"transcript_path"`
	Cwd        string `json:"cwd"`
	Agent      string `json:"agent_id"`
	AgentType  string `json:"agent_type"`
	Source     string `json:"source"`
	Reason     string `json:"reason"`
	Prompt     string `json:"prompt"`
	PromptID   string `json:"prompt_id"`
	Summary    string `json:"compact_summary"`
	Trigger    string `json:"trigger"`
	Directions string `json:"custom_instructions"`
	LastWords  string `json:"last_assistant_message"`

	ToolName     string          `json:"tool_name"`
	ToolInput    json.RawMessage `json:"tool_input"`
	ToolResponse json.RawMessage `json:"tool_response"`
	Error        string          `json:"error"`
	Interrupted  bool            `json:"is_interrupt"`

	Crons []struct {
		Prompt string `json:"prompt"`
	} `json:"session_crons"`
}

func moment(event string) host.Moment {
	switch event {
	case "SessionStart":
		return host.Start
	case "UserPromptSubmit":
		return host.Prompt
	case "PreToolUse":
		return host.BeforeTool
	case "PostToolUse", "PostToolUseFailure":
		return host.AfterTool
	case "PreCompact":
		return host.BeforeCompact
	case "PostCompact":
		return host.AfterCompact
	case "Stop":
		return host.Stop
	case "SessionEnd":
		return host.End
	case "SubagentStart":
		return host.SubagentStart
	case "SubagentStop":
		return host.SubagentStop
	}
	return ""
}

// Parse implements [host.Host].
func (h Host) Parse(data []byte) (host.Event, error) {
	var p payload
	err := json.Unmarshal(data, &p) // on a field of the wrong type it still fills the others
	e := host.Event{
		Host: h.Name(), Moment: moment(p.Event), Native: p.Event,
		Session: p.Session, Agent: p.Agent, AgentType: p.AgentType,
		Source: host.Source(cmp.Or(p.Source, p.Reason)),
		// The model's cd moves cwd, perhaps into another repository.
		Launch: cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), p.Cwd), Cwd: p.Cwd, Transcript: p.Transcript,
		Prompt: p.Prompt, PromptID: p.PromptID, Summary: p.Summary, Automatic: p.Trigger == "auto",
		Nested: host.AnySet(host.ShellMarker),
		Tool:   tool(p),
	}
	if e.Moment == host.SubagentStop && p.AgentType == "" { // one of the client's own helpers
		e.Moment = ""
		if strings.Contains(p.LastWords, "<summary>") {
			e.Moment, e.Agent, e.Summary = host.Summarized, "", p.LastWords
		}
	}
	switch e.Moment {
	case host.Start, host.Prompt, host.BeforeTool, host.AfterTool, host.SubagentStart:
		e.ReachesModel, e.ReachesPerson = true, true
	case host.Stop: // context here would force another turn
		e.ReachesPerson, e.LastWords = true, p.LastWords
	default: // output around a compaction goes to the summarizer, or stays in the context
	}
	for _, cron := range p.Crons {
		e.Scheduled = append(e.Scheduled, cron.Prompt)
	}
	if p.Event == "PostToolUse" {
		e.Remarks, e.Scheduled = answers(p.ToolName, p.ToolResponse), scheduled(p)
	}
	if e.Moment == host.BeforeCompact && p.Trigger == "manual" {
		e.Remarks = host.Directions(p.Directions)
	}
	if err != nil {
		return e, fmt.Errorf("the hook's payload is not what Claude Code sends: %w", err)
	}
	return e, nil
}
