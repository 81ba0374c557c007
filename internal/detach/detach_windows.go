// Package detach lets a process outlive the one that starts it, and its terminal.
package detach

import "syscall"

const noConsole = 0x8 // DETACHED_PROCESS

// Attributes are for [os/exec.Cmd.SysProcAttr].
func Attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP | noConsole}
}
