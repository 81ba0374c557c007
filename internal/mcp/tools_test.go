package mcp_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
	"github.com/holdfast/holdfast/internal/testkit/o200k"
)

func TestToolsAreFewAndSmall(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	listed, err := p.MCP().ListTools(t.Context(), nil)
	p.Must(err)
	names, size := "", 0
	for _, tool := range listed.Tools {
		schema, err := json.Marshal(tool.InputSchema)
		p.Must(err)
		names, size = names+tool.Name+" ", size+o200k.Count(t, tool.Name+" "+tool.Description+" "+string(schema))
		var object struct {
			Properties map[string]struct{ Type string }
		}
		p.Must(json.Unmarshal(schema, &object))
		for name, property := range object.Properties {
			if property.Type == "" {
				t.Errorf("%s of %s has no type, for which some providers refuse every request", name, tool.Name)
			}
		}
	}
	testkit.Equal(t, "tools", names, "memory_read memory_search memory_write work_record work_resume ")
	if t.Logf("%d tokens", size); size > 490 {
		t.Error("that is over 490")
	}
}

func TestTheServerAnswersPastABadLineAndTheEndOfItsInput(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	result := p.Run("\ufeff"+`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"script","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":

{"hello":"there"}
{"jsonrpc":"2.0","id":2,"method":"no/such"}
{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"memory_write","arguments":{"key":"cache","value":"It is Redis"}}}
{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":9}}`, "mcp")
	testkit.Contains(t, result.Stdout, `"serverInfo"`, "-32700", "-32600", "-32601", "Saved [cache]")
	if result.Status != 0 {
		t.Error(result.Stderr)
	}
}

func TestTheServerSpeaksEachVersionOfTheProtocol(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	const call, meta = `{"jsonrpc":"2.0","id":"a","method":`, `"params":{"name":"memory_reed","notifications":{},"_meta":{"io.modelcontextprotocol/clientCapabilities":{},"io.modelcontextprotocol/protocolVersion":`
	for request, want := range map[string]string{
		call + `"initialize","params":{"protocolVersion":"2024-11-05"}}`: `"protocolVersion":"2024-11-05"`,
		call + `"initialize","params":{"protocolVersion":"2026-07-28"}}`: `"protocolVersion":"2025-11-25"`,
		call + `"initialize","params":{"protocolVersion":"2099-01-01"}}`: `"protocolVersion":"2025-11-25"`,
		call + `"server/discover",` + meta + `"2026-07-28"}}}`:           `"supportedVersions":["2026-07-28",`,
		call + `"tools/list",` + meta + `"2026-07-28"}}}`:                `"resultType":"complete"`,
		call + `"tools/list",` + meta + `"2099-01-01"}}}`:                `"code":-32022`,
		call + `"subscriptions/listen",` + meta + `"2026-07-28"}}}`:      `subscriptionId":"a"`,
		call + `"tools/call",` + meta + `"2026-07-28"}}}`:                "did you mean memory_read",
		call + `"tools/call",` + meta + `"2026-07-28"},"name":[1]}}`:     `"code":-32602`,
		"[" + call + `"ping"},{"jsonrpc":"2.0","method":"x"}]`:           `"id":null,"error":{"code":-32600`,
		"[]": `"id":null,"error":{"code":-32600`,
	} {
		answer := p.Run(request, "mcp").Stdout
		testkit.Contains(t, answer, want)
		for line := range strings.Lines(answer) { // a subscription is acknowledged, and may then be closed
			testkit.Decode[json.RawMessage](t, line)
		}
	}
}
