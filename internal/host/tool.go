package host

import "encoding/json"

// Tool is a tool call.
type Tool struct {
	Own     bool     `json:"own,omitempty"`     // one of holdfast's MCP tools
	Command string   `json:"command,omitempty"` // a shell command
	Exit    *int     `json:"exit,omitempty"`    // how it ended, if the host says
	Edits   []string `json:"edits,omitempty"`   // the files that it changes
	Reads   []string `json:"reads,omitempty"`   // the files that it only reads

	// Output is what a command printed, if it ended by itself. It is never written
	// anywhere: the engine reads Checks from it, and those may wait in the spool.
	Output string  `json:"-"`
	Checks []Check `json:"checks,omitempty"`

	Plan   Plan      `json:"plan,omitzero"`
	Tasks  *TaskList `json:"tasks,omitempty"` // the host's task list, if the call writes it whole
	Task   Task      `json:"task,omitzero"`   // or one task that it adds or changes
	Errand Errand    `json:"errand,omitzero"`

	Input json.RawMessage `json:"-"`
	// Unbound marks a call of ours to which this host's hook cannot add the
	// session. The hook then announces the call, which the server finds by the input.
	Unbound bool `json:"-"`
}

// Check is what a command's output said of a test, build or lint run in it.
type Check struct {
	Kind    string `json:"kind"`
	Command string `json:"command"`
	Outcome string `json:"outcome"`
	Mask    string `json:"mask,omitempty"`
	Failing string `json:"failing,omitempty"`
}
