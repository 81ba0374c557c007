package e2e

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// claudeFull is a context size at which the client compacts before its next
// request: the window that startClaude pins, less 33,000 and a little.
const claudeFull = 170_000

// claude is one running Claude Code client, headless, with a model of its own.
type claude struct {
	*process
	*model
	stopped int // calls that the next turn is to have denied
}

func claudeBinary(t testing.TB) string {
	t.Helper()
	return pinnedClient(t, "@anthropic-ai/claude-code-"+npmPlatform()+"/claude")
}

// claudeTest starts a test. It skips before anything is installed, if it must.
func claudeTest(t *testing.T) {
	t.Helper()
	claudeBinary(t)
	t.Parallel()
}

// claudeProject starts a test in a project after `holdfast init`.
func claudeProject(t *testing.T) *testkit.Project {
	t.Helper()
	claudeTest(t)
	p := testkit.New(t)
	install(p, "claude")
	return p
}

const claudeKey = "made-up-for-a-loopback-mock"

// serveClaude runs a model, and gives the project with an environment that leads the client to it.
func serveClaude(p *testkit.Project) (*testkit.Project, *model) {
	p.T.Helper()
	m := newModel()
	url := serve(p.T, messagesAPI(p.T, m))
	return confine(p, url).With(
		"ANTHROPIC_BASE_URL="+url, "ANTHROPIC_API_KEY="+claudeKey,
		"CLAUDE_CODE_TMPDIR="+filepath.Join(p.Base, "tmp"),
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1", "DISABLE_AUTOUPDATER=1",
		"CLAUDE_CODE_MAX_RETRIES=0", "CLAUDE_CODE_AUTO_COMPACT_WINDOW=200000",
		"MCP_CONNECTION_NONBLOCKING=0", // or on a busy machine the first request may come before the server
		"ENABLE_TOOL_SEARCH=true",      // defer MCP tools, as with the vendor's own API
	), m
}

// startClaude starts a client in the project's folder. Only Bash is allowed
// here, so holdfast's tools run by what `init` set up or not at all.
func startClaude(p *testkit.Project, args ...string) *claude {
	p.T.Helper()
	p, m := serveClaude(p)
	args = append([]string{
		"-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose", "--include-hook-events",
		"--model", "sonnet", "--allowedTools=Bash",
	}, args...)
	return &claude{process: startProcess(p, claudeBinary(p.T), args...), model: m}
}

type claudeInput struct {
	Type    string `json:"type"`
	Message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	} `json:"message"`
}

type claudeEvent struct {
	Type, Subtype, UUID string
	Session             string `json:"session_id"`
	Stdout              string // of a hook
	Result              string
	Failed              bool `json:"is_error"`
	Denials             []struct {
		Tool string `json:"tool_name"`
	} `json:"permission_denials"`
}

// say types a prompt or a slash command, and waits for the end of the turn. The
// model gives the replies in order; each must be asked for, and each call allowed.
func (c *claude) say(prompt string, replies ...reply) turn {
	c.t.Helper()
	c.play(replies...)
	input := claudeInput{Type: "user"}
	input.Message.Role, input.Message.Content = "user", prompt
	c.send(input)

	done := turn{t: c.t}
	var e claudeEvent
	for e.Type != "result" {
		e = claudeEvent{}
		c.receive(&e)
		var hook testkit.Answer
		switch {
		case e.Type == "assistant":
			done.end = e.UUID
		case e.Subtype == "hook_response" && json.Unmarshal([]byte(e.Stdout), &hook) == nil && hook.Notice != "":
			done.notices += hook.Notice + "\n"
		}
	}
	requests, unplayed := c.take()
	if e.Failed || len(e.Denials) != c.stopped || len(unplayed) > 0 {
		c.t.Fatalf("the turn %.80q ended in %q (%s), with calls denied %v and replies left %+v", prompt, e.Result, e.Subtype, e.Denials, unplayed)
	}
	done.session, done.requests, c.stopped = e.Session, requests, 0
	return done
}

// denying lets the next turn have so many calls denied, and no fewer.
func (c *claude) denying(calls int) *claude {
	c.stopped = calls
	return c
}

// state types each rule as a prompt.
func (c *claude) state(rules ...string) {
	c.t.Helper()
	for _, rule := range rules {
		c.say(rule)
	}
}

// compact runs /compact, and returns what the model reads next. An exchange
// comes first because the client keeps the last one word for word.
func (c *claude) compact() request {
	c.t.Helper()
	c.say("ok")
	c.say("/compact")
	return c.say("ok").afterCompaction()
}

func claudeBash(command string) reply {
	return call("Bash", struct {
		Command string `json:"command"`
	}{command})
}

// claudeAgent runs a subagent to its end.
func claudeAgent(prompt string) reply {
	return call("Agent", struct {
		Description string `json:"description"`
		Prompt      string `json:"prompt"`
		Background  bool   `json:"run_in_background"`
	}{"Look into it", prompt, false})
}

// claudeNote calls memory_write.
func claudeNote(key, value string) reply {
	return call("mcp__holdfast__memory_write", memoryWrite{Key: key, Value: value, Type: "finding"})
}
