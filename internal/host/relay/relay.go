// Package relay serves the hosts that have JavaScript plugins in place of command
// hooks. Our plugin relays what it sees to `holdfast hook`, in one format for them all.
package relay

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/holdfast/holdfast/internal/host"
)

// Payload is what a plugin sends. Other releases of the plugin may be
// installed, so a field keeps its meaning.
type Payload struct {
	Moment    host.Moment `json:"moment"`
	Session   string      `json:"session"`
	Agent     string      `json:"agent,omitempty"` // a child of Session
	AgentType string      `json:"agent_type,omitempty"`
	Dir       string      `json:"dir"`
	Source    host.Source `json:"source,omitempty"`
	Parent    string      `json:"parent,omitempty"` // of a fork
	Parted    time.Time   `json:"parted,omitzero"`
	Rewound   []string    `json:"rewound,omitempty"` // the ids of messages that were taken back

	Prompt   string `json:"prompt,omitempty"`
	PromptID string `json:"prompt_id,omitempty"`
	Origin   string `json:"origin,omitempty"`   // the host's word for who wrote the prompt
	Trigger  string `json:"trigger,omitempty"`  // and for what started the turn
	Stranger bool   `json:"stranger,omitempty"` // its sender is not the agent's owner

	LastWords   string `json:"last_words,omitempty"`
	Interrupted bool   `json:"interrupted,omitempty"`

	Tool    string          `json:"tool,omitempty"`
	Args    json.RawMessage `json:"args,omitempty"`
	Outcome json.RawMessage `json:"outcome,omitempty"`
	Refusal string          `json:"refusal,omitempty"` // the comment with which the person turned the call down

	Epoch     string `json:"epoch,omitempty"`
	Summary   string `json:"summary,omitempty"`
	Automatic bool   `json:"automatic,omitempty"`
	Usage     Usage  `json:"usage,omitzero"`
}

// Usage is the context at the model's last reply, and the model's limits, in tokens.
type Usage struct {
	Tokens int    `json:"tokens"`
	At     int64  `json:"at"`
	Model  string `json:"model"`
	Limit  struct {
		Context int `json:"context"`
		Input   int `json:"input"`
		Output  int `json:"output"`
	} `json:"limit"`
}

// Read parses a payload, and fills in what means the same in every host.
func Read(name string, data []byte) (p Payload, e host.Event, err error) {
	p, err = host.Decode[Payload]("holdfast's plugin", data)
	e = host.Event{
		Host: name, Moment: p.Moment, Native: string(p.Moment),
		Session: p.Session, Agent: p.Agent, AgentType: p.AgentType, Source: p.Source,
		Launch: p.Dir, Cwd: p.Dir, Transcript: p.Parent, Parted: p.Parted, Rewound: p.Rewound,
		Prompt: p.Prompt, PromptID: p.PromptID, Nested: p.Stranger || host.AnySet(host.ShellMarker),
		LastWords: p.LastWords, Interrupted: p.Interrupted,
		Epoch: p.Epoch, Summary: p.Summary, Automatic: p.Automatic,
		Tool:          host.Tool{Input: p.Args},
		ReachesPerson: true,
	}
	switch p.Moment {
	case host.Prompt, host.AfterTool, host.Request:
		e.ReachesModel = true
	case host.SubagentStart: // nothing is owed: its rules go with each of its requests
		e.ReachesModel = true
	case host.Start, host.BeforeTool, host.BeforeCompact, host.Stop, host.SubagentStop, host.End:
	default:
		e.Moment = ""
	}
	return p, e, err
}

// Reading gives the usage in an event's payload. limit says where the host compacts.
func Reading(e host.Event, limit func(Usage) int) host.Usage {
	var p struct {
		Usage Usage `json:"usage"`
	}
	_ = json.Unmarshal(e.Payload, &p) // what is missing is unknown
	return host.Usage{Tokens: p.Usage.Tokens, Mark: p.Usage.At, Model: p.Usage.Model, HostLimit: max(limit(p.Usage), 0)}
}

// answer is what a plugin gets back.
type answer struct {
	Context string          `json:"context,omitempty"`
	Notice  string          `json:"notice,omitempty"`
	Denial  string          `json:"denial,omitempty"`
	Args    json.RawMessage `json:"args,omitempty"` // the tool's, from now on
}

// Plugin has the methods that are the same for each of these hosts.
type Plugin struct{}

// Room implements [host.Host]. A plugin's text has no cap.
func (Plugin) Room() host.Room { return host.Room{Parts: 1, Size: 60_000} }

// Parent implements [host.Brancher]. There is no transcript: in its place is the parent that the plugin found.
func (Plugin) Parent(_ context.Context, e host.Event) (string, time.Time) {
	return e.Transcript, e.Parted
}

// Render implements [host.Host]. One server may serve many folders, so our tools are told the project too.
func (Plugin) Render(e host.Event, reply host.Reply) ([]byte, error) {
	out := answer{Context: reply.Context, Notice: reply.Notice, Denial: reply.Denial}
	if e.Moment == host.BeforeTool && e.Tool.Own {
		out.Args = host.WithSession(e.Tool.Input, e.Session, e.Launch)
	}
	if cmp.Or(out.Context, out.Notice, out.Denial, string(out.Args)) == "" {
		return nil, nil
	}
	return json.Marshal(out)
}

// Outcome is how a tool ended.
type Outcome struct {
	Exit   *int // missing for a command that has not ended by itself
	Output string
	Failed bool
}

// Ran fills in a shell command from a payload.
func Ran(p Payload, e *host.Event) {
	args, outcome := host.Lenient[host.Arguments](p.Args), host.Lenient[Outcome](p.Outcome)
	e.Tool.Command, e.Tool.Exit, e.Cwd = args.Command, outcome.Exit, host.Folder(p.Dir, args.Workdir)
	if outcome.Exit != nil {
		e.Tool.Output = outcome.Output
	}
}
