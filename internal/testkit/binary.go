// Package testkit runs the built binary as a person or a host would, in a throw-away home. Start at [New].
package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// BinaryVariable hands the binary to a test that runs itself again.
const BinaryVariable = "HOLDFAST_TEST_BINARY"

// atExit ends what the tests of one package share.
var atExit []func()

// Main runs a package's tests and stops the PostgreSQL that they started. Call it from TestMain.
func Main(m *testing.M) int {
	defer func() {
		for _, end := range slices.Backward(atExit) {
			end()
		}
	}()
	return m.Run()
}

// Binary is the path of holdfast, built from the checkout as it is now.
func Binary() string {
	path, err := buildOnce()
	if err != nil {
		panic(err)
	}
	return path
}

// buildOnce keeps one binary for every package and run: `go build` leaves a file alone that is up to date.
var buildOnce = sync.OnceValues(func() (string, error) {
	if path := os.Getenv(BinaryVariable); path != "" {
		return path, nil
	}
	dir := filepath.Join(Root(), ".cache", "test")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	unlock, err := lockedfile.MutexAt(dir + ".lock").Lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	return Build(dir, "./cmd/holdfast")
})

// Root is the top of the checkout.
func Root() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}

// Recorded is the path of a file that a host's real client wrote.
func Recorded(host, name string) string {
	return filepath.Join(Root(), "internal", "host", host, "testdata", name)
}

// Build compiles one of the checkout's programs into dir, as a release would be.
func Build(dir, pkg string) (string, error) {
	path := filepath.Join(dir, filepath.Base(pkg))
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, pkg)
	cmd.Dir, cmd.Env = Root(), append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", pkg, err, output)
	}
	return path, nil
}
