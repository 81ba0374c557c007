// Package mcp is the door for a model: the MCP server. What it writes is
// always the agent's, and the steps that need a person are not here.
//
// Start at [Server.Serve]. The tools are in memory.go, search.go and work.go.
package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

// instructions reach the model in every session, so each word is paid for.
const instructions = "holdfast restores the user's words after compaction. Save your findings with memory_write; after losing context, call work_resume."

const offHere = "holdfast is not switched on in this project; nothing is saved or read"

// Server is what one client talks to.
type Server struct {
	Version string
	Open    func(dir string) (*store.Project, error)
	// Empty is for a server that is not wanted here: it connects, and has no tools and no instructions.
	Empty bool
	// Placeholder has an empty server offer one prompt, which only the person sees.
	Placeholder bool
	// OptIn names the host in which a project must be switched on, if it must.
	OptIn string
}

// Serve answers the client until it closes its end.
func (s Server) Serve(in io.Reader, out io.Writer) error {
	options := &sdk.ServerOptions{Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}}}
	var tools []tool
	if !s.Empty {
		options.Instructions, tools = instructions, slices.Concat(memoryTools(), searchTools(), workTools())
	}
	server := sdk.NewServer(&sdk.Implementation{Name: host.ServerName, Version: s.Version}, options)
	for _, t := range tools {
		server.AddTool(&sdk.Tool{
			Name: t.name, Description: t.description, InputSchema: json.RawMessage(t.schema),
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: t.readOnly, DestructiveHint: new(false), OpenWorldHint: new(false)},
			Meta:        sdk.Meta{"anthropic/alwaysLoad": t.upFront},
		}, s.handler(t))
	}
	if s.Empty && s.Placeholder {
		server.AddPrompt(&sdk.Prompt{Name: "holdfast-is-off", Description: offHere}, func(context.Context, *sdk.GetPromptRequest) (*sdk.GetPromptResult, error) {
			return nil, errors.New(offHere)
		})
	}
	server.AddReceivingMiddleware(suggesting(prose.Names(tools, func(t tool) string { return t.name })))
	return server.Run(context.Background(), newLines(in, out))
}

// handler gives a failure to the model as the tool's answer, so that it can correct its call.
func (s Server) handler(t tool) sdk.ToolHandler {
	return func(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		said, err := s.call(t, request.Params)
		if err != nil {
			said = err.Error()
		}
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: said}}, IsError: err != nil}, nil
	}
}

// suggesting adds the nearest name to the refusal of an unknown tool.
func suggesting(names []string) sdk.Middleware {
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			result, err := next(ctx, method, request)
			if call, ok := request.(*sdk.CallToolRequest); ok && err != nil && !slices.Contains(names, call.Params.Name) {
				err = &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: err.Error() + prose.Suggest(call.Params.Name, names)}
			}
			return result, err
		}
	}
}
