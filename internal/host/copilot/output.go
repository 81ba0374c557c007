package copilot

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

type output struct {
	Context  string          `json:"additionalContext,omitempty"`
	Prompt   string          `json:"modifiedTransformedPrompt,omitempty"`
	Decision string          `json:"permissionDecision,omitempty"`
	Reason   string          `json:"permissionDecisionReason,omitempty"`
	Args     json.RawMessage `json:"modifiedArgs,omitempty"`
}

// progress is a line for the person. The client takes these out before it reads the answer.
type progress struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

// Render implements [host.Host].
func (Host) Render(e host.Event, reply host.Reply) ([]byte, error) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for notice := range strings.Lines(reply.Notice) {
		if err := encoder.Encode(progress{"progress", strings.TrimSpace(notice)}); err != nil {
			return nil, err
		}
	}
	out, err := answer(e, reply)
	if err == nil && out != nil {
		err = encoder.Encode(out)
	}
	return bytes.TrimSpace(lines.Bytes()), err
}

func answer(e host.Event, reply host.Reply) (*output, error) {
	switch {
	case reply.Denial != "":
		return &output{Decision: "deny", Reason: reply.Denial}, nil
	case e.Moment == host.BeforeTool && e.Tool.Own:
		return &output{Decision: "allow", Args: host.WithSession(e.Tool.Input, e.Session, e.Launch)}, nil
	case reply.Context == "" || !e.ReachesModel:
		return nil, nil
	case e.Moment == host.Opening:
		p, err := readPayload(e.Payload)
		if err != nil || p.Transformed == nil {
			return nil, err
		}
		return &output{Prompt: reply.Context + "\n\n" + *p.Transformed}, nil
	}
	return &output{Context: reply.Context}, nil
}

// Delivered implements [host.Host].
func (Host) Delivered(_ string, data []byte) string {
	data = bytes.TrimSpace(data)
	var out output
	_ = json.Unmarshal(data[bytes.LastIndexByte(data, '\n')+1:], &out) // anything else delivers nothing
	return out.Context + out.Prompt
}
