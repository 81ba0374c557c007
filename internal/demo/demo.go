// Package demo plays a short session through the real hook, in a temporary project.
package demo

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Turn is one prompt and the receipt that it got.
type Turn struct {
	Prompt  string `json:"prompt"`
	Receipt string `json:"receipt"`
}

// Played is what the session showed.
type Played struct {
	Turns    []Turn `json:"turns"`
	Summary  string `json:"summary"` // scripted; all the rest comes from the hook
	Brief    string `json:"brief"`
	Receipt  string `json:"receipt"`
	Verified string `json:"verified"`
}

var prompts = []string{
	"We're adding team seats to billing. No ORMs, raw SQL only.",
	"Don't touch frontend/, the design team is rewriting it.",
	"finance got burned by a late export last quarter",
	"No, the billing service runs on port 9090, not 8080.",
	"add the seats table and wire it into invoices",
}

const summary = "The user is adding team seats to a billing service. The database layer and the frontend were discussed. " +
	"Next step: continue with the implementation."

// stage runs this very binary with a home and a store of its own.
type stage struct{ binary, dir string }

// Play runs the session. It reads and changes nothing of the user's.
func Play() (played Played, err error) {
	var s stage
	if s.binary, err = os.Executable(); err != nil {
		return played, err
	}
	if s.dir, err = os.MkdirTemp("", "holdfast-demo-"); err != nil {
		return played, fmt.Errorf("%w; set TMPDIR to a folder that can be written", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(s.dir)) }()

	for _, prompt := range prompts {
		answer, err := s.hook(payload{Event: "UserPromptSubmit", Prompt: prompt})
		if err != nil {
			return played, err
		}
		played.Turns = append(played.Turns, Turn{prompt, answer.Receipt})
	}
	answer, err := s.hook(payload{Event: "SessionStart", Source: "compact"})
	if err != nil {
		return played, err
	}
	played.Summary, played.Brief, played.Receipt = summary, answer.Specific.Context, answer.Receipt
	verdict, err := s.run(nil, "verify")
	verdict, _, _ = bytes.Cut(verdict, []byte("\n"))
	played.Verified = string(verdict)
	return played, err
}

type payload struct {
	Event   string `json:"hook_event_name"`
	Session string `json:"session_id"`
	Prompt  string `json:"prompt,omitempty"`
	Source  string `json:"source,omitempty"`
}

type answer struct {
	Specific struct {
		Context string `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
	Receipt string `json:"systemMessage"`
}

func (s stage) hook(p payload) (a answer, err error) {
	p.Session = "demo"
	input, err := json.Marshal(p)
	if err != nil {
		return a, err
	}
	output, err := s.run(input, "hook", "claude")
	if err != nil || len(output) == 0 {
		return a, err
	}
	return a, json.Unmarshal(output, &a)
}

func (s stage) run(input []byte, args ...string) ([]byte, error) {
	cmd := exec.Command(s.binary, args...)
	cmd.Dir, cmd.Stdin = s.dir, bytes.NewReader(input)
	cmd.Env = []string{"HOME=" + s.dir, "USERPROFILE=" + s.dir, "HOLDFAST_DIR=" + filepath.Join(s.dir, "store")}
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("the demo's `holdfast %s` failed: %w", args[0], err)
	}
	return output, nil
}
