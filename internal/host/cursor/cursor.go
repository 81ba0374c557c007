// Package cursor translates for Cursor.
package cursor

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/claude"
)

// Host is Cursor, the editor or its CLI.
type Host struct{}

// Name implements [host.Host].
func (Host) Name() string { return "cursor" }

// Room implements [host.Host]. A longer text is dropped whole.
func (Host) Room() host.Room { return host.Room{Parts: 1, Size: 10_000} }

// Shell implements [host.Host].
func (Host) Shell() (string, bool) {
	session := os.Getenv("CURSOR_CONVERSATION_ID")
	return session, session != "" || host.AnySet("CURSOR_AGENT")
}

// Sent implements [host.Guest].
func (Host) Sent(to string, payload []byte) bool {
	return to == "claude" && host.HasMember(payload, "cursor_version")
}

// Superseded implements [host.Doubling].
func (h Host) Superseded(e host.Event, from host.Installation) bool {
	return from.Outranked(h.Name(), hooksFile(from.Home), hooksFile(e.Launch)) || claude.OptInOutranked(e, from)
}

type payload struct {
	host.Payload

	Conversation string   `json:"conversation_id"`
	Generation   string   `json:"generation_id"`
	Version      string   `json:"cursor_version"`
	Roots        []string `json:"workspace_roots"`
	Prompt       string   `json:"prompt"`
	Status       string   `json:"status"`

	Subagent     string `json:"subagent_id"`
	SubagentType string `json:"subagent_type"`
	Parent       string `json:"parent_conversation_id"`

	ToolOutput  json.RawMessage `json:"tool_output"`
	Failure     string          `json:"failure_type"`
	Error       string          `json:"error_message"`
	Interrupted bool            `json:"is_interrupt"`
}

// Parse implements [host.Host]. Claude Code's hooks get these same payloads.
func (h Host) Parse(data []byte) (host.Event, error) {
	p, err := host.Decode[payload]("Cursor", data)
	e := host.Event{
		Host: h.Name(), Native: p.Event, Session: p.Conversation, Transcript: p.Transcript,
		Launch: p.workspace(), Cwd: toolDir(p),
		Nested: host.AnySet(host.ShellMarker),
	}
	switch p.Event {
	case "sessionStart":
		e.Moment, e.Source, e.ReachesModel = host.Start, host.Startup, true
	case "beforeSubmitPrompt":
		e.Moment, e.Prompt, e.PromptID, e.ReachesModel = host.Prompt, p.Prompt, p.Generation, addsToPrompts(p.Version)
	case "preToolUse":
		e.Moment, e.Tool = host.BeforeTool, tool(p)
	case "postToolUse":
		e.Moment, e.Tool, e.ReachesModel = host.AfterTool, tool(p), true
	case "postToolUseFailure":
		e.Moment, e.Tool = host.AfterTool, tool(p)
	case "preCompact": // no event follows the compaction
		e.Moment, e.Source, e.Ahead, e.Automatic, e.ReachesPerson = host.Start, host.Compact, true, p.Trigger == "auto", true
	case "subagentStart":
		e.Moment, e.Session, e.Agent, e.AgentType = host.SubagentStart, cmp.Or(p.Parent, p.Conversation), p.Subagent, p.SubagentType
	case "subagentStop":
		e.Moment, e.Session, e.Agent, e.AgentType = host.SubagentStop, cmp.Or(p.Parent, p.Conversation), p.Subagent, p.SubagentType
	case "stop":
		e.Moment, e.Interrupted, e.LastWords = host.Stop, p.Status == "aborted", host.LastWords(p.Transcript, speaker)
	case "sessionEnd":
		e.Moment = host.End
	}
	if e.Session == "" && err == nil { // Cursor also calls hooks outside any conversation
		e.Moment = ""
	}
	return e, err
}

// speaker reads a line of the transcript.
func speaker(line []byte) (host.Role, string) {
	var r struct {
		Role    host.Role
		Message struct{ Content host.Parts }
	}
	_ = json.Unmarshal(line, &r) // nobody speaks in a line of another shape
	return r.Role, r.Message.Content.Text()
}

// workspace is not the hook's own folder, which for the user's hooks is ~/.cursor.
func (p payload) workspace() string {
	if len(p.Roots) == 0 {
		return cmp.Or(os.Getenv("CURSOR_PROJECT_DIR"), p.Cwd)
	}
	if root := p.Roots[0]; runtime.GOOS == "windows" && strings.Index(root, ":") == 2 {
		return root[1:] // "/c:/work"
	}
	return p.Roots[0]
}

// addsToPrompts is true of the editor from 3.20 on. The CLI's versions are dates, and it is not known to.
func addsToPrompts(version string) bool {
	var major, minor int
	_, _ = fmt.Sscanf(version, "%d.%d", &major, &minor)
	return major == 3 && minor >= 20 || major > 3 && major < 2000
}

type output struct {
	Context    string `json:"additional_context,omitempty"`
	Message    string `json:"user_message,omitempty"`
	Permission string `json:"permission,omitempty"`
	Reason     string `json:"agent_message,omitempty"`
}

// Render implements [host.Host]. It never allows a call: a tool's name does not say whose it is.
func (Host) Render(e host.Event, reply host.Reply) ([]byte, error) {
	var out output
	if e.ReachesModel {
		out.Context = reply.Context
	}
	if e.ReachesPerson {
		out.Message = reply.Notice
	}
	if reply.Denial != "" { // the person sees a message here only with a denial
		out.Permission, out.Reason, out.Message = "deny", reply.Denial, reply.Denial
	}
	if out == (output{}) {
		return nil, nil
	}
	return json.Marshal(out)
}
