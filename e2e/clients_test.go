package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const installClients = "cd e2e/clients && npm install --ignore-scripts --no-package-lock"

// pinnedClient finds a file of the pinned clients. It never looks on PATH,
// where a developer's own client is, with its own version and login.
func pinnedClient(t testing.TB, path string) string {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the end-to-end tests need a Unix shell")
	}
	testkit.Slow(t, "the real clients")
	path = filepath.Join(testkit.Root(), "e2e", "clients", "node_modules", path)
	if _, err := os.Stat(path); err != nil {
		testkit.Missing(t, "the client is not installed (%v); to get it: %s", err, installClients)
	}
	return path
}

// npmPlatform is how npm packages name the running platform, such as linux-x64.
func npmPlatform() string {
	if runtime.GOARCH == "amd64" {
		return runtime.GOOS + "-x64"
	}
	return runtime.GOOS + "-" + runtime.GOARCH
}

// confine is the project with an environment that keeps a client's scratch
// files in the test's folder, and sends all but loopback traffic to a proxy.
func confine(p *testkit.Project, proxy string) *testkit.Project {
	p.T.Helper()
	tmp := filepath.Join(p.Base, "tmp")
	p.Must(os.MkdirAll(tmp, 0o700))
	const loopback = "127.0.0.1,localhost,::1"
	return p.With(
		"SHELL=/bin/bash", "TMPDIR="+tmp, "XDG_RUNTIME_DIR="+tmp,
		"HTTP_PROXY="+proxy, "HTTPS_PROXY="+proxy, "NO_PROXY="+loopback,
		"http_proxy="+proxy, "https_proxy="+proxy, "no_proxy="+loopback,
	)
}
