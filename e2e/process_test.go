package e2e

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

// patience only keeps a client that hangs from taking the whole run with it.
const patience = 3 * time.Minute

// process is a client that reads and writes JSON values. It does not outlive the test.
type process struct {
	t      testing.TB
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *json.Decoder
	stderr string // a file, which can be read while the client runs
}

func startProcess(p *testkit.Project, program string, args ...string) *process {
	p.T.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	p.T.Cleanup(cancel)
	stderr, err := os.CreateTemp(p.Base, "stderr-")
	p.Must(err)
	defer func() { _ = stderr.Close() }()

	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = p.Dir, p.Env, stderr
	stdin, err := cmd.StdinPipe()
	p.Must(err)
	stdout, err := cmd.StdoutPipe()
	p.Must(err)
	p.Must(cmd.Start())

	c := &process{t: p.T, cmd: cmd, stdin: stdin, stdout: json.NewDecoder(stdout), stderr: stderr.Name()}
	p.T.Cleanup(c.quit)
	return c
}

func (c *process) send(v any) {
	c.t.Helper()
	c.must("writing to", json.NewEncoder(c.stdin).Encode(v))
}

func (c *process) receive(v any) {
	c.t.Helper()
	c.must("reading from", c.stdout.Decode(v))
}

// quit ends the client as a person would, so that it runs its last hooks and stops its servers.
func (c *process) quit() {
	c.t.Helper()
	if c.cmd.ProcessState != nil {
		return
	}
	_ = c.stdin.Close()
	for c.stdout.Decode(new(json.RawMessage)) == nil {
		continue // a full pipe would keep it from exiting
	}
	if err := c.cmd.Wait(); err != nil {
		c.report("ending", err) // not fatal: after parallel subtests, that would fail a cleanup without a word
	}
}

func (c *process) must(doing string, err error) {
	c.t.Helper()
	if err != nil {
		c.report(doing, err)
		c.t.FailNow()
	}
}

func (c *process) report(doing string, err error) {
	c.t.Helper()
	stderr, _ := os.ReadFile(c.stderr)
	c.t.Errorf("%s the client: %v\n%s", doing, err, stderr)
}
