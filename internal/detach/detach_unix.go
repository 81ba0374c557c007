//go:build unix

// Package detach lets a process outlive the one that starts it, and its terminal.
package detach

import "syscall"

// Attributes are for [os/exec.Cmd.SysProcAttr].
func Attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
