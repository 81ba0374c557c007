package test

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/trial"
)

// afterReply has the model reply at a context size, and returns what the next tool hook tells it.
func afterReply(p *trial.Project, model string, tokens int) string {
	p.T.Helper()
	usage := trial.Fields{"input_tokens": 10, "cache_read_input_tokens": tokens - 20, "output_tokens": 10}
	writeTranscript(p, "s",
		trial.Fields{"type": "assistant", "message": trial.Fields{"model": model, "usage": usage}},
		trial.Fields{"type": "assistant", "isSidechain": true, "message": trial.Fields{"usage": trial.Fields{"input_tokens": 999_000}}},
		trial.Fields{"type": "user", "text": strings.Repeat("a long tool result ", 10_000)},
	)
	return p.Hook("PostToolUse", "s", trial.Fields{"tool_name": "Read"}).Specific.Context
}

func TestEachReminderComesOnceBetweenTwoCompactions(t *testing.T) {
	p := trial.New(t).With("CLAUDE_CODE_AUTO_COMPACT_WINDOW=133000")
	p.Say("s", "We decided to use Postgres. Please add the seats table.")
	at := func(percent int) string { return afterReply(p, "any", percent*1000) }
	equal(t, "at 49%", at(49), "")
	trial.Contains(t, at(50), "50%", "Key findings")
	equal(t, "at 69%", at(69), "")
	trial.Contains(t, at(70), "Everything that matters")
	trial.Lacks(t, p.OK("notes"), "Hand-off by holdfast")
	equal(t, "at 80%", at(80), "")
	trial.Contains(t, p.OK("notes"), "Hand-off by holdfast", "add the seats table")
	trial.Contains(t, at(85), "hand-off", "still lacks: action items, corrections.")
	equal(t, "at 99%", at(99), "")

	p.Hook("PreCompact", "s", trial.Fields{"trigger": "auto"})
	p.Start("s", "compact")
	equal(t, "while the transcript lags", at(99), "")
	jump := at(90)
	trial.Contains(t, jump, "hand-off")
	trial.Lacks(t, jump, "Key findings")
	equal(t, "after the jump", at(91), "")
}

func TestReminderWaitsForAHookThatCanCarryIt(t *testing.T) {
	p := trial.New(t)
	p.Say("s", "add the seats table")
	writeTranscript(p, "s", trial.Fields{"type": "assistant", "message": trial.Fields{
		"model": "claude-sonnet-4-5", "usage": trial.Fields{"input_tokens": 100_000},
	}})
	equal(t, "at the end of a turn", p.Hook("Stop", "s", nil).Raw, "")
	equal(t, "at a notification", p.Say("s", "<task-notification>done</task-notification>").Raw, "")
	equal(t, "in a subagent", p.Hook("PostToolUse", "s", trial.Fields{"tool_name": "Read", "agent_id": "a1"}).Raw, "")
	trial.Contains(t, p.Say("s", "ok").Specific.Context, "59%")
}

func TestWindowComesFromASettingTheModelOrACompaction(t *testing.T) {
	started := func() *trial.Project {
		p := trial.New(t)
		p.Say("s", "add the seats table")
		return p
	}
	p := started()
	equal(t, "a large model at 150,000", afterReply(p, "claude-opus-5-5", 150_000), "")
	trial.Contains(t, afterReply(p, "claude-opus-5-5", 500_000), "51%")

	p = started()
	p.Write(".git/holdfast/config.toml", "[flush]\nwindow = 133000\nfindings = 20\neverything = 0")
	trial.Contains(t, afterReply(p, "claude-opus-5-5", 20_000), "20%")
	equal(t, "at a threshold that is off", afterReply(p, "claude-opus-5-5", 75_000), "")

	p = started()
	equal(t, "an unknown model", afterReply(p, "mystery", 100_000), "")
	p.Hook("Stop", "s", nil)
	p.OK("init")
	trial.Contains(t, p.OK("doctor"), `"mystery" is unknown`, "[flush]")
	p.Hook("PreCompact", "s", trial.Fields{"trigger": "auto"})
	p.Start("s", "compact")
	trial.Contains(t, afterReply(p, "mystery", 60_000), "60%")
}
