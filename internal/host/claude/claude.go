// Package claude translates for Claude Code.
package claude

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

// Host is Claude Code.
type Host struct{ host.Answering }

// Name implements [host.Host].
func (Host) Name() string { return "claude" }

// Room implements [host.Host]. Past 10,000 units the model sees only a short
// preview. Six parts carry 200 long rules with room for all the rest.
func (Host) Room() host.Room { return host.Room{Parts: 6, Size: 10_000} }

// Shell implements [host.Host].
func (Host) Shell() (string, bool) {
	session := os.Getenv("CLAUDE_CODE_SESSION_ID")
	return session, session != "" || host.AnySet("CLAUDECODE")
}

type payload struct {
	host.Payload

	Mode       string `json:"permission_mode"`
	Prompt     string `json:"prompt"`
	PromptID   string `json:"prompt_id"`
	Summary    string `json:"compact_summary"`
	Directions string `json:"custom_instructions"`
	LastWords  string `json:"last_assistant_message"`

	ToolResponse json.RawMessage `json:"tool_response"`
	Error        string          `json:"error"`
	Interrupted  bool            `json:"is_interrupt"`

	Crons []struct {
		Prompt string `json:"prompt"`
	} `json:"session_crons"`
}

// Parse implements [host.Host].
func (h Host) Parse(data []byte) (host.Event, error) {
	p, err := host.Decode[payload]("Claude Code", data)
	e := p.Common(h.Name())
	e.Launch = cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), p.Cwd) // the model's cd moves cwd, perhaps into another repository
	e.Source, e.Tool = host.Source(cmp.Or(p.Source, p.Reason)), tool(p)
	e.Prompt, e.PromptID, e.Summary = p.Prompt, p.PromptID, p.Summary
	e.CanAsk = e.Moment == host.BeforeTool && asksIn(p.Mode)
	if e.Moment == host.SubagentStop && p.AgentType == "" { // one of the client's own helpers
		e.Moment = ""
		if strings.Contains(p.LastWords, "<summary>") {
			e.Moment, e.Agent, e.Summary = host.Summarized, "", p.LastWords
		}
	}
	switch e.Moment {
	case host.Start, host.Prompt, host.BeforeTool, host.AfterTool, host.SubagentStart:
		e.ReachesModel, e.ReachesPerson = true, true
	case host.Stop: // context here would force another turn
		e.ReachesPerson, e.LastWords = true, p.LastWords
	default: // output around a compaction goes to the summarizer, or stays in the context
	}
	for _, cron := range p.Crons {
		e.Scheduled = append(e.Scheduled, cron.Prompt)
	}
	if p.Event == "PostToolUse" {
		e.Remarks, e.Scheduled = answers(p.ToolName, p.ToolResponse), scheduled(p)
	}
	if e.Moment == host.BeforeCompact && p.Trigger == "manual" {
		e.Remarks = host.Directions(p.Directions)
	}
	return e, err
}

// asksIn knows the modes in which a hook's question goes to the person. The others refuse some calls
// themselves, which a yes must not undo, or in some versions answer the question unseen.
func asksIn(mode string) bool {
	return slices.Contains([]string{"", "default", "acceptEdits"}, mode)
}

// Render implements [host.Host].
func (Host) Render(e host.Event, reply host.Reply) ([]byte, error) {
	if e.Moment == host.BeforeTool && e.Tool.Own {
		return host.Answer(e.Native, reply, host.WithSession(e.Tool.Input, e.Session, ""))
	}
	return host.Answer(e.Native, reply, nil)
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
