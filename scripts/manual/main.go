// Command manual writes holdfast's man pages and shell completions for a
// release. It is a program of its own so that hooks do not pay for it.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/holdfast/holdfast/internal/cli"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: manual FOLDER VERSION")
		os.Exit(2)
	}
	if err := write(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "manual:", err)
		os.Exit(1)
	}
}

func write(dir, version string) error {
	pages, completions := filepath.Join(dir, "man", "man1"), filepath.Join(dir, "completions")
	if err := errors.Join(os.MkdirAll(pages, 0o755), os.MkdirAll(completions, 0o755)); err != nil {
		return err
	}
	root := cli.Commands()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	date := time.Now()
	if seconds, err := strconv.ParseInt(os.Getenv("SOURCE_DATE_EPOCH"), 10, 64); err == nil {
		date = time.Unix(seconds, 0)
	}
	return errors.Join(
		root.GenBashCompletionFileV2(filepath.Join(completions, "holdfast.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_holdfast")),
		root.GenFishCompletionFile(filepath.Join(completions, "holdfast.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "holdfast.ps1")),
		manual{pages, version, date.UTC()}.write(root),
	)
}
