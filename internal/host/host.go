// Package host is the common language of the coding clients. Each client has
// a package below this one that translates to and from it, and does nothing else.
//
// Start at [Host], which every client implements, and [Event]. The other interfaces are optional.
// dialect.go has what the clients that follow Claude Code's hooks have in common.
package host

import (
	"context"
	"os"
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
)

// Host translates one client's hooks.
type Host interface {
	// Name is the word after `holdfast hook`.
	Name() string

	// Parse reads a payload. An event that holdfast has no use for has no Moment.
	Parse(payload []byte) (Event, error)

	// Render gives the hook's whole output, which may be empty.
	Render(Event, Reply) ([]byte, error)

	// Room says how much text one boundary can carry.
	Room() Room

	// Shell reports whether this process runs in the shell of this host's
	// model, and for which session if the host says so.
	Shell() (session string, inside bool)

	// Setup declares what holdfast needs in one scope. The setup package writes, upgrades, removes and checks it.
	Setup(Scope) Setup

	// Rehearsal is a session in dir in which the user says prompt and the context is then compacted.
	Rehearsal(dir, prompt string) []Cue

	// Delivered returns the text that the model would get from a hook's output at an event.
	Delivered(event string, output []byte) string
}

// Brancher is a host whose transcript shows forks.
type Brancher interface {
	// Parent returns the session that this one was forked from, or "", and when the first turn that the fork lacks began, if there is one.
	Parent(ctx context.Context, e Event) (session string, parted time.Time)
}

// Follower is a host whose transcript shows things that a person did and no hook reports.
type Follower interface {
	// Follow reads on from offset; the part before it was read earlier.
	Follow(ctx context.Context, transcript string, offset int64) Unreported
}

// Unreported is what a stretch of a transcript adds to the hooks' account.
type Unreported struct {
	Remarks     []Remark
	Rewound     []string // the ids of the prompts that were undone
	Unsent      []Queued // taken back before the model saw them
	Dequeued    []Queued // each started a turn of its own
	Interrupted []string // the ids of the prompts whose turn the person ended
	Edits       []Edited // a hook may have reported them too
	Next        int64    // the offset to pass next time
}

// Edited is a file that a tool changed.
type Edited struct {
	Path string
	Time time.Time
}

// Queued is a message that was typed while the model worked. Its hook had the id of the running turn, so only its text tells it.
type Queued struct {
	Text   string
	Time   time.Time // when it left the queue
	Prompt string    // the id of the turn that it started
}

// Meter is a host that shows how full its context is.
type Meter interface {
	// Usage has no Tokens where the host does not say.
	Usage(ctx context.Context, e Event) Usage
}

// Summarizing is a host whose summary is in no payload, but can be found once the brief is due.
type Summarizing interface {
	// LastSummary is empty while a compaction is still running.
	LastSummary(ctx context.Context, e Event) string
}

// Usage is the context in use, and what the host knows of where it compacts.
// Each limit is in tokens, and zero if unknown.
type Usage struct {
	Tokens int
	Mark   int64 // tells this reading from an equal one
	Model  string

	Compacted bool // a compaction is newer than any reply

	HostLimit    int // by the host's own variables or report
	EarlierLimit int // at an earlier automatic compaction
	ModelLimit   int // by the model's name
	AssumedLimit int // for a model whose name says nothing
	Reserve      int // how far below a window's size the host compacts
}

// Glance is what a host tells the command of its status line. Any field may be missing.
type Glance struct {
	Session, Launch, Cwd string

	Usage   Usage
	Window  int      // the model's, in tokens
	Percent *float64 // of the window, as the host shows it
}

// Guest is a host that also runs the hooks that were installed for another.
type Guest interface {
	// Sent reports whether a payload that came to the hook of the named host is really this one's.
	Sent(to string, payload []byte) bool
}

// Installation says which installed command is calling.
type Installation struct {
	Host   string // the name after `hook`; for a [Guest] it may be another's
	User   bool   // the command has --user
	Plugin bool   // the command has --plugin
	OptIn  bool   // the command has --opt-in
	Part   int
	Home   string
	Root   string // the top of this worktree
	Main   string // the top of the main checkout

	SwitchedOn func(host string) bool // this project, for that host's opt-in hooks
}

// Doubling is a host that runs the hooks of every installation. Two compactions
// send the same payload, so a double is told by who is calling.
type Doubling interface {
	// Superseded reports whether another installation will get this same event, and is the one to answer.
	Superseded(Event, Installation) bool
}

// Room is a host's limit on injected text.
type Room struct {
	Parts int  // hooks installed for one boundary
	Size  int  // of each part
	Bytes bool // Size counts bytes, not UTF-16 units
}

// Measure gives the size of s as the host counts it.
func (r Room) Measure(s string) int {
	if r.Bytes {
		return len(s)
	}
	return prose.Units(s)
}

// ServerName is the name under which hosts know the MCP server.
const ServerName = "holdfast"

// SessionArgument is the hidden tool argument in which a hook tells the MCP
// server which session is calling.
const SessionArgument = "_session"

// ProjectArgument is its like for the project's folder, where a host starts the server elsewhere.
const ProjectArgument = "_project"

// ShellMarker is set in a model's shell where a host lets a hook do that. A
// host that finds it in its own environment was started by an agent.
const ShellMarker = "HOLDFAST_AGENT_SHELL"

// AnySet reports whether one of these environment variables has a value.
func AnySet(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return os.Getenv(name) != "" })
}

// ShellMarking is a host in which a session's first hook can set [ShellMarker].
type ShellMarking interface {
	MarkShell() error
}
