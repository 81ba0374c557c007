package copilot

import (
	"cmp"
	"encoding/json"
	"path/filepath"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/claude"
)

// VSCode is the agent in Visual Studio Code. It has no set-up of its own: it runs
// the hooks of Copilot CLI and of Claude Code, with payloads and answers like the latter's.
type VSCode struct {
	Host
}

type editorPayload struct {
	host.Payload

	CamelEvent   string `json:"hookEventName"`
	CamelSession string `json:"sessionId"`
	Prompt       string `json:"prompt"`
}

// Name implements [host.Host].
func (VSCode) Name() string { return "vscode" }

// Sent implements [host.Guest]. Copilot CLI's payloads have a time too, but no id for a
// tool call, and its transcript has a name of its own.
func (VSCode) Sent(to string, payload []byte) bool {
	if to != "claude" && to != "copilot" || !host.HasMember(payload, "timestamp") {
		return false
	}
	p := host.Lenient[editorPayload](payload)
	return p.CamelEvent != "" || p.Event != "" && (p.ToolCall != "" || p.Transcript != "" && filepath.Base(p.Transcript) != transcriptName)
}

// Superseded implements [host.Doubling]. From Copilot CLI's file it does not take the two events below.
func (v VSCode) Superseded(e host.Event, from host.Installation) bool {
	if from.Host == v.Host.Name() || e.Native != "PreCompact" && e.Native != "SubagentStart" {
		if v.Host.Superseded(e, from) {
			return true
		}
	}
	e.Payload = nil // it ignores matchers
	return from.Host != v.Host.Name() && claude.Host{}.Superseded(e, from)
}

// Parse implements [host.Host].
func (v VSCode) Parse(data []byte) (host.Event, error) {
	p, err := host.Decode[editorPayload]("VS Code", data)
	p.Event, p.Session = cmp.Or(p.Event, p.CamelEvent), cmp.Or(p.Session, p.CamelSession)
	e := p.Common(v.Name())
	e.ReachesPerson = true
	switch e.Moment {
	case host.Start:
		e.Source, e.ReachesModel = host.Startup, true
	case host.Prompt:
		if e.Agent != "" {
			e.Moment = ""
		}
		e.Prompt = p.Prompt
	case host.BeforeTool:
		e.Tool = p.tool()
	case host.AfterTool:
		e.Tool, e.ReachesModel = p.tool(), true
	case host.BeforeCompact: // no event follows
		e.Moment, e.Source, e.Ahead = host.Start, host.Compact, true
	case host.SubagentStart:
		e.ReachesModel = true
	default:
	}
	return e, err
}

func (p editorPayload) tool() host.Tool {
	type file struct{ FilePath string }
	t := host.Tool{Own: host.OwnTool(p.ToolName, "mcp_"+host.ServerName+"_"), Input: host.Unquoted(p.ToolInput)}
	input := host.Lenient[struct {
		file

		Command, Input string
		Files          []string
		Replacements   []file

		IncludePattern      string
		IncludeIgnoredFiles bool
	}](t.Input)
	switch p.ToolName {
	case "run_in_terminal", "send_to_terminal", "runTerminalCommand":
		t.Command, t.PowerShell = input.Command, host.NativePowerShell
	case "create_file", "replace_string_in_file", "insert_edit_into_file", "edit_notebook_file", "createFile", "editFiles":
		t.Edits = append(host.FirstPath(input.FilePath), input.Files...)
	case "multi_replace_string_in_file":
		for _, one := range input.Replacements {
			t.Edits = append(t.Edits, host.FirstPath(one.FilePath)...)
		}
	case "apply_patch":
		t.Edits = host.PatchPaths(input.Input)
	case "read_file", "view_image":
		t.Reads = host.FirstPath(input.FilePath)
	case "grep_search":
		t.Searches(host.FirstPath(input.IncludePattern), "", input.IncludeIgnoredFiles)
	}
	return t
}

// Render implements [host.Host].
func (VSCode) Render(e host.Event, reply host.Reply) ([]byte, error) {
	var input json.RawMessage
	if e.Moment == host.BeforeTool && e.Tool.Own {
		input = host.WithSession(e.Tool.Input, e.Session, e.Launch)
	}
	if !e.ReachesModel {
		reply.Context = ""
	}
	return host.Answer(e.Native, reply, input)
}
