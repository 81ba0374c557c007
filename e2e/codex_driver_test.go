package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// codexFull is a context size at which the client compacts before its next request: over 90% of 272,000.
const codexFull = 250_000

// codex is one running `codex app-server`, which is what its terminal UI talks to, with a model of its own.
type codex struct {
	*process
	*model
	dir     string
	calls   int
	thread  string
	notices string
	answers testkit.Fields       // to the questions of the model's next menu, by id
	ended   map[string]codexTurn // by thread; each is taken once
}

func codexBinary(t testing.TB) string {
	t.Helper()
	found, _ := filepath.Glob(filepath.Join(pinnedClient(t, "@openai/codex-"+npmPlatform()), "vendor", "*", "bin", "codex"))
	if len(found) != 1 {
		t.Fatalf("want one Codex binary, found %q", found)
	}
	return found[0]
}

// codexTest starts a test. It skips before anything is installed, if it must.
func codexTest(t *testing.T) {
	t.Helper()
	codexBinary(t)
	t.Parallel()
}

// codexProject starts a test in a project after `holdfast init`.
func codexProject(t *testing.T) *testkit.Project {
	t.Helper()
	codexTest(t)
	p := testkit.New(t)
	install(p, "codex")
	return p
}

// launchCodex starts a client that has no thread yet. Each setting is KEY=VALUE.
func launchCodex(p *testkit.Project, settings ...string) *codex {
	p.T.Helper()
	binary, m := codexBinary(p.T), newModel()
	url := serve(p.T, responsesAPI(p.T, m))
	p.Must(os.MkdirAll(filepath.Join(p.Home, ".codex"), 0o700))
	args := []string{"app-server"}
	for _, setting := range append([]string{
		"model=gpt-5.5", "model_provider=mock", "model_providers.mock.name=mock",
		"model_providers.mock.base_url=" + url + "/v1", "model_providers.mock.env_key=MOCK_API_KEY",
		"model_providers.mock.request_max_retries=0", "model_providers.mock.stream_max_retries=0",
		"approval_policy=on-request", "sandbox_mode=danger-full-access",
		"check_for_update_on_startup=false", "analytics.enabled=false", "feedback.enabled=false",
		"features.apps=false", "features.plugins=false", "features.daemon_auto_start=false", "features.shell_snapshot=false",
		"features.enable_request_compression=false", "features.unbounded_connection_retries=false",
	}, settings...) {
		args = append(args, "-c", setting)
	}
	process := startProcess(confine(p, url).With("MOCK_API_KEY=made-up-for-a-loopback-mock"), binary, args...)
	c := &codex{process: process, model: m, dir: p.Dir, ended: map[string]codexTurn{}}
	c.ask("initialize", testkit.Fields{"clientInfo": testkit.Fields{"name": "e2e", "version": "1"}})
	c.send(testkit.Fields{"method": "initialized"})
	return c
}

// startCodex starts a session as a person would who trusts the folder and approves every hook.
func startCodex(p *testkit.Project, settings ...string) *codex {
	p.T.Helper()
	c := launchCodex(p, settings...)
	c.approve("user", "project")
	return c.open("thread/start", "")
}

// approve trusts the folder, and approves the hooks from these sources.
func (c *codex) approve(sources ...string) {
	c.t.Helper()
	c.configure("projects", testkit.Fields{c.dir: testkit.Fields{"trust_level": "trusted"}})
	listed := c.ask("hooks/list", testkit.Fields{"cwds": []string{c.dir}}).Data[0]
	if len(listed.Warnings) > 0 {
		c.t.Fatalf("the client warns of its hooks: %q", listed.Warnings)
	}
	approvals := testkit.Fields{}
	for _, hook := range listed.Hooks {
		for _, source := range sources {
			if hook.Source == source {
				approvals[hook.Key] = testkit.Fields{"trusted_hash": hook.CurrentHash}
			}
		}
	}
	c.configure("hooks.state", approvals)
}

func (c *codex) configure(key string, value testkit.Fields) {
	c.t.Helper()
	edit := testkit.Fields{"keyPath": key, "value": value, "mergeStrategy": "upsert"}
	c.ask("config/batchWrite", testkit.Fields{"edits": []testkit.Fields{edit}, "reloadUserConfig": true})
}

// open goes on in the thread that a method starts, resumes or forks.
func (c *codex) open(method, thread string) *codex {
	c.t.Helper()
	params := testkit.Fields{"cwd": c.dir}
	if thread != "" {
		params["threadId"] = thread
	}
	c.thread = c.ask(method, params).Thread.ID
	return c
}

type codexTurn struct {
	ID, Status string
	Error      json.RawMessage
}

type codexResult struct {
	Thread struct{ ID string }
	Turn   codexTurn
	Data   []struct {
		Warnings []string
		Hooks    []struct{ Key, Source, CurrentHash string }
	}
}

type codexMessage struct {
	ID     *int
	Method string
	Error  json.RawMessage
	Result codexResult
	Params json.RawMessage
}

// next reads one message. A question that has no answer, a hook that fails and output that is refused all end the test.
func (c *codex) next() (m codexMessage) {
	c.t.Helper()
	c.receive(&m)
	switch {
	case m.Method == "item/tool/requestUserInput" && c.answers != nil:
		c.send(testkit.Fields{"id": m.ID, "result": testkit.Fields{"answers": c.answers}})
		c.answers = nil
	case m.Error != nil, m.Method != "" && m.ID != nil:
		c.t.Fatalf("the client failed, or has a question: %s %s%s", m.Method, m.Params, m.Error)
	case m.Method == "turn/completed":
		done := testkit.Decode[struct {
			ThreadID string
			Turn     codexTurn
		}](c.t, string(m.Params))
		c.ended[done.ThreadID] = done.Turn
	case m.Method == "hook/completed":
		run := testkit.Decode[struct {
			Run struct {
				Status  string
				Entries []struct{ Kind, Text string }
			}
		}](c.t, string(m.Params)).Run
		if run.Status != "completed" && run.Status != "blocked" {
			c.t.Fatalf("a hook failed: %s", m.Params)
		}
		for _, entry := range run.Entries {
			if entry.Kind == "warning" {
				c.notices += entry.Text + "\n"
			}
		}
	}
	return m
}

func (c *codex) ask(method string, params testkit.Fields) codexResult {
	c.t.Helper()
	c.calls++
	c.send(testkit.Fields{"id": c.calls, "method": method, "params": params})
	for {
		if m := c.next(); m.Method == "" && m.ID != nil && *m.ID == c.calls {
			return m.Result
		}
	}
}

// say types a prompt or /compact, and waits for the end of the turn, and of a
// subagent's if it has replies. The model gives the replies in order; each must be asked for.
func (c *codex) say(prompt string, replies ...reply) turn {
	c.t.Helper()
	c.play(replies...)
	if prompt == "/compact" {
		c.ask("thread/compact/start", testkit.Fields{"threadId": c.thread})
	} else {
		c.begin(prompt)
	}
	return c.finish("completed", replies...)
}

// begin sends a prompt, and returns the id of its turn without waiting.
func (c *codex) begin(prompt string) string {
	c.t.Helper()
	return c.ask("turn/start", testkit.Fields{"threadId": c.thread, "input": codexInput(prompt)}).Turn.ID
}

func codexInput(text string) []testkit.Fields {
	return []testkit.Fields{{"type": "text", "text": text}}
}

// finish waits for the turn that has these replies to end with this status.
func (c *codex) finish(status string, replies ...reply) turn {
	c.t.Helper()
	threads := 1
	for _, r := range replies {
		if r.subagent {
			threads = 2
		}
	}
	for len(c.ended) < threads {
		c.next()
	}
	ended := c.ended[c.thread]
	requests, unplayed := c.take()
	if ended.Status != status || len(unplayed) > 0 {
		c.t.Fatalf("the turn ended as %s (%s), with replies left %+v", ended.Status, ended.Error, unplayed)
	}
	done := turn{t: c.t, session: c.thread, end: ended.ID, requests: requests, notices: c.notices}
	clear(c.ended)
	c.notices = ""
	return done
}

// crowdOut pastes a log longer than the 80 KB of prompts that the client keeps through a compaction.
func (c *codex) crowdOut() {
	c.t.Helper()
	c.say("```\n" + strings.Repeat("12:00:01 INFO worker 7 polled the queue and found it empty\n", 1600) + "```")
}

// compact runs /compact, and returns what the model reads next.
func (c *codex) compact() request {
	c.t.Helper()
	c.say("/compact")
	return c.say("ok").afterCompaction()
}

func codexShell(command string) reply {
	return call("exec_command", testkit.Fields{"cmd": command, "login": false})
}

func codexPatch(lines ...string) reply {
	return call("apply_patch", "*** Begin Patch\n"+strings.Join(lines, "\n")+"\n*** End Patch\n")
}

// codexNote calls memory_write with [note].
func codexNote() reply {
	return call("mcp__holdfast.memory_write", memoryWrite{Key: "rounding", Value: note, Type: "finding"})
}
