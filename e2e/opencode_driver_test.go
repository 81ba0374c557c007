package e2e

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// opencodeFull is a context size at which the client compacts before its next request.
const opencodeFull = 99_000

// opencode is one OpenCode server, as its terminal interface would use it, with a model of its own.
type opencode struct {
	*model
	p       *testkit.Project
	url     string
	session string
}

func opencodeBinary(t testing.TB) string {
	t.Helper()
	return pinnedClient(t, "opencode-"+npmPlatform()+"/bin/opencode")
}

func (c *opencode) classify(r *request, header http.Header) {
	c.mu.Lock()
	defer c.mu.Unlock()
	r.subagent = header.Get("X-Session-Affinity") != c.session
	switch {
	case strings.HasPrefix(r.text, "You are a title generator"):
		r.purpose = forChore
	case len(r.tools) == 0:
		r.purpose = toSummarize
	}
}

// startOpencode starts a client in the project's folder, with a new session.
func startOpencode(p *testkit.Project) *opencode {
	p.T.Helper()
	c := &opencode{model: newModel(), p: p}
	api := serve(p.T, chatCompletionsAPI(p.T, c.model, c.classify))
	p = confine(p, api).With(
		"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "npm_config_offline=true",
		fmt.Sprintf(`OPENCODE_CONFIG_CONTENT={"model": "mock/m", "snapshot": false, "compaction": {"tail_turns": 0}, "provider": {"mock": {
			"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "%s/v1"},
			"models": {"m": {"limit": {"context": 100000, "output": 4000}}}}}}`, api),
	)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	cmd := exec.CommandContext(ctx, opencodeBinary(p.T), "serve", "--hostname", "127.0.0.1", "--port", opencodePort(p))
	cmd.Dir, cmd.Env = p.Dir, p.Env
	stdout, err := cmd.StdoutPipe()
	p.T.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // it was killed
	})
	p.Must(err)
	p.Must(cmd.Start())
	for lines := bufio.NewScanner(stdout); c.url == ""; {
		if !lines.Scan() {
			p.T.Fatal("the client ended before it listened")
		}
		_, c.url, _ = strings.Cut(lines.Text(), "listening on ")
	}
	p.T.Cleanup(func() { c.post("/instance/dispose", nil) }) // so that it runs its last hooks and stops its servers
	c.open("/session")
	return c
}

// opencodePort finds a free port, since 0 would take the one that a developer's own client uses.
func opencodePort(p *testkit.Project) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	p.Must(err)
	_, port, err := net.SplitHostPort(listener.Addr().String())
	p.Must(errors.Join(err, listener.Close()))
	return port
}

func (c *opencode) post(path string, fields testkit.Fields) string {
	c.p.T.Helper()
	data, err := json.Marshal(fields)
	c.p.Must(err)
	response, err := http.Post(c.url+path, "application/json", bytes.NewReader(data))
	c.p.Must(err)
	defer func() { _ = response.Body.Close() }()
	data, err = io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		c.p.T.Fatalf("POST %s: %s, %v\n%s", path, response.Status, err, data)
	}
	return string(data)
}

// open goes on in the session that a call makes.
func (c *opencode) open(path string) {
	c.p.T.Helper()
	made := testkit.Decode[struct{ ID string }](c.p.T, c.post(path, testkit.Fields{}))
	c.mu.Lock()
	defer c.mu.Unlock()
	c.session = made.ID
}

// say types a prompt and waits for the end of the turn. Each reply must be asked for.
func (c *opencode) say(prompt string, replies ...reply) turn {
	c.p.T.Helper()
	c.play(replies...)
	last := c.post("/session/"+c.session+"/message", testkit.Fields{"parts": []testkit.Fields{{"type": "text", "text": prompt}}})
	requests, unplayed := c.take()
	if len(unplayed) > 0 {
		c.p.T.Fatalf("the turn %.80q left the replies %+v, and ended with %s", prompt, unplayed, last)
	}
	return turn{t: c.p.T, session: c.session, requests: requests}
}

// compact does what /compact does, and returns what the model reads next.
func (c *opencode) compact() request {
	c.p.T.Helper()
	c.post("/session/"+c.session+"/summarize", testkit.Fields{"providerID": "mock", "modelID": "m"})
	return c.say("ok").afterCompaction()
}

func opencodeBash(command string) reply {
	return call("bash", testkit.Fields{"command": command, "description": "Run it"})
}
