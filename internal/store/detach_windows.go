package store

import "syscall"

const noConsole = 0x8 // DETACHED_PROCESS

// Detached are for [os/exec.Cmd.SysProcAttr].
func Detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP | noConsole}
}
