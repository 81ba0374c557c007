//go:build unix

package store_test

import (
	"syscall"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestReadOnlyStoreIsReadAndItsWritesWait(t *testing.T) {
	t.Parallel()
	for _, withLog := range []bool{true, false} {
		p := testkit.New(t)
		p.Say("s", "Never use ORMs.")
		store := p.Status().Store
		if !withLog {
			p.Tamper(`PRAGMA wal_checkpoint(TRUNCATE)`)
		}
		run := p.Unprivileged()
		p.SetWritable(store, false)
		t.Cleanup(func() { p.SetWritable(store, true) })

		testkit.Contains(t, run("", "resume").Stdout, "Never use ORMs")
		testkit.Equal(t, "verify's status", run("", "verify").Status, 0)
		testkit.Contains(t, run("", "remember", "a", "b").Stderr, "cannot be written", "MCP")
		prompt := run(p.Payload("UserPromptSubmit", "s", testkit.Fields{"prompt": "Never push to main."}), "hook", "claude")
		testkit.Contains(t, prompt.Stdout, "spool")
		compact := run(p.Payload("SessionStart", "s", testkit.Fields{"source": "compact"}), "hook", "claude")
		testkit.Contains(t, compact.Stdout, "Never use ORMs", "Never push to main")

		p.SetWritable(store, true)
		testkit.Contains(t, run("", "resume").Stdout, "Never use ORMs", "Never push to main")
		testkit.Equal(t, "verify's status", run("", "verify").Status, 0)
	}
}

func TestWritesGoOnWithoutAStateFolder(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	run := p.Unprivileged()
	p.SetWritable(p.Home, false)
	t.Cleanup(func() { p.SetWritable(p.Home, true) })
	for _, key := range []string{"a", "b"} {
		testkit.Equal(t, "remember's status", run("", "remember", key, "value").Status, 0)
	}
	testkit.Contains(t, run("", "verify").Stdout, "verifies", "No head is kept outside")
}

func TestTranscriptThatIsAPipeDoesNotHangTheHook(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "Never use ORMs.")
	p.Must(syscall.Mkfifo(p.Transcript("s"), 0o600))
	testkit.Contains(t, p.Start("s", "compact"), "Never use ORMs")
}
