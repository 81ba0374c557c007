package cli_test

import (
	"os"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestDemoRestoresWhatTheSummaryDropsAndLeavesNoTrace(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p = p.With("TMPDIR="+p.Home, "CLAUDECODE=1", "HOLDFAST_DIR="+p.Home)
	played := testkit.JSON[struct{ Summary, Brief string }](p, "demo")
	testkit.Contains(t, played.Brief, "raw SQL only", "frontend/", "9090", "one row per seat", "seats table")
	testkit.Lacks(t, played.Summary, "raw SQL", "9090")
	testkit.Contains(t, p.OK("demo"), "The record verifies", "holdfast init")
	left, err := os.ReadDir(p.Home)
	p.Must(err)
	testkit.Equal(t, "files left", len(left), 0)
}
