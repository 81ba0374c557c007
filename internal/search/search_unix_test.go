//go:build unix

package search_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestSearchOfAReadOnlyStoreMissesNothing(t *testing.T) {
	t.Parallel()
	for _, indexed := range []bool{true, false} {
		p := testkit.New(t)
		p.OK("remember", "a", "zebra one")
		store := p.Status().Store
		if indexed {
			p.OK("search", "zebra")
			info, err := os.Stat(filepath.Join(store, "search.db"))
			p.Must(err)
			testkit.Equal(t, "the index's mode", info.Mode().Perm(), 0o600)
		}
		p.OK("remember", "b", "zebra two")
		run := p.Unprivileged()
		p.SetWritable(store, false)
		t.Cleanup(func() { p.SetWritable(store, true) })
		testkit.Contains(t, run("", "search", "zebra").Stdout, "zebra one", "zebra two")
	}
}
