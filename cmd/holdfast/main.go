// A short-lived process has no use for following a container's CPU limit, and each hook would pay to look it up.
//go:debug containermaxprocs=0
//go:debug updatemaxprocs=0

// Command holdfast is memory for coding agents that compaction cannot touch.
package main

import (
	"os"

	"github.com/holdfast/holdfast/internal/cli"
	"github.com/holdfast/holdfast/internal/hook"
)

func main() {
	growStack(len(os.Args))
	// A hook skips the command tree: it costs time, and its usage errors would block the host.
	if args := os.Args[1:]; hook.Called(args) {
		hook.Run(args[1:], os.Stdin, os.Stdout, func() { os.Exit(0) })
		return
	}
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// growStack takes in one step, while there is nothing to copy, the stack that SQLite would grow in five.
//
//go:noinline
func growStack(i int) byte {
	var room [20 << 10]byte
	return room[i%len(room)]
}
