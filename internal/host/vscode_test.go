package host_test

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// inVSCode runs the hooks of Claude Code and of Copilot CLI as VS Code does: all of them, whatever their matchers.
func inVSCode(p *testkit.Project, event string, fields testkit.Fields) (output string) {
	payload := testkit.Fields{
		"timestamp": "2026-12-25T07:26:20.839Z", "hook_event_name": event, "session_id": "s", "cwd": p.Dir,
		"transcript_path": filepath.Join(p.Home, "GitHub.copilot-chat", "transcripts", "s.jsonl"),
	}
	maps.Copy(payload, fields)
	s := standIn{Project: p, anyTool: true, files: []string{
		localSettings, filepath.Join(p.Home, ".claude/settings.json"), filepath.Join(p.Home, ".copilot/hooks/holdfast.json"),
	}}
	alias := map[string]string{"SessionStart": "sessionStart", "UserPromptSubmit": "userPromptSubmitted", "PostToolUse": "postToolUse"}
	return s.send(event, payload) + s.send(alias[event], payload)
}

func TestVSCodeIsAnsweredOnceAndInItsOwnShape(t *testing.T) {
	for _, installs := range []string{"claude", "claude,copilot", "claude+claude --project"} {
		t.Run(installs, func(t *testing.T) {
			p := copilotAfter(t, strings.Split(installs, "+")...).Project
			context := func(event string, fields testkit.Fields) string {
				answer := testkit.Decode[testkit.Answer](t, inVSCode(p, event, fields))
				testkit.Equal(t, "the answer's event", answer.Specific.Event, event)
				return answer.Specific.Context
			}
			p.OK("remember", "db", "The database is Postgres")
			testkit.Contains(t, context("SessionStart", testkit.Fields{"source": "new"}), "Postgres")
			testkit.Contains(t, onlyMember(t, inVSCode(p, "UserPromptSubmit", testkit.Fields{"prompt": standInRule}), "systemMessage"), "held")
			inVSCode(p, "PreCompact", testkit.Fields{"trigger": "auto"})
			edit := testkit.Fields{"tool_name": "create_file", "tool_input": testkit.Fields{"filePath": p.Path("seats.go")}, "tool_response": "ok"}
			testkit.Contains(t, context("PostToolUse", edit), standInRule)
			recordedTimes(p, "session.prompt", 1)
			testkit.Contains(t, p.OK("resume"), "seats.go")
			testkit.Contains(t, p.OK("status"), "vscode", "1 compaction")
		})
	}
}
