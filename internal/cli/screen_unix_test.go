//go:build unix

package cli_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// screen is a program on a real pseudo-terminal.
type screen struct {
	t             *testing.T
	cmd           *exec.Cmd
	keyboard, tty *os.File
	before        *term.State
	output        chan string
	all, unread   string
}

// patience only turns a hang into a failure.
const patience = 30 * time.Second

func onScreen(t *testing.T, columns uint16, cmd *exec.Cmd) *screen {
	t.Helper()
	keyboard, tty, err := pty.Open()
	if err == nil {
		err = pty.Setsize(tty, &pty.Winsize{Rows: 50, Cols: columns})
	}
	s := &screen{t: t, cmd: cmd, keyboard: keyboard, tty: tty, output: make(chan string, 1024)}
	if err == nil {
		s.before, err = term.GetState(int(tty.Fd()))
	}
	if cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty; err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _, _ = cmd.Process.Kill(), tty.Close(), keyboard.Close() })
	go func() {
		defer close(s.output)
		for chunk := make([]byte, 4096); ; {
			n, err := keyboard.Read(chunk)
			if s.output <- string(chunk[:n]); err != nil {
				return
			}
		}
	}()
	return s
}

// await returns what was shown from the last wait up to a text.
func (s *screen) await(text string) string {
	s.t.Helper()
	for !strings.Contains(s.unread, text) {
		select {
		case more, open := <-s.output:
			if !open {
				s.t.Fatalf("the terminal closed before %q:\n%s", text, s.all)
			}
			s.all, s.unread = s.all+more, s.unread+more
		case <-time.After(patience):
			s.t.Fatalf("%q never came:\n%s", text, s.all)
		}
	}
	shown, rest, _ := strings.Cut(s.unread, text)
	s.unread = rest
	return shown
}

func (s *screen) press(keys string) {
	s.t.Helper()
	if _, err := s.keyboard.WriteString(keys); err != nil {
		s.t.Fatal(err)
	}
}

// answer presses a key at a prompt, and returns what was shown before it.
func (s *screen) answer(prompt, key string) string {
	s.t.Helper()
	shown := s.await(prompt)
	s.press(key)
	return shown
}

// ends requires an exit status and the terminal as it was found, and returns all that was shown.
func (s *screen) ends(status int) string {
	s.t.Helper()
	const end = "(end of the program)"
	after := make(chan *term.State, 1)
	go func() {
		_ = s.cmd.Wait() // the status is checked below
		state, _ := term.GetState(int(s.tty.Fd()))
		after <- state
		_, _ = s.tty.WriteString(end)
	}()
	s.await(end)
	if state := <-after; state == nil || *state != *s.before {
		s.t.Errorf("the terminal's modes were not restored")
	}
	if strings.LastIndex(s.all, "\x1b[?2004h") > strings.LastIndex(s.all, "\x1b[?2004l") {
		s.t.Errorf("bracketed paste was left on")
	}
	if got := s.cmd.ProcessState.ExitCode(); got != status {
		s.t.Fatalf("%q exited %d, want %d:\n%s", s.cmd.Args[1:], got, status, s.all)
	}
	return strings.ReplaceAll(strings.TrimSuffix(s.all, end), "\r\n", "\n")
}
