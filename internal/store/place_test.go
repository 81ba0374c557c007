package store_test

import (
	"os"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestReadingCreatesNothing(t *testing.T) {
	p := testkit.New(t)
	for _, command := range []string{"status", "list", "resume", "log", "verify"} {
		p.OK(command)
		testkit.JSON[struct{}](p, command)
	}
	p.Exits(1, "forget", "nothing")
	if _, err := os.Stat(p.Status().Store); err == nil {
		t.Error("a store was created")
	}
	entries, err := os.ReadDir(p.Home)
	p.Must(err)
	testkit.Equal(t, "files in the home folder", len(entries), 0)
}
