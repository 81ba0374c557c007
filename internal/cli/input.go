package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/holdfast/holdfast/internal/prose"
)

// textInput is where a new text comes from.
type textInput struct{ text, file string }

func (in *textInput) flags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.text, "text", "", "the new text (default: from your editor, or from stdin)")
	cmd.Flags().StringVar(&in.file, "file", "", "a file with the new text")
}

func (a *app) newText(in textInput, args []string, old string) (string, error) {
	switch given := cmp.Or(in.text, strings.Join(args, "")); {
	case given != "":
		return given, nil
	case in.file == "" && a.interactive():
		return a.edit(old)
	}
	return a.readText(in.file)
}

// edit opens the user's editor on a text.
func (a *app) edit(old string) (edited string, err error) {
	file, err := os.CreateTemp("", "holdfast-*.md")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.Remove(file.Name())) }()
	if _, err := file.WriteString(old + "\n"); errors.Join(err, file.Close()) != nil {
		return "", fmt.Errorf("cannot write %s for the editor; give the text with --text or --file", file.Name())
	}
	words := strings.Fields(cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), "vi"))
	editor := exec.Command(words[0], append(words[1:], file.Name())...)
	editor.Stdin, editor.Stdout, editor.Stderr = a.stdin, a.out.w, a.err.w
	if err := editor.Run(); err != nil {
		return "", fmt.Errorf("the editor failed (%w); set EDITOR, or give the text with --text or --file", err)
	}
	return a.readText(file.Name())
}

// textLimit bounds a text that is read whole.
const textLimit = 4 << 20

// readText reads a file, or with no name or "-" stdin, in any encoding that people save.
func (a *app) readText(name string) (string, error) {
	in := a.stdin
	if name == "" || name == "-" {
		name = "stdin"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return "", fmt.Errorf("%w; check the path", err)
		}
		defer func() { _ = file.Close() }() // only read
		in = file
	}
	data, err := io.ReadAll(io.LimitReader(in, textLimit+1))
	if len(data) > textLimit {
		err = errors.New("it is over the limit of 4 MiB")
	}
	content := ""
	if err == nil {
		if content, err = prose.Decode(data); err != nil {
			return "", fmt.Errorf("cannot use %s: %w", name, err)
		}
	}
	if err == nil && strings.TrimSpace(content) == "" {
		err = errors.New("it is empty")
	}
	if err != nil {
		return "", fmt.Errorf("cannot use %s: %w; give the text as a file or on stdin", name, err)
	}
	return content, nil
}

func (a *app) interactive() bool { return !a.json && a.out.terminal && a.stdinIsTerminal() }

func (a *app) stdinIsTerminal() bool {
	file, ok := a.stdin.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (a *app) agrees(question string) bool {
	a.out.write("\n" + question + " [y/N] ")
	answer, _ := bufio.NewReader(a.stdin).ReadString('\n') // no answer is a no
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}
