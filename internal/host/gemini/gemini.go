// Package gemini translates for Gemini CLI, which calls a compaction a compression.
package gemini

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

// Host is Gemini CLI.
type Host struct{}

// Name implements [host.Host].
func (Host) Name() string { return "gemini" }

// Room implements [host.Host]. The client has no cap.
func (Host) Room() host.Room { return host.Room{Parts: 1, Size: 60_000} }

// Shell implements [host.Host]. The variable is set for the model's shell, and not for hooks.
func (Host) Shell() (string, bool) { return "", host.AnySet("GEMINI_CLI") }

// Sent implements [host.Guest]: `gemini hooks migrate` copies another host's commands across.
func (h Host) Sent(to string, data []byte) bool {
	session := os.Getenv("GEMINI_SESSION_ID")
	return to != h.Name() && session != "" && bytes.Contains(data, []byte(`"session_id":"`+session+`"`))
}

// Superseded implements [host.Doubling]. Such copies stay silent. The client itself runs a hook
// once that is the same in the user's settings and the project's, which an opt-in hook is not.
func (h Host) Superseded(e host.Event, from host.Installation) bool {
	return from.Host != h.Name() || from.OptIn && from.Rival(settingsIn(e.Launch), h.Name(), e)
}

type payload struct {
	host.Payload

	Prompt   string `json:"prompt"`
	Response string `json:"prompt_response"`

	ToolResponse struct {
		Content json.RawMessage `json:"llmContent"`
		Error   any             `json:"error"`
	} `json:"tool_response"`

	Request request `json:"llm_request"`
}

// Parse implements [host.Host].
func (h Host) Parse(data []byte) (host.Event, error) {
	p, err := decode(data)
	_, nested := h.Shell()
	e := host.Event{
		Host: h.Name(), Native: p.Event, Session: p.Session, Transcript: p.Transcript,
		Launch: cmp.Or(p.Cwd, os.Getenv("GEMINI_PROJECT_DIR")), Cwd: p.Cwd,
		Nested:  nested || host.AnySet(host.ShellMarker),
		Mangles: "<>", ReachesPerson: true,
	}
	switch p.Event {
	case "SessionStart": // context here is dropped after /clear, and costs a headless run its prompt on resume
		e.Moment, e.Source = host.Start, host.Source(p.Source)
	case "BeforeAgent":
		e.Moment, e.Prompt, e.ReachesModel = host.Prompt, typed(p.Prompt), true
	case "BeforeModel":
		e.Moment, e.Mangles = host.Request, ""
		p.Request.describe(&e)
	case "BeforeTool":
		e.Moment, e.Tool, e.Cwd = host.BeforeTool, tool(p), toolDir(p)
	case "AfterTool":
		e.Moment, e.Tool, e.Remarks, e.Cwd, e.ReachesModel = host.AfterTool, tool(p), remarks(p.ToolName, p.ToolInput, p.result()), toolDir(p), true
		if p.ToolName != agentTool && subagentRuns(p.Transcript, p.Session) {
			e.Agent = subagent
		}
	case "PreCompress":
		if p.Trigger == "manual" { // "auto" comes before every request, compression or not
			e.Moment = host.BeforeCompact
		}
	case "AfterAgent":
		e.Moment, e.LastWords = host.Stop, strings.TrimPrefix(p.Response, "[no response text]")
	case "SessionEnd":
		e.Moment, e.Source, e.ReachesPerson = host.End, host.Source(p.Reason), false
	}
	return e, err
}

// typed is a prompt without what the client puts around it: other hooks'
// context before it, and what @ mentions bring in after it.
func typed(prompt string) string {
	for strings.HasPrefix(prompt, "<hook_context>") {
		_, rest, closed := strings.Cut(prompt, "</hook_context>")
		if !closed {
			break
		}
		prompt = strings.TrimLeft(rest, "\r\n")
	}
	prompt, _, _ = strings.Cut(prompt, "\n--- Content from referenced files ---")
	prompt, _, _ = strings.Cut(prompt, "\n<system_note>\n")
	return prompt
}
