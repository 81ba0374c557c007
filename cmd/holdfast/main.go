// Command holdfast is memory for coding agents that compaction cannot touch.
package main

import (
	"os"

	"github.com/holdfast/holdfast/internal/cli"
	"github.com/holdfast/holdfast/internal/hook"
)

func main() {
	// A hook skips the command tree: it costs time, and its usage errors would block the host.
	if args := os.Args[1:]; hook.Called(args) {
		hook.Run(args[1:], os.Stdin, os.Stdout, func() { os.Exit(0) })
		return
	}
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
