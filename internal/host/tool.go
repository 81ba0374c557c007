package host

import (
	"encoding/json"

	"github.com/holdfast/holdfast/internal/shell"
)

// Tool is a tool call.
type Tool struct {
	Own     bool     `json:"own,omitempty"`     // one of holdfast's MCP tools
	Command string   `json:"command,omitempty"` // a shell command
	Exit    *int     `json:"exit,omitempty"`    // how it ended, if the host says
	Edits   []string `json:"edits,omitempty"`   // the files that it changes
	Reads   []string `json:"reads,omitempty"`   // the files that it only reads

	// Output is what a command printed, if it ended by itself. It is never written
	// anywhere: the engine reads Checks from it, and those may wait in the spool.
	Output string        `json:"-"`
	Checks []shell.Check `json:"checks,omitempty"`

	Input json.RawMessage `json:"-"`
	// Unbound marks a call of ours to which this host's hook cannot add the
	// session. The hook then leaves a ticket, which the server finds by the input.
	Unbound bool `json:"-"`
}
