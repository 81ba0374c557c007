package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin/statusline"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/claude"
)

func (a *app) statusline() *cobra.Command {
	return &cobra.Command{
		Use:   "statusline",
		Short: "Print a line for Claude Code's status line",
		Long: "Read Claude Code's status-line JSON on stdin, and print the rules held, the context in use and the pending reviews.\n" +
			"It writes nothing, and exits 0 whatever the input or the store is like.",
		Example: "  holdfast statusline\n  printf '%s' \"$input\" | holdfast statusline --json",
		Args:    arguments(),
		RunE: a.run(func([]string) error {
			glance := a.readGlance()
			glance.Session = caller(glance.Session).Session
			line := statusline.Of(glance)
			return a.show(line, func() { a.out.verbatim("%s", line.Text) })
		}),
	}
}

// readGlance does not wait for a person to type, nor long for a pipe that stays silent.
func (a *app) readGlance() host.Glance {
	if a.stdinIsTerminal() {
		return host.Glance{}
	}
	read := make(chan host.Glance, 1)
	go func() { read <- claude.ReadGlance(a.stdin) }()
	select {
	case glance := <-read:
		return glance
	case <-time.After(500 * time.Millisecond):
		return host.Glance{}
	}
}
