package work

import (
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Ran is the outcome of `work run`.
type Ran struct {
	Packet  string  `json:"packet"`
	Command string  `json:"command"`
	Exit    int     `json:"exit"`
	Checks  []Check `json:"checks"`
}

// signalled is the status of a command that a signal ended.
const signalled = 128

// Run runs a check for a packet and records how it ended, as observed: nobody
// gets to say the result. If the record fails, the outcome is returned all the same.
func (d Desk) Run(id, sessionID string, cmd *exec.Cmd) (*Ran, error) {
	packet, err := d.ready(id, KindRun)
	if err != nil {
		return nil, err
	}
	if packet.Worktree != d.Worktree {
		return nil, fmt.Errorf("packet %s belongs to the worktree %q; run its checks there", packet.ID, packet.Worktree)
	}
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	output, err := runTapped(cmd)
	if cmd.ProcessState == nil {
		return nil, fmt.Errorf("cannot run the check: %w; for a pipeline or a shell built-in, use `sh -c '…'`", err)
	}
	exit := cmd.ProcessState.ExitCode()
	if exit < 0 {
		exit = signalled
	}
	line := shell.Join(cmd.Args)
	checks := shell.Checks(line, exit, output)
	if len(checks) == 0 {
		checks = []shell.Check{{Kind: AnyCheck, Command: line, Outcome: shell.Passed}}
		if exit != 0 {
			checks[0].Outcome, checks[0].Failing = shell.Failed, shell.Failing(output)
		}
	}
	sighting := Eye{Place: d.Place, Cwd: cwd}.Command(Command{Line: line, Exit: &exit, Packet: packet.ID}, checks)
	command, _ := sighting.body.(Command)
	err = d.Record.Write(record.Durable, func(tx *record.Tx) error {
		s, err := session.Find(tx, sessionID)
		if s == nil {
			return errors.Join(err, sighting.Record(tx, ""))
		}
		return sighting.Record(tx, s.Subject)
	})
	return &Ran{packet.ID, command.Line, exit, command.Checks}, err
}
