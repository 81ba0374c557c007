package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
)

// Payload has the fields on which the clients that follow Claude Code's hooks agree. Each embeds it in its own.
type Payload struct {
	Event      string `json:"hook_event_name"`
	Session    string `json:"session_id"`
	Transcript string `json:"transcript_path"`
	Cwd        string `json:"cwd"`
	Agent      string `json:"agent_id"`
	AgentType  string `json:"agent_type"`
	Source     string `json:"source"`
	Reason     string `json:"reason"`
	Trigger    string `json:"trigger"`

	ToolCall  string          `json:"tool_use_id"`
	ToolName  string          `json:"tool_name"`
	ToolInput json.RawMessage `json:"tool_input"`
}

// Common fills in what means the same in each of those clients.
func (p Payload) Common(name string) Event {
	return Event{
		Host: name, Moment: MomentOf(p.Event), Native: p.Event,
		Session: p.Session, Agent: p.Agent, AgentType: p.AgentType, Source: Source(p.Source),
		Launch: p.Cwd, Cwd: p.Cwd, Transcript: p.Transcript, ToolCall: p.ToolCall,
		Automatic: p.Trigger == "auto", Nested: AnySet(ShellMarker),
	}
}

// MomentOf knows the usual names of events.
func MomentOf(event string) Moment {
	switch event {
	case "SessionStart":
		return Start
	case "UserPromptSubmit":
		return Prompt
	case "PreToolUse":
		return BeforeTool
	case "PostToolUse", "PostToolUseFailure":
		return AfterTool
	case "PreCompact":
		return BeforeCompact
	case "PostCompact":
		return AfterCompact
	case "Stop":
		return Stop
	case "SessionEnd":
		return End
	case "SubagentStart":
		return SubagentStart
	case "SubagentStop":
		return SubagentStop
	}
	return ""
}

// Decode reads a client's payload. On a field of the wrong type it still fills the others.
func Decode[T any](client string, data []byte) (payload T, err error) {
	if err = json.Unmarshal(data, &payload); err != nil {
		err = fmt.Errorf("the hook's payload is not what %s sends: %w", client, err)
	}
	return payload, err
}

// Output is a hook's answer. It has no key that is not needed: for Codex, one would void all the rest.
type Output struct {
	Specific struct {
		Event    string          `json:"hookEventName"`
		Context  string          `json:"additionalContext,omitempty"`
		Decision string          `json:"permissionDecision,omitempty"`
		Reason   string          `json:"permissionDecisionReason,omitempty"`
		Input    json.RawMessage `json:"updatedInput,omitempty"`
	} `json:"hookSpecificOutput,omitzero"`
	Message string `json:"systemMessage,omitempty"`
}

// Answer renders a reply as an [Output]. With input, it allows the call with those arguments.
func Answer(event string, reply Reply, input json.RawMessage) ([]byte, error) {
	out := Output{Message: reply.Notice}
	out.Specific.Context = reply.Context
	if reply.Denial != "" {
		out.Specific.Decision, out.Specific.Reason = "deny", reply.Denial
		if reply.Ask {
			out.Specific.Decision = "ask"
		}
	} else if input != nil {
		out.Specific.Decision, out.Specific.Input = "allow", input
	}
	if cmp.Or(out.Specific.Context, out.Specific.Decision) != "" {
		out.Specific.Event = event
	} else if out.Message == "" {
		return nil, nil
	}
	return json.Marshal(out)
}

// Answering is embedded by a host that renders with [Answer].
type Answering struct{}

// Delivered implements [Host].
func (Answering) Delivered(event string, data []byte) string {
	var out Output
	if json.Unmarshal(data, &out) != nil || out.Specific.Event != event {
		return ""
	}
	return out.Specific.Context
}

// RehearsalSession is the session of every [Cue].
const RehearsalSession = "rehearsal"

// CueIn makes cues whose [Payload] has one field more. A source or a trigger is also what matchers see.
func CueIn(dir string) func(event, field string, value any) Cue {
	return func(event, field string, value any) Cue {
		cue := Cue{Event: event, Payload: map[string]any{"hook_event_name": event, "session_id": RehearsalSession, "cwd": dir, field: value}}
		if field == "source" || field == "trigger" {
			cue.Subject = fmt.Sprint(value)
		}
		return cue
	}
}

// HasMember reports whether a payload has a member of this name at its top level.
// Every hook of a host with guests asks, so most payloads are not decoded.
func HasMember(payload []byte, name string) bool {
	var members map[string]json.RawMessage
	return bytes.Contains(payload, []byte(`"`+name+`"`)) && json.Unmarshal(payload, &members) == nil && members[name] != nil
}
