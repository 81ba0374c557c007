// Package codex translates for the Codex CLI.
package codex

import (
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
)

// Host is Codex.
type Host struct{ host.Answering }

// Name implements [host.Host].
func (Host) Name() string { return "codex" }

// Room implements [host.Host]. The installed hooks lift Codex's cap of 10,000 bytes.
func (Host) Room() host.Room { return host.Room{Parts: 1, Size: 60_000, Bytes: true} }

// Shell implements [host.Host].
func (Host) Shell() (string, bool) {
	return os.Getenv("CODEX_SESSION_ID"), host.AnySet("CODEX_SESSION_ID", "CODEX_THREAD_ID")
}

type payload struct {
	host.Payload

	Turn      string `json:"turn_id"`
	Prompt    string `json:"prompt"`
	LastWords string `json:"last_assistant_message"`

	ToolResponse json.RawMessage `json:"tool_response"`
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
	p, err := host.Decode[payload]("Codex", data)
	_, inShell := h.Shell() // Codex sets those variables for its model's commands, not for its hooks
	e := p.Common(h.Name())
	e.Prompt, e.PromptID, e.Tool = p.Prompt, p.Turn, tool(p)
	e.Nested = e.Nested || inShell || backgroundTask(p.Prompt)
	e.Ephemeral = p.Transcript == "" && host.HasMember(data, "transcript_path") // it is then null
	e.ReachesModel = takesContext(p.Event)
	// A subagent's messages go to its own thread, which the person seldom watches.
	e.ReachesPerson = p.Agent == "" && p.Event != "SessionEnd"
	switch p.Event {
	case "Stop":
		e.LastWords = p.LastWords
	case "Interrupt":
		e.Moment, e.Interrupted, e.ReachesPerson = host.Stop, true, false
	case "PostCompact":
		// The brief is left owed, since no SessionStart(compact) follows in a subagent, or if the person quits before the next prompt.
		e.Moment, e.Source = host.Start, host.Compact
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
	return e, err
}

// Render implements [host.Host]. Calls of our tools need nothing added, since Codex names the session in each.
func (Host) Render(e host.Event, reply host.Reply) ([]byte, error) {
	if !takesContext(e.Native) {
		reply.Context = ""
	}
	return host.Answer(e.Native, reply, nil)
}
