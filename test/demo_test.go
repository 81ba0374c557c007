package test

import (
	"os"
	"testing"

	"github.com/holdfast/holdfast/internal/trial"
)

func TestDemoRestoresWhatTheSummaryDropsAndLeavesNoTrace(t *testing.T) {
	p := trial.New(t)
	p = p.With("TMPDIR="+p.Home, "CLAUDECODE=1", "HOLDFAST_DIR="+p.Home)
	played := trial.JSON[struct{ Summary, Brief string }](p, "demo")
	trial.Contains(t, played.Brief, "raw SQL only", "frontend/", "9090", "one row per seat", "seats table")
	trial.Lacks(t, played.Summary, "raw SQL", "9090")
	trial.Contains(t, p.OK("demo"), "The record verifies", "holdfast init")
	left, err := os.ReadDir(p.Home)
	p.Must(err)
	equal(t, "files left", len(left), 0)
}
