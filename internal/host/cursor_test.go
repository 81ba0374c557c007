package host_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const cursorSession = "c0ffee00-1111-4222-8333-444444444444"

// cursorAfter runs `init --host` with each set of arguments.
func cursorAfter(t *testing.T, installs ...string) standIn {
	t.Parallel()
	p := testkit.New(t)
	for _, install := range installs {
		p.OK(strings.Fields("init --host " + install)...)
	}
	return standIn{Project: p, host: "cursor", files: []string{
		".cursor/hooks.json", filepath.Join(p.Home, ".cursor/hooks.json"), localSettings, filepath.Join(p.Home, ".claude/settings.json"),
	}}
}

func TestCursorAnswersOnceWhateverIsInstalled(t *testing.T) {
	for _, installs := range []string{
		"cursor", "cursor --user", "claude", "cursor+claude", "cursor --user+claude",
		"cursor --project+cursor --user+claude",
		"cursor+cursor --project", "claude+claude --project",
	} {
		t.Run(installs, func(t *testing.T) {
			c := cursorAfter(t, strings.Split(installs, "+")...)
			both := func(claude, name string, fields testkit.Fields) string {
				return c.fire(name, fields) + c.fireAt(claude, name, fields)
			}
			both("SessionStart", "sessionStart", nil)
			both("UserPromptSubmit", "beforeSubmitPrompt", testkit.Fields{"prompt": standInRule})
			for range 2 { // two compactions send the same payload
				both("PreCompact", "preCompact", nil)
				testkit.Contains(t, onlyMember(t, both("PostToolUse", "postToolUse-Read", nil), "additional_context"), standInRule)
				testkit.Lacks(t, both("PostToolUse", "postToolUse-Read", nil), standInRule)
			}
			recordedTimes(c.Project, "session.prompt", 1)
			recordedTimes(c.Project, "session.compact", 2)
			recordedTimes(c.Project, "session.handoff", 2)
		})
	}
}

func TestCursorAddsToAPromptOnlyWhereThatIsKnownToWork(t *testing.T) {
	c := cursorAfter(t, "cursor")
	c.silent("beforeSubmitPrompt", testkit.Fields{"prompt": standInRule})
	testkit.Contains(t, onlyMember(t, c.fire("preCompact", nil), "user_message"), "holdfast: held")
	c.silent("beforeSubmitPrompt", nil)
	c.silent("beforeSubmitPrompt", testkit.Fields{"cursor_version": "2026.07.23-e383d2b"})
	testkit.Contains(t, onlyMember(t, c.fire("beforeSubmitPrompt", testkit.Fields{"cursor_version": "3.20.17"}), "additional_context"), standInRule)
}

func TestCursorStartsWithTheProjectsEntriesAndRecovers(t *testing.T) {
	c := cursorAfter(t, "cursor")
	testkit.Contains(t, c.Read(".cursor/rules/holdfast.mdc"), "alwaysApply: true", "work_resume")
	c.OK("remember", "db", "The database is Postgres")
	testkit.Contains(t, onlyMember(t, c.fire("sessionStart", nil), "additional_context"), "Postgres")
	c.fire("beforeSubmitPrompt", testkit.Fields{"prompt": standInRule})
	c.fire("sessionEnd", nil)
	c.silent("beforeSubmitPrompt", testkit.Fields{"conversation_id": "next", "prompt": "where were we?"})
	testkit.Contains(t, c.fire("postToolUse-Read", testkit.Fields{"conversation_id": "next"}), standInRule)
}

func TestCursorObservesWorkAndGrantsNothing(t *testing.T) {
	c := cursorAfter(t, "cursor")
	c.fire("beforeSubmitPrompt", testkit.Fields{"prompt": "Add the seats table."})
	for _, name := range []string{"preToolUse-Shell", "postToolUse-Shell", "postToolUse-Write", "subagentStart", "subagentStop", "stop"} {
		c.silent(name, nil)
	}
	testkit.Contains(t, c.OK("resume"), "`go test ./...` failed", "a.txt")
	c.silent("postToolUse-Shell", testkit.Fields{"tool_output": `{"exitCode":0}`})
	c.silent("postToolUseFailure-Shell", testkit.Fields{"failure_type": "permission_denied"})
	testkit.Contains(t, c.OK("resume"), "`go test ./...` passed")
	c.silent("postToolUseFailure-Shell", nil)
	testkit.Contains(t, c.OK("resume"), "`go test ./...` failed")
	c.noteLands("preToolUse-MCP", cursorSession)
	c.With("CURSOR_AGENT=1").Exits(1, "uninstall")
}

func TestClaudeIsNotTakenForAGuestByWhatItsToolsHold(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	input := testkit.Fields{"timestamp": 1, "cursor_version": "3"}
	if answer := p.Hook("PreToolUse", "s", testkit.Fields{"tool_name": "mcp__holdfast__memory_read", "tool_input": input}); answer.Specific.Decision != "allow" {
		t.Fatalf("not Claude Code's answer: %s", answer.Raw)
	}
}
