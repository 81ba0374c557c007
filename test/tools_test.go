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
