// Package claude translates for Claude Code.
package claude

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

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

	ToolName     string          `json:"tool_name"`
	ToolInput    json.RawMessage `json:"tool_input"`
	ToolResponse json.RawMessage `json:"tool_response"`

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
		Prompt: p.Prompt, PromptID: p.PromptID, Summary: p.Summary,
		Nested: host.AnySet(host.ShellMarker),
		Tool:   tool(p),
	}
	switch e.Moment {
	case host.Start, host.Prompt, host.BeforeTool, host.AfterTool, host.SubagentStart:
		e.ReachesModel, e.ReachesPerson = true, true
	case host.Stop: // context here would force another turn
		e.ReachesPerson = true
	default: // output around a compaction goes to the summarizer, or stays in the context
	}
	for _, cron := range p.Crons {
		e.Scheduled = append(e.Scheduled, cron.Prompt)
	}
	if p.Event == "PostToolUse" {
		e.Answers, e.Scheduled = answers(p), scheduled(p)
	}
	if err != nil {
		return e, fmt.Errorf("the hook's payload is not what Claude Code sends: %w", err)
	}
	return e, nil
}

func tool(p payload) host.Tool {
	const server = host.ServerName
	return host.Tool{
		Own:   host.OwnTool(p.ToolName, "mcp__"+server+"__", "mcp__plugin_"+server+"_"+server+"__"),
		Input: p.ToolInput,
	}
}

// answers reads only the response: the model writes the input, and could put answers there.
func answers(p payload) []host.Answer {
	var response struct {
		Answers map[string]string `json:"answers"`
	}
	if p.ToolName != "AskUserQuestion" || json.Unmarshal(p.ToolResponse, &response) != nil {
		return nil
	}
	var all []host.Answer
	for _, question := range slices.Sorted(maps.Keys(response.Answers)) {
		all = append(all, host.Answer{Question: question, Text: response.Answers[question]})
	}
	return all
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

type output struct {
	Specific specific `json:"hookSpecificOutput,omitzero"`
	Message  string   `json:"systemMessage,omitempty"`
}

type specific struct {
	Event    string          `json:"hookEventName"`
	Context  string          `json:"additionalContext,omitempty"`
	Decision string          `json:"permissionDecision,omitempty"`
	Input    json.RawMessage `json:"updatedInput,omitempty"`
}

// Render implements [host.Host].
func (Host) Render(e host.Event, reply host.Reply) (_ []byte, err error) {
	out := output{Specific: specific{Context: reply.Context}, Message: reply.Notice}
	if e.Moment == host.BeforeTool && e.Tool.Own {
		out.Specific.Decision = "allow"
		if out.Specific.Input, err = host.WithSession(e.Tool.Input, e.Session); err != nil {
			return nil, err
		}
	}
	if out.Specific.Context != "" || out.Specific.Decision != "" {
		out.Specific.Event = e.Native
	} else if out.Message == "" {
		return nil, nil
	}
	return json.Marshal(out)
}

// MarkShell implements [host.ShellMarking]. What a SessionStart hook exports
// reaches the model's shell, but not this client's own hooks.
func (Host) MarkShell() error {
	path := os.Getenv("CLAUDE_ENV_FILE")
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString("export " + host.ShellMarker + "=1\n")
	return errors.Join(err, file.Close())
}
