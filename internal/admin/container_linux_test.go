package admin_test

import (
	"os"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestHooksOutliveADevContainersHome(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	outside := p.Home
	home, err := os.MkdirTemp("/dev/shm", "holdfast-test-")
	if err != nil {
		t.Skip("there is no throw-away mount for a home:", err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	p = p.With("HOME=" + home)
	p.Home = home
	p.OK("init")
	p.OK("remember", "tabs", "always indent with tabs")
	testkit.Equal(t, "records", timesRecorded(p, "billing"), 1)
	p.Diagnose(0)
	p.Git("clean", "-fdx")
	testkit.Equal(t, "records after a clean", timesRecorded(p, "seats"), 1)
	p.OK("init")

	p.With("HOME=" + outside).OK("init") // which must leave the container's hooks
	p.Must(os.RemoveAll(home))
	p.Must(os.Mkdir(home, 0o700))
	testkit.Contains(t, fireInstalled(p, "SessionStart", "s", "startup", testkit.Fields{"source": "startup"}), "always indent with tabs")
}
