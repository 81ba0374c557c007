// Package codex translates for the Codex CLI.
package codex

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
)

// Host is Codex.
type Host struct{}

// Name implements [host.Host].
func (Host) Name() string { return "codex" }

// Room implements [host.Host]. The installed hooks lift Codex's cap of 10,000 bytes.
func (Host) Room() host.Room { return host.Room{Parts: 1, Size: 60_000, Bytes: true} }

// Shell implements [host.Host].
func (Host) Shell() (string, bool) {
	return os.Getenv("CODEX_SESSION_ID"), host.AnySet("CODEX_SESSION_ID", "CODEX_THREAD_ID")
}

type payload struct {
	Event      string `json:"hook_event_name"`
	Session    string `json:"session_id"`
	Turn       string `json:"turn_id"`
	Transcript string `json:"transcript_path"`
	Cwd        string `json:"cwd"`
	Agent      string `json:"agent_id"`
	AgentType  string `json:"agent_type"`
	Source     string `json:"source"`
	Prompt     string `json:"prompt"`
	Trigger    string `json:"trigger"`
	LastWords  string `json:"last_assistant_message"`

	ToolName     string          `json:"tool_name"`
	ToolCall     string          `json:"tool_use_id"`
	ToolInput    json.RawMessage `json:"tool_input"`
	ToolResponse json.RawMessage `json:"tool_response"`
}

func moment(event string) host.Moment {
	switch event {
	// PostCompact leaves the brief owed, since no SessionStart(compact) follows
	// in a subagent, or if the person quits before the next prompt.
	case "SessionStart", "PostCompact":
		return host.Start
	case "UserPromptSubmit":
		return host.Prompt
	case "PreToolUse":
		return host.BeforeTool
	case "PostToolUse":
		return host.AfterTool
	case "PreCompact":
		return host.BeforeCompact
	case "Stop", "Interrupt":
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

// takesContext reports whether an event's output can have text for the model.
func takesContext(event string) bool {
	switch event {
	case "SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "SubagentStart":
		return true
	}
	return false
}

// backgroundTask knows the prompts with which Codex and its app have a model write titles,
// suggestions and memories. Those run in the project, and fire the hooks as a person's prompts do.
func backgroundTask(prompt string) bool {
	opening := strings.Join(strings.Fields(strings.ReplaceAll(prose.Head(prompt, 200), "#", "")), " ")
	return slices.ContainsFunc([]string{
		"You are a helpful assistant. You will be presented with a user prompt, and your job is to provide a short title",
		"You write the one-line activity update displayed beneath",
		"Overview Generate 0 to 3 hyperpersonalized suggestions",
		"You are an expert at upholding safety and compliance standards for Codex ambient suggestions",
		"This is an app-generated request",
		"Memory Writing Agent: Phase",
	}, func(lead string) bool { return strings.HasPrefix(opening, lead) })
}

// Parse implements [host.Host].
func (h Host) Parse(data []byte) (host.Event, error) {
	var p payload
	err := json.Unmarshal(data, &p) // on a field of the wrong type it still fills the others
	_, inShell := h.Shell()         // Codex sets those variables for its model's commands, not for its hooks
	e := host.Event{
		Host: h.Name(), Moment: moment(p.Event), Native: p.Event,
		Session: p.Session, Agent: p.Agent, AgentType: p.AgentType, Source: host.Source(p.Source),
		Launch: p.Cwd, Cwd: p.Cwd, Transcript: p.Transcript,
		Prompt: p.Prompt, PromptID: p.Turn, Automatic: p.Trigger == "auto",
		Nested:    inShell || host.AnySet(host.ShellMarker) || backgroundTask(p.Prompt),
		Ephemeral: p.Transcript == "" && host.HasMember(data, "transcript_path"), // it is then null
		Tool:      tool(p),

		ReachesModel: takesContext(p.Event),
		// A subagent's messages go to its own thread, which the person seldom watches.
		ReachesPerson: p.Agent == "" && p.Event != "SessionEnd",
	}
	switch p.Event {
	case "Stop":
		e.LastWords = p.LastWords
	case "Interrupt":
		e.Interrupted, e.ReachesPerson = true, false
	case "PostCompact":
		e.Source = host.Compact
		if p.Agent == "" {
			e.Summary = summary(p.Transcript)
		}
	case "PreToolUse":
		if e.Tool.Command != "" {
			e.Cwd = host.Folder(p.Cwd, workdir(p.Transcript, p.ToolCall))
		}
	case "PostToolUse":
		e.Remarks = answers(p.ToolName, p.ToolInput, p.ToolResponse)
		if e.Tool.Command != "" {
			run := execution(p.Transcript, p.ToolCall)
			e.Tool.Exit, e.Cwd = run.Exit, run.folder(p.Cwd)
		}
	}
	if err != nil {
		return e, fmt.Errorf("the hook's payload is not what Codex sends: %w", err)
	}
	return e, nil
}
