package testkit

import (
	"fmt"
	"strings"
)

// Edit writes a file, and sends the hook that Claude Code sends after its Write tool.
func (p *Project) Edit(session, path, content string) Answer {
	p.T.Helper()
	p.Write(path, content)
	return p.Hook("PostToolUse", session, Fields{"tool_name": "Write", "tool_input": Fields{"file_path": p.Path(path)}})
}

// Ran sends the hook that Claude Code sends after a shell command. It runs nothing.
func (p *Project) Ran(session, command string, exit int) Answer {
	p.T.Helper()
	fields := Fields{"tool_name": "Bash", "tool_input": Fields{"command": command}}
	if exit == 0 {
		return p.Hook("PostToolUse", session, fields)
	}
	fields["error"] = fmt.Sprintf("Exit code %d\nsome output", exit)
	return p.Hook("PostToolUseFailure", session, fields)
}

// OpenWork opens a packet and returns its id.
func (p *Project) OpenWork(args ...string) string {
	p.T.Helper()
	return JSON[struct{ ID string }](p, append([]string{"work", "open"}, args...)...).ID
}

// UsedTool sends the hook that Claude Code sends after a tool's call.
func (p *Project) UsedTool(session, name string, input, response Fields) {
	p.T.Helper()
	p.Hook("PostToolUse", session, Fields{"tool_name": name, "tool_input": input, "tool_response": response})
}

// Todos is a task list, with each text under the field that its host uses.
func Todos(field string, textsAndStatuses ...string) (list []Fields) {
	for i := 0; i < len(textsAndStatuses); i += 2 {
		list = append(list, Fields{field: textsAndStatuses[i], "status": textsAndStatuses[i+1]})
	}
	return list
}

// Marks returns a packet, and gives the marks on that return, one a line.
func (p *Project) Marks(id string, args ...string) string {
	p.T.Helper()
	returned := JSON[struct{ Return struct{ Marks []string } }](p, append([]string{"work", "return", id}, args...)...)
	return strings.Join(returned.Return.Marks, "\n")
}
