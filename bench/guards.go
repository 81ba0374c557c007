//go:build linux

package main

import (
	"fmt"
	"os/exec"
)

const manyGuards = 100

// setManyGuards makes a project with guards of each kind. The hook reads no record for them, so it needs no events.
func (s *testStore) setManyGuards() error {
	s.guarded = s.Dir + "-guarded"
	err := mustSucceed(exec.Command("git", "init", "-q", s.guarded))
	for n := 0; n < manyGuards && err == nil; n++ {
		kinds := [...]string{"--command=git push remote%d", "--command=tool%d destroy -f|--force", "--path=db%d/migrations/**", "--path=*.key%d"}
		cmd := s.command("", "guard", "add", fmt.Sprintf(kinds[n%len(kinds)], n), "--reason", "It has gone wrong before")
		cmd.Dir = s.guarded
		err = mustSucceed(cmd)
	}
	return err
}

func (s *testStore) manyGuardsCase(setting string) *subject {
	there := *s
	there.Dir = s.guarded
	return &subject{
		name: fmt.Sprintf("hook before a tool call, %d guards", manyGuards), setting: setting, hook: true,
		command: func(round int) *exec.Cmd { return there.hook("PreToolUse", liveSession(0), callBefore(round)) },
	}
}
