package session_test

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// afterReply has the model reply at a context size, and returns what the next tool hook tells it.
func afterReply(p *testkit.Project, model string, tokens int) string {
	p.T.Helper()
	usage := testkit.Fields{"input_tokens": 10, "cache_read_input_tokens": tokens - 20, "output_tokens": 10}
	p.WriteTranscript("s",
		testkit.Fields{"type": "assistant", "message": testkit.Fields{"model": model, "usage": usage}},
		testkit.Fields{"type": "assistant", "isSidechain": true, "message": testkit.Fields{"usage": testkit.Fields{"input_tokens": 999_000}}},
		testkit.Fields{"type": "user", "text": strings.Repeat("a long tool result ", 10_000)},
	)
	return p.Hook("PostToolUse", "s", testkit.Fields{"tool_name": "Read"}).Specific.Context
}

func TestEachReminderComesOnceBetweenTwoCompactions(t *testing.T) {
	t.Parallel()
	p := testkit.New(t).With("CLAUDE_CODE_AUTO_COMPACT_WINDOW=133k")
	p.Say("s", "We decided to use Postgres. Please add the seats table.")
	at := func(percent int) string { return afterReply(p, "any", percent*1000) }
	testkit.Equal(t, "at 49%", at(49), "")
	testkit.Contains(t, at(50), "50%", "Key findings")
	testkit.Equal(t, "at 69%", at(69), "")
	testkit.Contains(t, at(70), "Everything that matters")
	testkit.Lacks(t, p.OK("notes"), "Hand-off by holdfast")
	testkit.Equal(t, "at 80%", at(80), "")
	testkit.Contains(t, p.OK("notes"), "Hand-off by holdfast", "add the seats table")
	testkit.Contains(t, at(85), "hand-off", "still lacks: action items, findings.")
	testkit.Equal(t, "at 99%", at(99), "")

	p.Hook("PreCompact", "s", testkit.Fields{"trigger": "auto"})
	p.Start("s", "compact")
	testkit.Equal(t, "while the transcript lags", at(99), "")
	jump := at(90)
	testkit.Contains(t, jump, "hand-off")
	testkit.Lacks(t, jump, "Key findings")
	testkit.Equal(t, "after the jump", at(91), "")
}

func TestReminderWaitsForAHookThatCanCarryIt(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "add the seats table")
	p.WriteTranscript("s", testkit.Fields{"type": "assistant", "message": testkit.Fields{
		"model": "claude-sonnet-4-5", "usage": testkit.Fields{"input_tokens": 100_000},
	}})
	testkit.Equal(t, "at the end of a turn", p.Hook("Stop", "s", nil).Raw, "")
	testkit.Equal(t, "at a notification", p.Say("s", "<task-notification>done</task-notification>").Raw, "")
	testkit.Equal(t, "in a subagent", p.Hook("PostToolUse", "s", testkit.Fields{"tool_name": "Read", "agent_id": "a1"}).Raw, "")
	testkit.Contains(t, p.Say("s", "ok").Specific.Context, "59%")
}

func TestWindowComesFromASettingTheModelOrACompaction(t *testing.T) {
	t.Parallel()
	started := func() *testkit.Project {
		p := testkit.New(t)
		p.Say("s", "add the seats table")
		return p
	}
	p := started()
	testkit.Equal(t, "a large model at 150,000", afterReply(p, "claude-opus-5-5", 150_000), "")
	testkit.Contains(t, afterReply(p, "claude-opus-5-5", 500_000), "51%")

	p = started()
	p.Write(p.InStore("config.toml"), "[flush]\nwindow = 133000\nfindings = 20\neverything = 0")
	testkit.Contains(t, afterReply(p, "claude-opus-5-5", 20_000), "20%")
	testkit.Equal(t, "at a threshold that is off", afterReply(p, "claude-opus-5-5", 75_000), "")

	p = started()
	testkit.Contains(t, afterReply(p, "mystery", 100_000), "59%")
	p.Hook("PreCompact", "s", testkit.Fields{"trigger": "auto"})
	p.Start("s", "compact")
	testkit.Contains(t, afterReply(p, "mystery", 60_000), "60%")
}

func TestDoctorNamesAWindowThatNobodyKnows(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("init", "--host", "opencode")
	for _, moment := range []string{"prompt", "stop"} {
		p.Run(testkit.JSONLines(testkit.Fields{
			"moment": moment, "session": "s", "dir": p.Dir, "prompt": "add the seats table",
			"usage": testkit.Fields{"tokens": 100_000, "model": "mystery"},
		}), "hook", "opencode")
	}
	testkit.Contains(t, p.Run("", "doctor").Stdout, `"mystery" is unknown`, "[flush]")
}

func TestAReminderComesBeforeClaudeCodesFirstCompaction(t *testing.T) {
	t.Parallel()
	const large, perModel = "claude-sonnet-5-5", `{"autoCompactWindow": 900000, "modelSettings": {
		"claude-sonnet-5": {"autoCompactWindow": "auto"}, "claude-sonnet-5-5": {"autoCompactWindow": 300000}}}`
	for name, c := range map[string]struct {
		model, env, file, settings string
		limit                      int
	}{
		"the user's setting":    {large, "", "~/.claude/settings.json", `{"autoCompactWindow": 200000}`, 167_000},
		"the project's setting": {large, "", ".claude/settings.json", `{"autoCompactWindow": 200000}`, 167_000},
		"a model's setting":     {large, "", ".claude/settings.local.json", perModel, 267_000},
		"a setting too large":   {"claude-haiku-4-5-20251001", "", ".claude/settings.json", `{"autoCompactWindow": 500000}`, 167_000},
		"no large window":       {large, "CLAUDE_CODE_DISABLE_1M_CONTEXT=1", "", "", 167_000},
		"a percentage":          {large, "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE=20", "", "", 196_000},
		"a percentage of less":  {large, "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE=50", ".claude/settings.json", `{"autoCompactWindow": 200000}`, 90_000},
		"an earlier model":      {"us.anthropic.claude-sonnet-4-6-v1:0", "", "", "", 167_000},
		"a later model":         {"claude-opus-4-8", "", "", "", 967_000},
		"a future model":        {"claude-sonata-7", "", "", "", 967_000},
		"another vendor's":      {"mystery-9", "", "", "", 167_000},
	} {
		t.Run(name, func(t *testing.T) {
			p := testkit.New(t)
			if c.env != "" {
				p = p.With(c.env)
			}
			if c.file != "" {
				p.Write(strings.Replace(c.file, "~", p.Home, 1), c.settings)
			}
			p.Say("s", "add the seats table")
			testkit.Equal(t, "at 49%", afterReply(p, c.model, c.limit*49/100), "")
			testkit.Contains(t, afterReply(p, c.model, c.limit*90/100), "90%", "hand-off")
		})
	}
}

func TestRemindersStartOverInAWindowThatTurnsOutLarger(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "add the seats table")
	testkit.Contains(t, afterReply(p, "mystery", 160_000), "hand-off")
	testkit.Equal(t, "past the small window", afterReply(p, "mystery", 300_000), "")
	testkit.Contains(t, afterReply(p, "mystery", 500_000), "51%", "Key findings")
	testkit.Equal(t, "once more", afterReply(p, "mystery", 510_000), "")
	testkit.Contains(t, afterReply(p, "mystery", 900_000), "93%", "hand-off")
}

func TestAFullContextGetsNoReminderThatWouldFollowTheCompaction(t *testing.T) {
	t.Parallel()
	p := testkit.New(t).With("CLAUDE_CODE_AUTO_COMPACT_WINDOW=0.133M")
	p.Say("s", "add the seats table")
	testkit.Equal(t, "at the limit", afterReply(p, "any", 100_000), "")
	testkit.Equal(t, "past it", afterReply(p, "any", 104_000), "")
	testkit.Contains(t, p.OK("notes"), "Hand-off by holdfast")
}
