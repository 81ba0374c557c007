package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

var binary string

// BinaryVariable hands the binary to a test that runs itself again.
const BinaryVariable = "HOLDFAST_TEST_BINARY"

// atExit ends what the tests of one package share.
var atExit []func()

// Main builds holdfast, runs the package's tests, and cleans up. Call it from TestMain.
func Main(m *testing.M) int {
	if binary = os.Getenv(BinaryVariable); binary != "" {
		return m.Run()
	}
	dir, err := os.MkdirTemp("", "holdfast-bin-")
	if err == nil {
		defer func() { _ = os.RemoveAll(dir) }()
		err = os.Chmod(dir, 0o755) // some tests run it as another user
	}
	if err == nil {
		binary, err = Build(dir, "./cmd/holdfast")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer func() {
		for _, end := range slices.Backward(atExit) {
			end()
		}
	}()
	return m.Run()
}

// Binary is the path of the binary that [Main] built.
func Binary() string { return binary }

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

// Build compiles one of the checkout's programs into dir, as a release would be.
func Build(dir, pkg string) (string, error) {
	path := filepath.Join(dir, filepath.Base(pkg))
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	cmd := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, pkg)
	cmd.Dir, cmd.Env = Root(), append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", pkg, err, output)
	}
	return path, nil
}
