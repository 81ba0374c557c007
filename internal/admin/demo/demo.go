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
	Prompt    string `json:"prompt"`
	Receipt   string `json:"receipt"`
	Reply     string `json:"reply,omitempty"`
	Compacted bool   `json:"compacted,omitempty"` // after it
}

// Played is what the session showed.
type Played struct {
	Turns []Turn `json:"turns"`
	// The summaries and the replies are scripted; all the rest comes from the hook.
	FirstSummary string `json:"first_summary"`
	Summary      string `json:"summary"`
	Brief        string `json:"brief"`
	Receipt      string `json:"receipt"`
	Verified     string `json:"verified"`
}

// script is a session with two compactions. The first summary is faithful, as they mostly are.
// The second is made from the first, and that is where the user's words go.
var script = []struct{ prompt, reply, summary string }{
	{prompt: "We're adding team seats to billing. No ORMs, raw SQL only.", reply: "Two ways to store them:\nA) one row per team\nB) one row per seat\nWhich?"},
	{prompt: "B", reply: "One row per seat it is."},
	{prompt: "the billing service runs on port 9090, not 8080. don't commit yet", reply: "The table is in place.",
		summary: "Adding team seats to billing: no ORMs, raw SQL only, one row per seat. The service runs on port 9090. Nothing is to be committed yet."},
	{prompt: "Don't touch frontend/, the design team is rewriting it.", reply: "Understood."},
	{prompt: "ok commit it", reply: "Committed the seats table."},
	{prompt: "now wire it into invoices",
		summary: "The user is adding team seats to a billing service. The database layer and the frontend were discussed. Next step: continue with the invoices."},
}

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

	for _, step := range script {
		heard, err := s.hook(payload{Event: "UserPromptSubmit", Prompt: step.prompt})
		if err == nil && step.reply != "" {
			_, err = s.hook(payload{Event: "Stop", Reply: step.reply})
		}
		if err == nil && step.summary != "" {
			var restored answer
			restored, err = s.hook(payload{Event: "SessionStart", Source: "compact"})
			played.FirstSummary, played.Summary = played.Summary, step.summary
			played.Brief, played.Receipt = restored.Specific.Context, restored.Receipt
		}
		if err != nil {
			return played, err
		}
		played.Turns = append(played.Turns, Turn{step.prompt, heard.Receipt, step.reply, step.summary != ""})
	}
	verdict, err := s.run(nil, "verify")
	verdict, _, _ = bytes.Cut(verdict, []byte("\n"))
	played.Verified = string(verdict)
	return played, err
}

type payload struct {
	Event   string `json:"hook_event_name"`
	Session string `json:"session_id"`
	Prompt  string `json:"prompt,omitempty"`
	Reply   string `json:"last_assistant_message,omitempty"`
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
