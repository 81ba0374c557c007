package testkit

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

// NeedsBinary builds holdfast, or with -short skips the test.
func NeedsBinary(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the tests of the built binary")
	}
	if _, err := buildOnce(); err != nil {
		t.Fatal(err)
	}
	DependOnSources()
}

// DependOnSources looks at every source file during a test, since `go test`
// would otherwise keep a cached result after the binary has changed.
var DependOnSources = sync.OnceFunc(func() {
	for _, dir := range []string{"cmd", "internal", "plugin", "scripts"} {
		_ = filepath.WalkDir(filepath.Join(Root(), dir), func(path string, _ fs.DirEntry, _ error) error {
			_, err := os.Stat(path)
			return err
		})
	}
})

// Slow skips a test that starts a client, a browser or a server, unless CI is set or -run or -bench asks for it.
func Slow(t testing.TB, needs string) {
	t.Helper()
	if !inCI() && flag.Lookup("test.run").Value.String()+flag.Lookup("test.bench").Value.String() == "" {
		t.Skipf("it needs %s; to run it, add `-run .` or set CI=true", needs)
	}
}

// Missing skips a test for want of a program, and in CI fails it.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if inCI() {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

func inCI() bool { return os.Getenv("CI") != "" }
