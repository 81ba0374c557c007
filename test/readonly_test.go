//go:build unix

package test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// unprivileged returns a way to run holdfast as a user whom file modes bind, which root is not.
func unprivileged(p *testkit.Project) func(stdin string, args ...string) testkit.Result {
	const nobody = 65534
	root := os.Geteuid() == 0
	if root {
		p.Must(os.Chmod(filepath.Dir(p.Base), 0o755))
		p.Must(filepath.WalkDir(p.Base, func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, nobody, nobody) }))
	}
	return func(stdin string, args ...string) testkit.Result {
		cmd := p.Command(args...)
		if cmd.Stdin = strings.NewReader(stdin); root {
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		return testkit.Finish(cmd)
	}
}

func setWritable(p *testkit.Project, dir string, writable bool) {
	p.Must(filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		if writable {
			return os.Chmod(path, info.Mode()|0o200)
		}
		return os.Chmod(path, info.Mode()&^0o222)
	}))
}

func TestReadOnlyStoreIsReadAndItsWritesWait(t *testing.T) {
	for _, withLog := range []bool{true, false} {
		p := testkit.New(t)
		p.Say("s", "Never use ORMs.")
		store := p.Status().Store
		if !withLog {
			tamper(p, `PRAGMA wal_checkpoint(TRUNCATE)`)
		}
		run := unprivileged(p)
		setWritable(p, store, false)
		t.Cleanup(func() { setWritable(p, store, true) })

		testkit.Contains(t, run("", "resume").Stdout, "Never use ORMs")
		equal(t, "verify's status", run("", "verify").Status, 0)
		testkit.Contains(t, run("", "remember", "a", "b").Stderr, "cannot be written", "MCP")
		prompt := run(p.Payload("UserPromptSubmit", "s", testkit.Fields{"prompt": "Never push to main."}), "hook", "claude")
		testkit.Contains(t, prompt.Stdout, "spool")
		compact := run(p.Payload("SessionStart", "s", testkit.Fields{"source": "compact"}), "hook", "claude")
		testkit.Contains(t, compact.Stdout, "Never use ORMs")

		setWritable(p, store, true)
		testkit.Contains(t, run("", "resume").Stdout, "Never use ORMs", "Never push to main")
		equal(t, "verify's status", run("", "verify").Status, 0)
	}
}

func TestWritesGoOnWithoutAStateFolder(t *testing.T) {
	p := testkit.New(t)
	run := unprivileged(p)
	setWritable(p, p.Home, false)
	t.Cleanup(func() { setWritable(p, p.Home, true) })
	for _, key := range []string{"a", "b"} {
		equal(t, "remember's status", run("", "remember", key, "value").Status, 0)
	}
	testkit.Contains(t, run("", "verify").Stdout, "verifies", "No head is kept outside")
}

func TestTranscriptThatIsAPipeDoesNotHangTheHook(t *testing.T) {
	p := testkit.New(t)
	p.Say("s", "Never use ORMs.")
	p.Must(syscall.Mkfifo(p.Transcript("s"), 0o600))
	testkit.Contains(t, p.Start("s", "compact"), "Never use ORMs")
}
