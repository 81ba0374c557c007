package store

import "syscall"

// hiddenConsole is CREATE_NO_WINDOW. With no console at all, each git that the process starts would open a window.
const hiddenConsole = 0x08000000

// Detached are for [os/exec.Cmd.SysProcAttr].
func Detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP | hiddenConsole}
}
