package work

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"
)

const (
	// tapped is how many bytes of an output's end are kept, which is more than is read.
	tapped = 32 << 10
	// linger is how long to wait for output from what a check left running.
	linger = time.Second
)

// tap passes a command's output on, and keeps its end.
type tap struct {
	sync.Mutex
	end     []byte
	passing atomic.Int32 // writes under way
	copies  sync.WaitGroup
	inlets  []*os.File
}

// runTapped runs a command and returns the end of its output, less what went to a terminal: that stays the command's own.
func runTapped(cmd *exec.Cmd) (string, error) {
	// A reader that leaves, such as head, must end the check and not its record.
	broken := make(chan os.Signal, 1)
	signal.Notify(broken, syscall.SIGPIPE)
	defer signal.Stop(broken)

	var t tap
	shared := sameFile(cmd.Stdout, cmd.Stderr)
	if cmd.Stdout = t.into(cmd.Stdout); shared { // one pipe keeps the order
		cmd.Stderr = cmd.Stdout
	} else {
		cmd.Stderr = t.into(cmd.Stderr)
	}
	err := cmd.Run()
	t.drain()
	t.Lock()
	defer t.Unlock()
	return string(t.end), err
}

func sameFile(a, b io.Writer) bool {
	if runtime.GOOS == "windows" { // where any two pipes look the same
		return a == b
	}
	stat := func(w io.Writer) (info os.FileInfo) {
		if file, ok := w.(*os.File); ok {
			info, _ = file.Stat()
		}
		return info
	}
	return os.SameFile(stat(a), stat(b))
}

// into returns what the command should write to in place of w.
func (t *tap) into(w io.Writer) io.Writer {
	if file, ok := w.(*os.File); w == nil || ok && term.IsTerminal(int(file.Fd())) {
		return w
	}
	outlet, inlet, err := os.Pipe()
	if err != nil {
		return w
	}
	t.inlets = append(t.inlets, inlet)
	t.copies.Go(func() {
		t.pass(outlet, w)
		_ = outlet.Close()
	})
	return inlet
}

func (t *tap) pass(from io.Reader, to io.Writer) {
	for chunk := make([]byte, tapped); ; {
		n, err := from.Read(chunk)
		if err != nil {
			return
		}
		t.Lock()
		t.end = append(t.end[max(len(t.end)-tapped, 0):], chunk[:n]...)
		t.Unlock()
		t.passing.Add(1)
		_, err = to.Write(chunk[:n])
		if t.passing.Add(-1); err != nil {
			return
		}
	}
}

// drain waits for the output to end. Unlike [exec.Cmd.WaitDelay], it does not
// count the time that a slow reader takes, so a pager loses nothing.
func (t *tap) drain() {
	for _, inlet := range t.inlets {
		_ = inlet.Close()
	}
	done := make(chan struct{})
	go func() { t.copies.Wait(); close(done) }()
	const tick = 10 * time.Millisecond
	for waited := time.Duration(0); waited < linger; {
		select {
		case <-done:
			return
		case <-time.After(tick):
			if t.passing.Load() == 0 {
				waited += tick
			}
		}
	}
}
