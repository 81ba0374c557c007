// Package mcp is the door for a model: the MCP server. What it writes is
// always the agent's, and the steps that need a person are not here.
//
// It speaks the little of the protocol that fixed tools on stdio need. Merely linking
// the official SDK made the shortest hook a seventh slower; the tests use it as the client.
package mcp

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
)

// instructions reach the model in every session, so each word is paid for.
const instructions = "holdfast restores the user's words after compaction. Save your findings with memory_write; after losing context, call work_resume."

// versions are those of the protocol, newest first. The first has no handshake: each request names it.
var versions = []string{"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"}

type server struct {
	version, instructions string
	tools                 []tool
}

// Serve answers one client until it closes its end.
func Serve(version string, in io.Reader, out io.Writer) error {
	return answerLines(in, out, server{version, instructions, slices.Concat(memoryTools(), searchTools(), workTools())}.answer)
}

// ServeNothing is [Serve] for a second server in one client: it connects, and has no tools and no instructions.
func ServeNothing(version string, in io.Reader, out io.Writer) error {
	return answerLines(in, out, server{version: version}.answer)
}

// params has the fields of all the requests that are served.
type params struct {
	Version   string          `json:"protocolVersion"`
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
	Meta      struct {
		Version string          `json:"io.modelcontextprotocol/protocolVersion"`
		Session json.RawMessage `json:"sessionId"` // no standard, so of any type
	} `json:"_meta"`
}

// result has the fields of all their results.
type result struct {
	Version      string          `json:"protocolVersion,omitempty"`
	Versions     []string        `json:"supportedVersions,omitempty"`
	Capabilities json.RawMessage `json:"capabilities,omitempty"`
	Server       identity        `json:"serverInfo,omitzero"`
	Instructions string          `json:"instructions,omitempty"`

	Tools   []listedTool `json:"tools,omitzero"`
	Content []content    `json:"content,omitempty"`
	IsError bool         `json:"isError,omitempty"`

	// Only without the handshake.
	Type       string `json:"resultType,omitempty"`
	CacheTime  *int   `json:"ttlMs,omitempty"`
	CacheScope string `json:"cacheScope,omitempty"`
	Meta       struct {
		Server identity `json:"io.modelcontextprotocol/serverInfo"`
	} `json:"_meta,omitzero"`
}

type identity struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

type content struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

const onlyTools = `{"tools":{}}`

func (s server) answer(request message) *message {
	var p params
	if request.Params != nil && json.Unmarshal(request.Params, &p) != nil {
		return refuse(codeInvalidParams, "the params of %s are not an object with the fields of the protocol", request.Method)
	}
	if p.Meta.Version != "" && !slices.Contains(versions, p.Meta.Version) {
		return unsupported(p.Meta.Version)
	}
	var r result
	self := identity{host.ServerName, s.version}
	switch request.Method {
	case "initialize":
		r = result{Version: versions[max(slices.Index(versions, p.Version), 1)], Capabilities: []byte(onlyTools), Server: self, Instructions: s.instructions}
	case "server/discover":
		r = result{Versions: versions, Capabilities: []byte(onlyTools), Instructions: s.instructions}
	case "ping":
	case "subscriptions/listen": // it stays open, and nothing ever changes
		return &message{
			Method: "notifications/subscriptions/acknowledged",
			Params: []byte(`{"notifications":{},"_meta":{"io.modelcontextprotocol/subscriptionId":` + string(request.ID) + `}}`),
		}
	case "tools/list":
		r.Tools = listed(s.tools)
	case "tools/call":
		i := slices.IndexFunc(s.tools, func(t tool) bool { return t.name == p.Name })
		if i < 0 {
			return refuse(codeInvalidParams, "unknown tool %q%s", p.Name, prose.Suggest(p.Name, prose.Names(s.tools, func(t tool) string { return t.name })))
		}
		said, err := s.tools[i].call(p)
		if err != nil {
			said = err.Error()
		}
		r = result{Content: []content{{"text", said}}, IsError: err != nil}
	default:
		return refuse(codeNoMethod, "there is no method %q; this server has only tools", request.Method)
	}
	if p.Meta.Version == versions[0] {
		r.Type, r.Meta.Server = "complete", self
		if r.Content == nil {
			r.CacheTime, r.CacheScope = new(0), "public"
		}
	}
	return &message{Result: encode(r)}
}

func unsupported(version string) *message {
	refusal := refuse(codeVersion, "unsupported protocol version")
	refusal.Error.Data = encode(struct {
		Supported []string `json:"supported"`
		Requested string   `json:"requested"`
	}{versions, version})
	return refusal
}
