package host_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const copilotSession = "053b8162-f498-4ac8-9721-87fca9e241fb"

// copilotAfter runs `init --host` with each set of arguments.
func copilotAfter(t *testing.T, installs ...string) standIn {
	t.Parallel()
	p := testkit.New(t)
	for _, install := range installs {
		p.OK(strings.Fields("init --host " + install)...)
	}
	return standIn{Project: p, host: "copilot", files: []string{
		".github/hooks/holdfast.json", filepath.Join(p.Home, ".copilot/hooks/holdfast.json"), ".claude/settings.local.json",
	}}
}

// copilotAnswer leaves out the lines for the person, as the client does.
func copilotAnswer(output string) (answer string) {
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, `{"type":"progress","message":"holdfast: `) {
			answer += line
		}
	}
	return answer
}

func TestCopilotAnswersOnceWhateverIsInstalled(t *testing.T) {
	for _, installs := range []string{
		"copilot", "copilot --user", "claude --project", "copilot+claude --project", "copilot+copilot --project",
		"copilot --project+copilot --user+claude --project",
	} {
		t.Run(installs, func(t *testing.T) {
			c := copilotAfter(t, strings.Split(installs, "+")...)
			both := func(own, claude string, fields testkit.Fields) string {
				return c.fire(own, fields) + c.fire(claude, fields)
			}
			both("sessionStart", "SessionStart", nil)
			testkit.Contains(t, both("userPromptSubmitted", "UserPromptSubmit", testkit.Fields{"prompt": standInRule}), "holdfast: held")
			for range 2 { // two compactions send the same payload
				both("preCompact", "PreCompact", nil)
				testkit.Contains(t, onlyMember(t, copilotAnswer(both("postToolUse-task", "PostToolUse-Agent", nil)), "additionalContext"), standInRule)
				testkit.Lacks(t, both("postToolUse-task", "PostToolUse-Agent", nil), standInRule)
			}
			testkit.Contains(t, onlyMember(t, copilotAnswer(both("subagentStart", "SubagentStart", nil)), "additionalContext"), standInRule)
			testkit.Contains(t, c.fire("subagentStart", testkit.Fields{"sessionId": "x", "parentAgentId": "a subagent"})+
				c.fire("SubagentStart", testkit.Fields{"sessionId": "x", "parent_agent_id": "a subagent"}), standInRule)
			both("userPromptSubmitted", "UserPromptSubmit", testkit.Fields{"prompt": "<system_notification>\nAgent \"n\" is now idle.\n</system_notification>"})
			both("userPromptSubmitted-in-subagent", "UserPromptSubmit-in-subagent", nil)
			both("postToolUse-bash", "PostToolUse-Bash", nil)
			both("postToolUse-create", "PostToolUse-Write", nil)
			testkit.Contains(t, c.OK("resume"), "`go test ./...` failed", "a.txt")
			recordedTimes(c.Project, "session.prompt", 1)
			recordedTimes(c.Project, "session.compact", 2)
		})
	}
}

func TestCopilotGetsAtThePromptWhatAToolsResultHadNoRoomFor(t *testing.T) {
	c := copilotAfter(t, "copilot")
	var rules []string
	for i := range 200 {
		rules = append(rules, fmt.Sprintf("Never change the table ledger_%03d without first asking the people who own the service accounting_%03d", i, i))
		if i%5 == 4 {
			c.fire("userPromptSubmitted", testkit.Fields{"prompt": strings.Join(rules[i-4:], ". ") + "."})
		}
	}
	c.silent("preCompact", nil)
	if first := onlyMember(t, copilotAnswer(c.fire("postToolUse-task", nil)), "additionalContext"); len(first) > 10_000 {
		t.Fatalf("the client would cut %d bytes", len(first))
	}
	c.silent("userPromptSubmitted", nil)
	prompt := onlyMember(t, copilotAnswer(c.fire("userPromptTransformed", nil)), "modifiedTransformedPrompt")
	testkit.Contains(t, prompt, append(rules, "</current_datetime>\n\nhello")...)
	c.silent("userPromptTransformed", nil)
}

func TestCopilotResumesAtThePrompt(t *testing.T) {
	c := copilotAfter(t, "copilot")
	c.OK("remember", "db", "The database is Postgres")
	testkit.Contains(t, onlyMember(t, c.fire("sessionStart", nil), "additionalContext"), "Postgres")
	c.fire("userPromptSubmitted", testkit.Fields{"prompt": standInRule})
	c.silent("userPromptTransformed", nil)
	for _, name := range []string{"agentStop", "sessionEnd", "sessionStart-resume"} {
		c.silent(name, nil)
	}
	testkit.Contains(t, onlyMember(t, copilotAnswer(c.fire("userPromptTransformed", nil)), "modifiedTransformedPrompt"), "Postgres", standInRule)
}

func TestCopilotAllowsOnlyOurTools(t *testing.T) {
	c := copilotAfter(t, "copilot")
	const own = "preToolUse-holdfast-memory_write"
	for _, args := range []any{testkit.Fields{"key": "k"}, `{"key":"k"}`} {
		testkit.Contains(t, c.fire(own, testkit.Fields{"toolArgs": args}), `"permissionDecision":"allow"`, `"_session":"`+copilotSession, `"key":"k"`)
	}
	c.silent(own, testkit.Fields{"toolName": "holdfast-other-memory_write"})
	c.silent("preToolUse-bash", nil)
	c.silent("preToolUse-edit", nil)
}

func TestCopilotDeniesNothingWithoutTheBinary(t *testing.T) {
	c := copilotAfter(t)
	binary := filepath.Join(c.Base, "my tools", "holdfast")
	c.CopyOfBinary(binary)("init", "--host", "copilot")
	testkit.Contains(t, c.fire("preToolUse-holdfast-memory_write", nil), "allow")
	c.Must(os.Remove(binary))
	c.silent("preToolUse-bash", nil)
}

func TestCopilotObservesPatchesButNoFailedEditOrRunningCommand(t *testing.T) {
	c := copilotAfter(t, "copilot")
	c.fire("userPromptSubmitted", testkit.Fields{"prompt": "Add the seats table."})
	c.fire("postToolUseFailure-edit", nil)
	c.fire("postToolUse-create", testkit.Fields{"toolName": "apply_patch", "toolArgs": "*** Begin Patch\n*** Add File: b.txt\n+b\n*** End Patch\n"})
	c.fire("postToolUse-bash", testkit.Fields{"toolResult": testkit.Fields{"resultType": "success", "textResultForLlm": "<command with shellId: 0 is still running>"}})
	testkit.Contains(t, c.OK("resume"), "b.txt")
	testkit.Lacks(t, c.OK("resume"), "a.txt", "passed", "failed")
}

func TestCopilotStartedByAnAgentHoldsNothing(t *testing.T) {
	c := copilotAfter(t, "copilot")
	c.Project = c.With("COPILOT_AGENT_SESSION_ID=outer")
	c.silent("userPromptSubmitted", testkit.Fields{"prompt": standInRule})
	testkit.Lacks(t, c.Values(copilotSession), standInRule)
}
