package gemini

import (
	"encoding/json"

	"github.com/holdfast/holdfast/internal/host"
)

type output struct {
	Specific specific `json:"hookSpecificOutput,omitzero"`
	Message  string   `json:"systemMessage,omitempty"`
	Decision string   `json:"decision,omitempty"`
	Reason   string   `json:"reason,omitempty"`
}

type specific struct {
	Event   string          `json:"hookEventName"`
	Context string          `json:"additionalContext,omitempty"`
	Input   json.RawMessage `json:"tool_input,omitempty"`
	Request request         `json:"llm_request,omitzero"`
}

// Render implements [host.Host].
func (Host) Render(e host.Event, reply host.Reply) (_ []byte, err error) {
	out := output{Specific: specific{Event: e.Native}, Message: reply.Notice}
	switch {
	case reply.Denial != "":
		out.Specific, out.Decision, out.Reason = specific{}, "deny", reply.Denial
	case e.Moment == host.BeforeTool && e.Tool.Own:
		out.Specific.Input = host.WithSession(e.Tool.Input, e.Session, "")
	case reply.Context == "" || !e.ReachesModel:
		out.Specific = specific{}
		if out.Message == "" {
			return nil, nil
		}
	case e.Moment == host.Request:
		out.Specific.Request, err = extended(e.Payload, reply.Context)
	default:
		out.Specific.Context = reply.Context
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(out)
}

// extended is the request's first message with text after it. The client
// replaces messages by position, and keeps those that we leave out.
func extended(data []byte, text string) (request, error) {
	p, err := decode(data)
	if err != nil || len(p.Request.Messages) == 0 {
		return request{}, err
	}
	first := p.Request.Messages[0]
	first.Content += "\n\n" + text
	return request{Messages: []message{first}}, nil
}

// Delivered implements [host.Host].
func (Host) Delivered(event string, data []byte) string {
	var out output
	if json.Unmarshal(data, &out) != nil || out.Specific.Event != event {
		return ""
	}
	if messages := out.Specific.Request.Messages; len(messages) > 0 {
		return messages[0].Content
	}
	return out.Specific.Context
}
