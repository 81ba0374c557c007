package admin_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// withExport makes a record on both chains, and returns the path of its export.
func withExport(t *testing.T) (*testkit.Project, string) {
	p := withEntries(t, 2)
	p.Say("s", "Never use ORMs.", "Rename \"naïve\" <b> to 日本")
	file := filepath.Join(p.Base, "record.jsonl")
	p.Write(file, p.OK("export"))
	return p, file
}

func withEntries(t *testing.T, n int) *testkit.Project {
	p := testkit.New(t)
	for i := 1; i <= n; i++ {
		p.OK("remember", fmt.Sprint("key", i), fmt.Sprint("value ", i, " é"))
	}
	return p
}

func keepPage(p *testkit.Project, title, markdown string) {
	p.T.Helper()
	p.MCP().Call("s", "memory_write", testkit.Fields{"key": title, "value": markdown, "type": "page"})
	ref := p.Candidate(markdown).Ref()
	testkit.Lacks(p.T, p.OK("wiki", "list")+p.OK("context", title), "["+title+"]", "  "+title+"\n")
	p.OK("review", "accept", ref)
	p.Apply("promote", ref, "--to", "wiki")
}

func setCanon(key, value string, flags ...string) []string {
	return append([]string{"canon", "set", "decision", key, value, "--source-ref", "docs/adr.md", "--reason", "agreed"}, flags...)
}

func ingestOne(p *testkit.Project, args ...string) sourceRow {
	p.T.Helper()
	return testkit.JSON[sourceRows](p, append([]string{"ingest"}, args...)...).Sources[0]
}

type sourceRow struct {
	ID, Path, Digest, State string
	Redacted, Output        bool
}

type sourceRows struct {
	Sources          []sourceRow
	Refused, Skipped []struct{ Path, Reason string }
}
