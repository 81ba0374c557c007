package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

// EntryEvent is what a command reads on stdin.
type EntryEvent struct {
	Kind    EntryEventKind `json:"event"`
	ID      string         `json:"id"` // empty for a validator: nothing is written yet
	Key     string         `json:"key"`
	Value   string         `json:"value"`
	Type    string         `json:"type"`
	Author  record.Author  `json:"author"`
	Session string         `json:"session"`
	Persist bool           `json:"persist"`
}

// EntryEventKind says what happens to the entry.
type EntryEventKind string

// The kinds.
const (
	OnWrite  EntryEventKind = "memory.write"
	OnForget EntryEventKind = "memory.forget"
)

const (
	defaultTimeout = 5 * time.Second

	// reacting keeps a listener that calls holdfast from calling itself for ever.
	reacting = "HOLDFAST_REACTING"
)

// Validate asks each validator about a write. One that fails, or does not
// answer in time, refuses it.
func Validate(p *Project, e EntryEvent) error {
	if err := p.Settings.Fault("validator.command"); err != nil {
		return err
	}
	for _, command := range p.Settings.Validators {
		if err := runCommand(p, command, e); err != nil {
			return fmt.Errorf("a validator refused [%s]: %w", e.Key, err)
		}
	}
	return nil
}

// TellListeners tells each listener of writes that are already on the record, and
// returns a warning for each listener that failed.
func TellListeners(p *Project, events ...EntryEvent) (warnings []string) {
	for _, command := range p.Settings.Listeners {
		var failure error
		for _, e := range events {
			failure = cmp.Or(failure, runCommand(p, command, e))
		}
		if failure != nil {
			warnings = append(warnings, fmt.Sprintf("a listener failed (%v); the write itself is safe", failure))
		}
	}
	return warnings
}

func runCommand(p *Project, command Command, e EntryEvent) error {
	if os.Getenv(reacting) == command.Command {
		return nil
	}
	input, err := record.Encode(e)
	if err != nil {
		return err
	}
	timeout := cmp.Or(command.Timeout.Duration, defaultTimeout)
	if !p.Deadline.IsZero() {
		// Half of what is left, so that a hook still has time to write.
		timeout = min(timeout, time.Until(p.Deadline)/2)
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()

	// Not the working tree: a cloned repository must not get to supply the command.
	if err := os.MkdirAll(p.Store, 0o700); err != nil {
		return err
	}
	var said firstBytes
	cmd := shell(ctx, command.Command)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = p.Store, bytes.NewReader(append(input, '\n')), &said, &said
	cmd.Env = append(os.Environ(), reacting+"="+command.Command, "HOLDFAST_DIR="+p.Store, "HOLDFAST_PROJECT="+p.Root)
	cmd.WaitDelay = 20 * time.Millisecond // a child left in the background holds the pipes open

	err = cmd.Run()
	switch reason := prose.Line(string(said), 500); {
	case cmd.ProcessState != nil && cmd.ProcessState.Success():
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("`%s` timed out after %s; speed it up or raise its timeout in config.toml",
			command.Command, max(timeout, 0).Round(time.Millisecond))
	case reason != "":
		return errors.New(reason)
	}
	return fmt.Errorf("`%s`: %w", command.Command, err)
}

// firstBytes keeps the start of an output that may have no end.
type firstBytes []byte

func (b *firstBytes) Write(data []byte) (int, error) {
	*b = append(*b, data[:min(len(data), 4096-len(*b))]...)
	return len(data), nil
}
