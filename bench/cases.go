package main

import (
	"fmt"
	"os/exec"

	"github.com/holdfast/holdfast/internal/trial"
)

// promptSession spreads the rounds, so that no session grows far beyond its first size. The first two serve the other cases.
func promptSession(round int) string { return liveSession(2 + round%(liveSessions-2)) }

func (s *store) cases() []*subject {
	cases := []*subject{{
		name: "hook after compaction", want: "Never use ORMs",
		command: func(int) *exec.Cmd { return s.hook("SessionStart", liveSession(0), trial.Fields{"source": "compact"}) },
	}, {
		name: "prompt hook, holding a rule", want: "held",
		command: func(round int) *exec.Cmd {
			prompt := fmt.Sprintf("Never edit generated/file%d.go by hand. Then look into why the invoice export is slow.", round)
			return s.hook("UserPromptSubmit", promptSession(round), trial.Fields{"prompt": prompt})
		},
	}, {
		name: "prompt hook, holding a rule and bringing a fact", want: "- kept fact",
		command: func(round int) *exec.Cmd {
			prompt := fmt.Sprintf("Never edit schema/file%d.go by hand. Then look into why service%d is slow.", round, round%200)
			return s.hook("UserPromptSubmit", promptSession(round), trial.Fields{"prompt": prompt})
		},
	}, {
		name: "hook before a tool call",
		command: func(round int) *exec.Cmd {
			input := trial.Fields{"command": fmt.Sprintf("cd billing && go test -run TestInvoice%d ./... 2>&1 | tail -20", round)}
			return s.hook("PreToolUse", liveSession(0), trial.Fields{"tool_name": "Bash", "tool_input": input})
		},
	}, {
		name: "hook after a tool call",
		command: func(round int) *exec.Cmd {
			input := trial.Fields{"command": fmt.Sprintf("grep -rn invoice%d . | head", round)}
			return s.hook("PostToolUse", liveSession(1), trial.Fields{"tool_name": "Bash", "tool_input": input})
		},
	}, {
		name: "durable write", want: "note",
		command: func(round int) *exec.Cmd {
			return s.command("", "remember", "note", fmt.Sprint("finding ", round), "--session", liveSession(1))
		},
	}, {
		name: "search of imported turns", want: "turn",
		command: func(int) *exec.Cmd {
			cmd := s.command("", "search", s.sentence(6)+" bace")
			cmd.Dir = s.imported
			return cmd
		},
	}}
	for _, c := range cases {
		c.events = s.events
	}
	return cases
}
