//go:build unix

package work

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

func TestATerminalStaysTheChecksOwn(t *testing.T) {
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = tty.Close(), keyboard.Close() })
	cmd := exec.Command("sh", "-c", "test -t 1 && echo read >&2")
	cmd.Stdout, cmd.Stderr = tty, io.Discard
	if output, err := runTapped(cmd); err != nil || output != "read\n" {
		t.Errorf("got %q, %v", output, err)
	}
}

// pager dwells on the first page.
type pager struct{ shown int }

func (p *pager) Write(b []byte) (int, error) {
	if p.shown == 0 {
		time.Sleep(linger * 3 / 2)
	}
	p.shown += len(b)
	return len(b), nil
}

func TestASlowReaderLosesNothing(t *testing.T) {
	t.Parallel()
	var reader pager
	cmd := exec.Command("sh", "-c", "printf %40000s end")
	cmd.Stdout = &reader
	if output, err := runTapped(cmd); err != nil || reader.shown != 40000 || !strings.HasSuffix(output, "end") {
		t.Errorf("passed on %d bytes and kept %d: %v", reader.shown, len(output), err)
	}
}

func TestWhatACheckLeavesRunningIsNotAwaited(t *testing.T) {
	t.Parallel()
	held, release, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = held.Close(), release.Close() })
	cmd := exec.Command("sh", "-c", "cat <&3 & echo done")
	cmd.Stdout, cmd.ExtraFiles = io.Discard, []*os.File{held}
	if output, err := runTapped(cmd); err != nil || output != "done\n" {
		t.Errorf("got %q, %v", output, err)
	}
}
