package testkit

// Before sends the hook that Claude Code sends before a tool call.
func (p *Project) Before(session, tool string, input Fields) Answer {
	p.T.Helper()
	return p.Hook("PreToolUse", session, Fields{"tool_name": tool, "tool_input": input})
}

// BeforeShell is [Project.Before] for a shell command. It runs nothing.
func (p *Project) BeforeShell(session, command string) Answer {
	p.T.Helper()
	return p.Before(session, "Bash", Fields{"command": command})
}

// Denied reports whether the answer stops the tool call.
func (a Answer) Denied() bool { return a.Specific.Decision == "deny" }
