package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const compiler = "x86_64-w64-mingw32-gcc"

var only = flag.String("windows", ".", "which tests to run under Wine, as for -run")

func TestUnderWine(t *testing.T) {
	testkit.Slow(t, "Wine")
	for _, program := range []string{"wine", "wineserver", compiler} {
		if _, err := exec.LookPath(program); err != nil {
			testkit.Missing(t, "there is no %s on PATH; to get it: apt-get install --no-install-recommends wine wine64 wine64-preloader gcc-mingw-w64-x86-64-win32", program)
		}
	}
	testkit.DependOnSources()
	_, _ = os.ReadDir(".") // so that `go test` also sees a change in the tests for Windows
	prefix, programs := t.TempDir(), filepath.Join(testkit.Root(), ".cache", "windows")
	env := []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir(), "LANG=C.UTF-8", "TZ=UTC",
		"WINEPREFIX=" + prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
		testkit.BinaryVariable + "=" + inWine(programs+"/holdfast.exe"), otherDrive + "=" + inWine(t.TempDir()),
	}
	const overlay, link = "-overlay=testdata/overlay.json", "-ldflags=-s -w -checklinkname=0"
	forWindows := append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0")
	run(t, forWindows, "go", "build", "-buildvcs=false", overlay, link, "-o", programs+"/", "../../cmd/holdfast")
	// Hosts and doctor run hooks with Git's bash, for which a shell written in Go stands in.
	run(t, forWindows, "go", "build", "-ldflags=-s -w", "-o", programs+"/sh.exe", "mvdan.cc/sh/v3/cmd/gosh")
	run(t, forWindows, "go", "test", "-c", "-vet=off", overlay, link, "-o", programs+"/tests.exe")

	t.Cleanup(func() {
		for _, step := range []string{"--kill", "--wait"} {
			server := exec.Command("wineserver", step)
			server.Env = env
			_ = server.Run() // it may have ended by itself
		}
	})
	run(t, env, "wine", "wineboot", "--init")
	run(t, os.Environ(), compiler, "-shared", "-nostdlib", "-Wl,--entry=0", "testdata/bcryptprimitives.def",
		"-o", filepath.Join(prefix, "drive_c/windows/system32/bcryptprimitives.dll"))
	output := run(t, env, "wine", programs+"/tests.exe", "-test.v", "-test.timeout=8m", "-test.run="+*only)
	testkit.Contains(t, output, "--- PASS")
	testkit.Lacks(t, output, "--- SKIP")
	t.Log(output)
}

func inWine(path string) string { return "Z:" + strings.ReplaceAll(path, "/", `\`) }

// run takes the output through a file, since Wine's services would keep a pipe open.
func run(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = env, log, log
	err = cmd.Run()
	_ = log.Close()
	output, _ := os.ReadFile(log.Name()) // no output fails the caller's checks
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}
