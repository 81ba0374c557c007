package store

import (
	"context"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

// shell passes the command line as it is: cmd.exe does not read Go's quoting.
func shell(ctx context.Context, command string) *exec.Cmd {
	system, _ := windows.GetSystemDirectory() // a host may have stripped PATH, which is the fallback
	cmd := exec.CommandContext(ctx, filepath.Join(system, "cmd.exe"))
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + command + `"`}
	return cmd
}
