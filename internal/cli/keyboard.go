package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"
)

// keyboard reads single keys from a terminal in raw mode.
type keyboard struct {
	app     *app
	in      *os.File
	signals chan os.Signal

	mode   sync.Mutex
	cooked *term.State // what to restore, while the terminal is raw

	pasting bool // the end of a paste has yet to come
}

const (
	ctrlC  = 0x03
	ctrlD  = 0x04
	escape = 0x1b

	// With bracketed paste on, a terminal marks what is pasted.
	pasteOn, pasteOff    = "\x1b[?2004h", "\x1b[?2004l"
	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"

	// keyGap parts two keys. What comes closer together was pasted, or is one key held down.
	keyGap = 40 * time.Millisecond
	// sequenceGap is how long a slow link may take over the rest of a paste or an escape sequence.
	sequenceGap = 500 * time.Millisecond

	exitSignal = 128 // plus the signal's number, as shells have it
)

var (
	errQuit        = errors.New("no more input")
	errInterrupted = exitStatus(exitSignal + int(syscall.SIGINT))
)

// takeKeyboard needs an interactive app. The terminal is restored by close, and by a signal that ends the process.
func (a *app) takeKeyboard() (*keyboard, error) {
	k := &keyboard{app: a, in: a.stdin.(*os.File), signals: make(chan os.Signal, 1)}
	signal.Notify(k.signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	go func() {
		for received := range k.signals {
			k.mode.Lock()
			if k.cooked != nil || received == syscall.SIGTERM || received == syscall.SIGHUP { // else it is meant for the editor
				k.restore()
				os.Exit(exitSignal + int(received.(syscall.Signal)))
			}
			k.mode.Unlock()
		}
	}()
	if err := k.setRaw(true); err != nil {
		k.close()
		return nil, fmt.Errorf("cannot read single keys from this terminal (%w); use --list", err)
	}
	return k, nil
}

func (k *keyboard) close() {
	_ = k.setRaw(false) // cannot fail
	signal.Stop(k.signals)
	close(k.signals)
}

func (k *keyboard) setRaw(raw bool) (err error) {
	k.mode.Lock()
	defer k.mode.Unlock()
	if !raw {
		k.restore()
	} else if k.cooked, err = term.MakeRaw(int(k.in.Fd())); err == nil {
		k.tell(pasteOn)
	}
	k.app.out.raw, k.app.err.raw = k.cooked != nil, k.cooked != nil && k.app.err.terminal
	return err
}

func (k *keyboard) restore() {
	if k.cooked != nil {
		k.tell(pasteOff)
		_ = term.Restore(int(k.in.Fd()), k.cooked) // fails only once the terminal is gone
		k.cooked = nil
	}
}

func (k *keyboard) tell(code string) {
	if !k.app.out.dumb {
		_, _ = io.WriteString(k.app.out.w, code) // the next line reports a terminal that is gone
	}
}

// burst waits for input, and returns all that comes with no pause.
func (k *keyboard) burst() (string, error) {
	var all []byte
	for chunk := make([]byte, 4096); ; {
		n, err := k.in.Read(chunk)
		if err != nil {
			return "", errQuit
		}
		all = append(all, chunk[:n]...)
		gap := keyGap
		if unfinished(all) {
			gap = sequenceGap
		}
		if !inputWithin(k.in, gap) {
			return string(all), nil
		}
	}
}

// unfinished reports whether input ends inside a paste or an escape sequence.
func unfinished(input []byte) bool {
	if bytes.LastIndex(input, []byte(pasteStart)) > bytes.LastIndex(input, []byte(pasteEnd)) {
		return true
	}
	at := bytes.LastIndexByte(input, escape)
	return at >= 0 && len(bytes.TrimLeft(input[at+1:], "[O0123456789;")) == 0
}

// choose prints a prompt and waits for one of some keys. It passes over what was
// typed before the prompt could be read, and over all that is not one key by itself.
func (k *keyboard) choose(prompt, keys string) (byte, error) {
	for inputWithin(k.in, 0) {
		if _, err := k.key(); err != nil {
			return 0, err
		}
	}
	k.app.out.prompt(prompt)
	for {
		key, err := k.key()
		if err != nil {
			k.app.out.line("")
			return 0, err
		}
		if strings.IndexByte(keys, key) >= 0 {
			k.app.out.line("%s", strings.TrimSpace(string(rune(key))))
			return key, nil
		}
	}
}

// key is 0 for input that is not one key.
func (k *keyboard) key() (byte, error) {
	input, err := k.burst()
	inPaste := k.pasting
	if start, end := strings.LastIndex(input, pasteStart), strings.LastIndex(input, pasteEnd); start != end {
		k.pasting, inPaste = start > end, true
	}
	switch {
	case err != nil:
		return 0, err
	case input == string(rune(ctrlC)), !inPaste && strings.ContainsRune(input, ctrlC):
		return 0, errInterrupted
	case inPaste, len(input) > 1:
		return 0, nil
	case input[0] == ctrlD:
		return 0, errQuit
	}
	return input[0], nil
}

// agrees takes y for a yes, and n or Enter for a no.
func (k *keyboard) agrees(question string) (bool, error) {
	key, err := k.choose(question+" [y/N]", "yYnNq\r\n")
	if key == 'q' {
		err = errQuit
	}
	return key == 'y' || key == 'Y', err
}

// editable reports whether editLine can show a text: it takes each character for one column.
func (k *keyboard) editable(s string) bool {
	odd := func(r rune) bool { return r < ' ' || columns(string(r)) != 1 }
	return !k.app.out.dumb && len(s) <= 1000 && printable(s) == s && !strings.ContainsFunc(s, odd)
}

// editLine lets the person change a text in place. Escape and Ctrl-C give the old one back.
func (k *keyboard) editLine(old string) (string, error) {
	input := &lineInput{keys: k, pending: old}
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{input, k.app.out.w}, "> ")
	if err := editor.SetSize(cmp.Or(k.app.out.width, 80), 24); err != nil {
		return old, err
	}
	line, err := editor.ReadLine()
	if err != nil {
		k.app.out.line("")
		return old, input.failure
	}
	return line, nil
}

// lineInput types a text into the line editor, and then passes the keyboard on.
type lineInput struct {
	keys    *keyboard
	pending string
	failure error
}

func (in *lineInput) Read(data []byte) (int, error) {
	if in.pending == "" {
		if in.pending, in.failure = in.keys.burst(); in.failure != nil || in.pending == string(rune(escape)) {
			return 0, io.EOF
		}
		if before, rest, pasted := strings.Cut(in.pending, pasteStart); pasted { // its line breaks must not end the line
			paste, after, _ := strings.Cut(rest, pasteEnd)
			in.pending = before + printable(strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ").Replace(paste)) + after
		}
	}
	n := copy(data, in.pending)
	in.pending = in.pending[n:]
	return n, nil
}

// editElsewhere lends the terminal to the person's editor.
func (k *keyboard) editElsewhere(old string) (string, error) {
	_ = k.setRaw(false) // cannot fail
	edited, err := k.app.edit(old)
	if k.setRaw(true) != nil {
		return "", errQuit
	}
	return edited, err
}
