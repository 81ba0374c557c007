package claude

import (
	"encoding/json"
	"errors"
	"os"

	"github.com/holdfast/holdfast/internal/host"
)

type output struct {
	Specific specific `json:"hookSpecificOutput,omitzero"`
	Message  string   `json:"systemMessage,omitempty"`
}

type specific struct {
	Event    string          `json:"hookEventName"`
	Context  string          `json:"additionalContext,omitempty"`
	Decision string          `json:"permissionDecision,omitempty"`
	Reason   string          `json:"permissionDecisionReason,omitempty"`
	Input    json.RawMessage `json:"updatedInput,omitempty"`
}

// Render implements [host.Host].
func (Host) Render(e host.Event, reply host.Reply) (_ []byte, err error) {
	out := output{Specific: specific{Context: reply.Context}, Message: reply.Notice}
	if reply.Denial != "" {
		out.Specific.Decision, out.Specific.Reason = "deny", reply.Denial
	} else if e.Moment == host.BeforeTool && e.Tool.Own {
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
