package testkit

import (
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// Client is the official MCP client, talking to a `holdfast mcp` process.
type Client struct {
	*sdk.ClientSession
	p *Project
}

// MCP starts a server that lasts until the test ends.
func (p *Project) MCP(flags ...string) *Client {
	p.T.Helper()
	client := sdk.NewClient(&sdk.Implementation{Name: "testkit", Version: "1"}, nil)
	session, err := client.Connect(p.T.Context(), &sdk.CommandTransport{Command: p.Command(append([]string{"mcp"}, flags...)...)}, nil)
	p.Must(err)
	p.T.Cleanup(func() { _ = session.Close() })
	return &Client{session, p}
}

// Try calls a tool and returns its text. It is safe to call from any goroutine.
func (c *Client) Try(tool string, arguments any) (text string, ok bool) {
	result, err := c.CallTool(c.p.T.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return err.Error(), false
	}
	var texts []string
	for _, content := range result.Content {
		if t, isText := content.(*sdk.TextContent); isText {
			texts = append(texts, t.Text)
		}
	}
	return strings.Join(texts, "\n"), !result.IsError
}

// TryIn calls a tool as Claude Code would from a session: through the hook first.
func (c *Client) TryIn(session, tool string, arguments Fields) (text string, ok bool) {
	c.p.T.Helper()
	hooked := c.p.Hook("PreToolUse", session, Fields{"tool_name": "mcp__holdfast__" + tool, "tool_input": arguments})
	return c.Try(tool, hooked.Specific.Input)
}

// Call is [Client.TryIn] for a call that must succeed.
func (c *Client) Call(session, tool string, arguments Fields) string {
	c.p.T.Helper()
	text, ok := c.TryIn(session, tool, arguments)
	if !ok {
		c.p.T.Fatalf("%s failed: %s", tool, text)
	}
	return text
}

// Refused is [Client.TryIn] for a call that must fail.
func (c *Client) Refused(session, tool string, arguments Fields) string {
	c.p.T.Helper()
	text, ok := c.TryIn(session, tool, arguments)
	if ok {
		c.p.T.Fatalf("%s should have failed, but said: %s", tool, text)
	}
	return text
}
