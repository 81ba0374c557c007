package codex

import (
	"encoding/json"

	"github.com/holdfast/holdfast/internal/host"
)

// output must have no key that Codex does not expect at the event: one would void all the rest.
type output struct {
	Specific specific `json:"hookSpecificOutput,omitzero"`
	Message  string   `json:"systemMessage,omitempty"`
}

type specific struct {
	Event    string `json:"hookEventName"`
	Context  string `json:"additionalContext,omitempty"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
}

// Render implements [host.Host]. Calls of our tools need nothing added, since Codex names the session in each.
func (Host) Render(e host.Event, reply host.Reply) ([]byte, error) {
	out := output{Message: reply.Notice}
	if reply.Context != "" && takesContext(e.Native) {
		out.Specific = specific{Event: e.Native, Context: reply.Context}
	}
	if reply.Denial != "" {
		out.Specific.Event, out.Specific.Decision, out.Specific.Reason = e.Native, "deny", reply.Denial
	}
	if out == (output{}) {
		return nil, nil
	}
	return json.Marshal(out)
}

// Delivered implements [host.Installer].
func (Host) Delivered(event string, data []byte) string {
	var out output
	if json.Unmarshal(data, &out) != nil || out.Specific.Event != event {
		return ""
	}
	return out.Specific.Context
}
