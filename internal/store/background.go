package store

import (
	"os"
	"os/exec"
)

// Again prepares another run of this program for the same project. It has no pipe of the host's, which would wait for it.
func (p Place) Again(args ...string) *exec.Cmd {
	self, err := os.Executable()
	cmd := exec.Command(self, args...)
	if cmd.Dir, cmd.SysProcAttr = p.Root, Detached(); err != nil {
		cmd.Err = err
	}
	if os.Getenv("HOLDFAST_DIR") != "" { // it may be relative
		cmd.Env = append(os.Environ(), "HOLDFAST_DIR="+p.Store)
	}
	return cmd
}

// InBackground starts a command that outlives the hook. It does not wait.
func (p Place) InBackground(args ...string) error {
	cmd := p.Again(args...)
	if err := cmd.Start(); err != nil {
		return err
	}
	return cmd.Process.Release()
}
