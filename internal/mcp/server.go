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
)

// instructions reach the model in every session, so each word is paid for.
const instructions = "holdfast restores the user's words after compaction. Save your own findings with memory_write."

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
	for _, t := range slices.Concat(memoryTools(), workTools()) {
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
	err := server.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: keepOpen{out}})
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

type keepOpen struct{ io.Writer }

func (keepOpen) Close() error { return nil }

// call opens the project for this call alone, so an idle server holds nothing
// and follows a store that has moved.
func (t tool) call(params *sdk.CallToolParamsRaw) (string, error) {
	arguments, session, err := splitSession(params)
	if err != nil {
		return "", err
	}
	p, err := engine.Open(cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), "."))
	if err != nil {
		return "", err
	}
	defer func() { _ = p.Record.Close() }() // whatever was written is committed
	if !p.Settings.Enabled || project.Disabled() {
		return "", errors.New("the user has turned holdfast off here; nothing is saved or read")
	}
	answer, err := t.run(p, memory.Caller{Author: record.Agent, Session: session, InChat: true}, arguments)
	_ = engine.RefreshFiles(p) // the next hook meets the same failure, and can tell the person
	return answer, err
}

// splitSession finds the calling session: from our hook, from the client, or
// last from the environment, which goes stale when a server outlives its session.
func splitSession(params *sdk.CallToolParamsRaw) (arguments json.RawMessage, session string, err error) {
	var fields map[string]json.RawMessage
	if len(params.Arguments) > 0 && json.Unmarshal(params.Arguments, &fields) != nil {
		return nil, "", errors.New("the arguments must be a JSON object")
	}
	_ = json.Unmarshal(fields[host.SessionArgument], &session) // absent without our hook
	delete(fields, host.SessionArgument)
	named, _ := params.Meta["sessionId"].(string)
	inherited, _ := registry.AgentShell()
	arguments, err = json.Marshal(fields)
	return arguments, cmp.Or(session, named, inherited), err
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
