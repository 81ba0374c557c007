// Package mcp is the door for a model: the MCP server. What it writes is
// always the agent's, and the steps that need a person are not here.
package mcp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/holdfast/holdfast/internal/engine"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/ticket"
)

// instructions reach the model in every session, so each word is paid for.
const instructions = "holdfast restores the user's words after compaction. Save your findings with memory_write; after losing context, call work_resume."

// tool is one MCP tool. Schemas are written by hand to keep them short.
type tool struct {
	name, description, schema string
	readOnly                  bool
	run                       func(*project.Project, memory.Caller, json.RawMessage) (string, error)
}

// Serve answers one client until it closes its end.
func Serve(ctx context.Context, version string, in io.Reader, out io.Writer) error {
	server := sdk.NewServer(&sdk.Implementation{Name: host.ServerName, Version: version}, &sdk.ServerOptions{Instructions: instructions})
	var oneAtATime sync.Mutex // SQLite has one writer, and waiting here is cheaper than polling its lock
	for _, t := range slices.Concat(memoryTools(), searchTools(), workTools()) {
		server.AddTool(&sdk.Tool{
			Name: t.name, Description: t.description, InputSchema: json.RawMessage(t.schema),
			Meta:        sdk.Meta{"anthropic/alwaysLoad": true},
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: t.readOnly, DestructiveHint: new(false), OpenWorldHint: new(false)},
		}, func(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			answer, err := t.call(request.Params)
			if err != nil {
				answer = err.Error()
			}
			return &sdk.CallToolResult{IsError: err != nil, Content: []sdk.Content{&sdk.TextContent{Text: answer}}}, nil
		})
	}
	return run(ctx, server, in, out)
}

// ServeNothing is [Serve] for a second server in one client: it connects, and has no tools and no instructions.
func ServeNothing(ctx context.Context, version string, in io.Reader, out io.Writer) error {
	return run(ctx, sdk.NewServer(&sdk.Implementation{Name: host.ServerName, Version: version}, nil), in, out)
}

func run(ctx context.Context, server *sdk.Server, in io.Reader, out io.Writer) error {
	s := newStream(in, out)
	err := server.Run(ctx, &sdk.IOTransport{Reader: s, Writer: s, MaxLineLength: messageLimit})
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	return fmt.Errorf("the MCP server stopped: %w; it takes one JSON-RPC message a line, within the limit of %d MiB", err, messageLimit>>20)
}

// call opens the project for this call alone, so an idle server holds nothing
// and follows a store that has moved.
func (t tool) call(params *sdk.CallToolParamsRaw) (string, error) {
	arguments, hidden, err := splitHidden(params.Arguments)
	if err != nil {
		return "", err
	}
	p, err := engine.Open(cmp.Or(hidden.project, os.Getenv("CLAUDE_PROJECT_DIR"), "."))
	if err != nil {
		return "", err
	}
	defer func() { _ = p.Record.Close() }() // whatever was written is committed
	if !p.Settings.Enabled || project.Disabled() {
		return "", errors.New("the user has turned holdfast off here; nothing is saved or read")
	}
	// From our hook, from the client, or last from the environment, which goes stale when a server outlives its session.
	named, _ := params.Meta["sessionId"].(string)
	session := cmp.Or(hidden.session, named)
	if session == "" {
		inherited, _ := registry.AgentShell()
		session = cmp.Or(ticket.Claim(p.Place, arguments), inherited)
	}
	answer, err := t.run(p, memory.Caller{Author: record.Agent, Session: session, InChat: true}, arguments)
	_ = engine.RefreshFiles(p) // the next hook meets the same failure, and can tell the person
	return answer, err
}

// hiddenArguments are added by our hook, and are in no schema.
type hiddenArguments struct{ session, project string }

func splitHidden(raw json.RawMessage) (arguments json.RawMessage, hidden hiddenArguments, err error) {
	var fields map[string]json.RawMessage
	if len(raw) > 0 && json.Unmarshal(raw, &fields) != nil {
		return nil, hidden, errors.New("the arguments must be a JSON object")
	}
	for name, value := range map[string]*string{host.SessionArgument: &hidden.session, host.ProjectArgument: &hidden.project} {
		_ = json.Unmarshal(fields[name], value) // absent without our hook
		delete(fields, name)
	}
	arguments, err = json.Marshal(fields)
	return arguments, hidden, err
}

// with decodes a tool's arguments. A misspelt one is refused, never dropped in silence.
func with[T any](run func(*project.Project, memory.Caller, T) (string, error)) func(*project.Project, memory.Caller, json.RawMessage) (string, error) {
	return func(p *project.Project, caller memory.Caller, raw json.RawMessage) (string, error) {
		var arguments T
		decoder := json.NewDecoder(bytes.NewReader(raw))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&arguments); err != nil {
			if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
				return "", fmt.Errorf("%s must be a %s, not a %s", wrong.Field, wrong.Type.Kind(), wrong.Value)
			}
			return "", fmt.Errorf("the arguments do not fit this tool's schema: %w", err)
		}
		return run(p, caller, arguments)
	}
}
