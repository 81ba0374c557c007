//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/holdfast/holdfast/internal/testkit"
)

// promptSession spreads the rounds, so that no session grows far beyond its first size.
func promptSession(round int) string {
	return liveSession(spareSessions + round%(liveSessions-spareSessions))
}

func rulePrompt(round int) string {
	return fmt.Sprintf("Never edit schema/file%d.go by hand. Then look into why service%d is slow.", round, round%200)
}

func shellCall(command string, round int) testkit.Fields {
	return testkit.Fields{"tool_name": "Bash", "tool_input": testkit.Fields{"command": fmt.Sprintf(command, round)}, "tool_response": testkit.Fields{"stdout": "ok"}}
}

func callBefore(round int) testkit.Fields {
	return shellCall("cd billing && go test -run TestInvoice%d ./... 2>&1 | tail -20", round)
}

func callAfter(round int) testkit.Fields { return shellCall("grep -rn invoice%d . | head", round) }

// hookCases uses a session of its own for the compaction, and numbers its prompts from first.
func (s *testStore) hookCases(setting, transcript, compacting string, first int) []*subject {
	hook := func(event, session string, fields testkit.Fields) *exec.Cmd {
		fields["transcript_path"] = transcript
		return s.hook(event, session, fields)
	}
	cases := []*subject{{
		name: "hook before a tool call", target: 3.2,
		command: func(round int) *exec.Cmd { return hook("PreToolUse", liveSession(0), callBefore(round)) },
	}, {
		name: "hook after a tool call", target: 5,
		command: func(round int) *exec.Cmd { return hook("PostToolUse", liveSession(0), callAfter(round)) },
	}, {
		name: "hook after compaction", target: 6, want: "Never use ORMs",
		command: func(int) *exec.Cmd { return hook("SessionStart", compacting, testkit.Fields{"source": "compact"}) },
	}, {
		name: "prompt hook", target: 6, want: "- kept fact",
		command: func(round int) *exec.Cmd {
			return hook("UserPromptSubmit", promptSession(round), testkit.Fields{"prompt": rulePrompt(first + round)})
		},
	}}
	for _, c := range cases {
		c.setting, c.hook = setting, true
	}
	return cases
}

func (s *testStore) cases() []*subject {
	setting := fmt.Sprint(s.events, " events")
	query := func() string { return s.sentence(6) + " bace" }
	inImported := func(cmd *exec.Cmd) *exec.Cmd {
		cmd.Dir = s.imported
		return cmd
	}
	return append(s.hookCases(setting, s.transcript, liveSession(1), 0), s.manyGuardsCase(setting), &subject{
		name: "durable write", target: 6, setting: setting, want: "note",
		command: func(round int) *exec.Cmd {
			return s.command("", "remember", "note", fmt.Sprint("finding ", round), "--session", liveSession(3))
		},
	}, &subject{
		name: "search", target: 10, setting: setting, want: "turn",
		command: func(int) *exec.Cmd { return inImported(s.command("", "search", query())) },
	}, &subject{
		name: "MCP start to first read", setting: setting, want: "Never use ORMs",
		command: func(int) *exec.Cmd { return s.command("", "mcp") },
		call: func(int) string {
			return `{"name":"memory_read","arguments":{},"_meta":{"sessionId":"` + liveSession(0) + `"}}`
		},
	}, &subject{
		name: "MCP start to first search", setting: setting, want: "- turn",
		command: func(int) *exec.Cmd { return inImported(s.command("", "mcp")) },
		call:    func(int) string { return `{"name":"memory_search","arguments":{"query":"` + query() + `"}}` },
	})
}

func (s *testStore) casesWithLongTranscript() ([]*subject, error) {
	transcript := filepath.Join(s.Home, "long.jsonl")
	// The prompts name other facts than those of the same round with a short transcript.
	return s.hookCases(fmt.Sprint(s.events, " events, 1 GB transcript"), transcript, liveSession(2), 100_001), s.writeTranscript(transcript, 1e9)
}
