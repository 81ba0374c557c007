package host

import "time"

// Moment is a point in a session at which a host calls a hook.
type Moment string

// The moments.
const (
	Start         Moment = "start"
	Prompt        Moment = "prompt"
	BeforeTool    Moment = "before-tool"
	AfterTool     Moment = "after-tool"
	BeforeCompact Moment = "before-compact"
	AfterCompact  Moment = "after-compact"
	Stop          Moment = "stop"
	End           Moment = "end"
	SubagentStart Moment = "subagent-start"
	SubagentStop  Moment = "subagent-stop"
	// Summarized comes before the start that follows a compaction, so the brief can answer the summary.
	Summarized Moment = "summarized"
	// Opening is a hook that can add to a prompt which another hook has already reported.
	Opening Moment = "opening"
	// Request comes before each request to the model. Its context lasts for that
	// request alone, so it gets the same brief again, byte for byte, until the next boundary.
	Request Moment = "request"
)

// Source says why a session started, or ended.
type Source string

// The sources.
const (
	Startup Source = "startup"
	Resume  Source = "resume"
	Clear   Source = "clear"
	Compact Source = "compact"
	Fork    Source = "fork"
)

// Event is one hook call in any host. Its JSON form is what waits in the
// spool, so fields that only serve the answer are left out of it.
//
// A boundary whose hook cannot reach the model is still a [Start]: the brief is
// then owed, and goes out with the first event that can.
type Event struct {
	Host       string `json:"host"`
	Moment     Moment `json:"moment"`
	Session    string `json:"session"`
	Agent      string `json:"agent,omitempty"` // set inside a subagent
	AgentType  string `json:"agent_type,omitempty"`
	Source     Source `json:"source,omitempty"`
	Launch     string `json:"launch"` // where the host was started; it decides the store
	Cwd        string `json:"cwd"`
	Transcript string `json:"transcript,omitempty"`

	Prompt   string `json:"prompt,omitempty"`
	PromptID string `json:"prompt_id,omitempty"`
	Nested   bool   `json:"nested,omitempty"` // the prompts are not the user's, as when another agent started this host
	// Ephemeral marks a session that the host itself does not keep, such as one of its background tasks.
	Ephemeral bool `json:"ephemeral,omitempty"`

	// A host without a transcript tells here what a [Brancher] and a [Follower] would find in one.
	Parted  time.Time `json:"parted,omitzero"`
	Rewound []string  `json:"rewound,omitempty"`

	// LastWords is the agent's last text of a turn, at a [Stop].
	LastWords   string `json:"last_words,omitempty"`
	Interrupted bool   `json:"interrupted,omitempty"` // the person ended the turn, at a [Stop]

	Tool      Tool     `json:"tool,omitzero"`
	Remarks   []Remark `json:"answers,omitempty"`
	Scheduled []string `json:"scheduled,omitempty"` // prompts that the model wrote and the host will send later
	Summary   string   `json:"summary,omitempty"`
	Automatic bool     `json:"automatic,omitempty"` // the host chose to compact

	// Unsettled marks a compaction that may finish only after the next tool call,
	// so that its brief is given once more with the next prompt.
	Unsettled bool `json:"unsettled,omitempty"`

	// Ahead marks a compaction that is announced only before it happens, so its [Start] is a [BeforeCompact] too.
	Ahead bool `json:"ahead,omitempty"`

	// Owes is set on an event in the spool whose brief did not go out.
	Owes bool `json:"owes,omitempty"`
	// Settled is set on one that has carried an owed brief.
	Settled bool `json:"settled,omitempty"`

	// ToolCall is the host's id of the call, if it gives one.
	ToolCall string `json:"-"`
	// CanAsk is set where a [Reply] with Ask has the person decide on this call, and lets through nothing that the host would refuse.
	CanAsk bool `json:"can_ask,omitempty"`

	// Epoch lets a [Request] show a compaction that no event announces. It is
	// empty before the first, and changes with each one and at no other time.
	Epoch string `json:"-"`
	// Mangles lists characters that this hook's context would not keep. A brief that has one waits for a [Request].
	Mangles string `json:"-"`
	// Size is set where this hook can carry less than the host's [Room].
	Size int `json:"-"`
	// Payload is for Render and Usage, where they need more than these fields.
	Payload []byte `json:"-"`

	Native        string `json:"-"` // the host's own name for the event
	ReachesModel  bool   `json:"-"`
	ReachesPerson bool   `json:"-"`
}

// Occasion says where a person typed a [Remark].
type Occasion string

// The occasions.
const (
	Menu       Occasion = ""         // an answer to the model's question in a dialog
	Refusal    Occasion = "refused"  // a comment on a call or a plan that they turned down
	Approval   Occasion = "approved" // a comment on one that they let through
	Compaction Occasion = "compact"  // the text after /compact
)

// Remark is what a person typed anywhere but at the prompt.
type Remark struct {
	Occasion Occasion `json:"occasion,omitempty"`
	About    string   `json:"question"` // the model's question, or in a few words the call
	Text     string   `json:"text"`
	// ID and Time are set on one from a transcript, which is read late and may be read twice.
	ID   string    `json:"id,omitempty"`
	Time time.Time `json:"time,omitzero"`
	// Prompt is the hooks' id of the turn in which it was typed, if known.
	Prompt string `json:"prompt,omitempty"`
}

// Reply is what holdfast has to say at one event.
type Reply struct {
	Context string // for the model
	Notice  string // for the person
	Denial  string // at [BeforeTool], why the call is stopped; for the model
	Ask     bool   // the person may overrule the denial in a dialog; only for an event with CanAsk
}
