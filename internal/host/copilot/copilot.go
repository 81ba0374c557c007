// Package copilot translates for GitHub Copilot: its CLI, and in vscode.go the agent in VS Code.
package copilot

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

// Host is GitHub Copilot CLI.
type Host struct{}

// toolRoom is what passes with a tool's result. The client cuts the rest off.
const toolRoom = 10_000

// sessionVariable is set for the model's shell and for MCP servers, but not for the client's own hooks.
const sessionVariable = "COPILOT_AGENT_SESSION_ID"

// Name implements [host.Host].
func (Host) Name() string { return "copilot" }

// Room implements [host.Host].
func (Host) Room() host.Room { return host.Room{Parts: 1, Size: 60_000, Bytes: true} }

// Shell implements [host.Host].
func (Host) Shell() (string, bool) {
	session := os.Getenv(sessionVariable)
	return session, session != ""
}

// Sent implements [host.Guest]. Claude Code's own payloads have no time.
func (Host) Sent(to string, payload []byte) bool {
	return to == "claude" && host.HasMember(payload, "timestamp")
}

// Superseded implements [host.Doubling].
func (h Host) Superseded(_ host.Event, from host.Installation) bool {
	return from.Outranked(h.Name(), hooksFile(configDir(from.Home)), hooksFile(projectDir(from.Root)))
}

// Parse implements [host.Host].
func (h Host) Parse(data []byte) (host.Event, error) {
	p, err := readPayload(data)
	outer := os.Getenv(sessionVariable)
	e := host.Event{
		Host: h.Name(), Native: p.event(), Session: p.Session,
		Launch: cmp.Or(os.Getenv("COPILOT_PROJECT_DIR"), p.Cwd), Cwd: p.Cwd,
	}
	if p.Parent != "" || p.AgentName != "" { // a subagent's own events have its id for a session
		e.Session, e.Agent, e.AgentType = cmp.Or(p.Parent, p.Session), cmp.Or(p.Agent, p.AgentName), cmp.Or(p.AgentType, p.AgentName)
		if filepath.Base(p.Transcript) == transcriptName { // the parent may be a subagent too
			e.Session = filepath.Base(filepath.Dir(p.Transcript))
		}
	}
	e.Nested = host.AnySet(host.ShellMarker) || outer != "" && outer != e.Session
	if home, err := os.UserHomeDir(); err == nil {
		e.Transcript = filepath.Join(configDir(home), "session-state", e.Session, transcriptName)
	}
	e.Transcript = cmp.Or(p.Transcript, e.Transcript)
	p.describe(&e)
	return e, err
}

func (p payload) describe(e *host.Event) {
	main := e.Agent == ""
	// The client's notifications come as prompts, and so does a subagent's, with our own text before it.
	typed := main && !strings.HasPrefix(p.Prompt, "<system_notification>")
	switch e.Native {
	case "SessionStart":
		e.Moment, e.Source, e.ReachesModel = host.Start, host.Startup, true
		if p.Source == "resume" { // this hook's context is not saved with the session, and the next resume counts on a whole brief
			e.Source, e.ReachesModel = host.Resume, false
		}
	case "UserPromptSubmit":
		if typed {
			// Only our own installation has the event that follows, which is the documented way to add to a prompt.
			e.Moment, e.Prompt, e.ReachesModel, e.ReachesPerson = host.Prompt, p.Prompt, p.Name != "", true
		}
	case "UserPromptTransformed":
		if typed {
			e.Moment, e.ReachesModel, e.ReachesPerson = host.Opening, true, true
		}
	case "PreToolUse":
		e.Moment, e.Tool, e.ReachesPerson = host.BeforeTool, p.tool(), main
	case "PostToolUse", "PostToolUseFailure":
		e.Moment, e.Tool, e.ReachesModel, e.ReachesPerson, e.Size = host.AfterTool, p.tool(), true, main, toolRoom
		e.Remarks = p.answers()
	case "PreCompact": // no event follows, and an automatic compaction runs in the background
		e.Moment, e.Source, e.Ahead = host.Start, host.Compact, true
		e.Automatic, e.Unsettled = p.Trigger == "auto", p.Trigger == "auto" && main
		if !e.Automatic {
			e.Remarks = host.Directions(p.Directions)
		}
	case "SubagentStart":
		e.Moment, e.ReachesModel = host.SubagentStart, true
	case "SubagentStop":
		e.Moment = host.SubagentStop
	case "Stop":
		if main {
			e.Moment, e.LastWords = host.Stop, host.LastWords(e.Transcript, speaker)
		}
	case "SessionEnd":
		e.Moment = host.End
	}
}
