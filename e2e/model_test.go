package e2e

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

const lossySummary = "The user and the assistant worked on the project. Work continues."

// reply is one scripted answer of the model: a text or a tool call.
type reply struct {
	text     string
	tool     string
	input    any
	tokens   int  // the size of the context, as the API reports it
	subagent bool // it answers a subagent, not the main conversation
}

func answer(text string) reply { return reply{text: text, tokens: 1000} }

func call(tool string, input any) reply { return reply{tool: tool, input: input, tokens: 1000} }

func (r reply) withTokens(n int) reply {
	r.tokens = n
	return r
}

func (r reply) inSubagent() reply {
	r.subagent = true
	return r
}

// purpose is why a client called the model.
type purpose int

const (
	toConverse purpose = iota
	toSummarize
	forChore // a title and the like
)

// request is one call to the model.
type request struct {
	purpose   purpose
	subagent  bool
	compacted bool     // it is the first of its conversation after a summary
	text      string   // all that the model reads, less the tools' definitions
	tools     []string // those that it can call at once

	definitions []string // each tool's name, description and schema; only the Messages API fills it in
}

// model plays a script, and keeps what it was asked.
type model struct {
	mu         sync.Mutex
	script     []reply
	summary    string
	requests   []request
	summarized map[bool]bool // by request.subagent
}

func newModel() *model { return &model{summary: lossySummary, summarized: map[bool]bool{}} }

// summarizeAs sets the summary of every later compaction.
func (m *model) summarizeAs(summary string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.summary = summary
}

// play queues replies. When none is left the model says "OK."
func (m *model) play(replies ...reply) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script = append(m.script, replies...)
}

func (m *model) respond(r request) reply {
	m.mu.Lock()
	defer m.mu.Unlock()
	next := answer("OK.")
	switch r.purpose {
	case toSummarize:
		m.summarized[r.subagent], next = true, answer(m.summary)
	case toConverse:
		r.compacted, m.summarized[r.subagent] = m.summarized[r.subagent], false
		if i := slices.IndexFunc(m.script, func(s reply) bool { return s.subagent == r.subagent }); i >= 0 {
			next = m.script[i]
			m.script = slices.Delete(m.script, i, i+1)
		}
	case forChore:
	}
	m.requests = append(m.requests, r)
	return next
}

// take returns the requests since the last call, and the replies that nobody asked for.
func (m *model) take() (requests []request, unplayed []reply) {
	m.mu.Lock()
	defer m.mu.Unlock()
	requests, unplayed, m.requests, m.script = m.requests, m.script, nil, nil
	return requests, unplayed
}

// serve runs an API on loopback until the test ends, and returns its address.
// That is also the client's proxy, which refuses everything.
func serve(t testing.TB, api http.Handler) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect || r.URL.IsAbs() {
			t.Logf("refused the client's call to %s", r.Host)
			http.Error(w, "only loopback is open to this client", http.StatusForbidden)
			return
		}
		api.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}
