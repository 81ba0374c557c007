//go:build unix

package store

import "syscall"

// Detached are for [os/exec.Cmd.SysProcAttr].
func Detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
