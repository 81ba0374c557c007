package test

import (
	"encoding/json"
	"testing"

	"github.com/holdfast/holdfast/internal/trial"
	"github.com/holdfast/holdfast/internal/trial/o200k"
)

func TestToolsAreFewAndSmall(t *testing.T) {
	p := trial.New(t)
	listed, err := p.MCP().ListTools(t.Context(), nil)
	p.Must(err)
	names, size := "", 0
	for _, tool := range listed.Tools {
		schema, err := json.Marshal(tool.InputSchema)
		p.Must(err)
		names, size = names+tool.Name+" ", size+o200k.Count(t, tool.Name+" "+tool.Description+" "+string(schema))
	}
	equal(t, "tools", names, "memory_read memory_search memory_write work_record work_resume ")
	if t.Logf("%d tokens", size); size > 470 {
		t.Error("that is over 470")
	}
}

func TestTheServerAnswersPastABadLineAndTheEndOfItsInput(t *testing.T) {
	t.Parallel()
	p := trial.New(t)
	result := p.Run("\ufeff"+`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"script","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":

{"hello":"there"}
{"jsonrpc":"2.0","id":2,"method":"no/such"}
{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"memory_write","arguments":{"key":"cache","value":"It is Redis"}}}
{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":9}}`, "mcp")
	trial.Contains(t, result.Stdout, `"serverInfo"`, "-32700", "-32600", "-32601", "Saved [cache]")
	if result.Status != 0 {
		t.Error(result.Stderr)
	}
}
