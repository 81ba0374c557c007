package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin/setup"
	"github.com/holdfast/holdfast/internal/admin/statusline"
	"github.com/holdfast/holdfast/internal/hook"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/claude"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/mcp"
)

const pluginHelp = "this command is the plugin's, and gives way to one that init installed"

// hook is here for its help. A host's call never reaches the command tree.
func (a *app) hook() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook HOST",
		Short: "Answer one hook of a host",
		Long: "Read one payload on stdin and answer it. It always exits 0, within two seconds.\n" +
			"HOST is one of: " + strings.Join(registry.Names(), ", ") + ". HOLDFAST_DISABLE=1 turns it off.",
		Example: "  holdfast hook claude < payload.json",
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.Flags().Int("part", 1, "which part of a long brief to give")
	cmd.Flags().Bool("user", false, "this command is the user's, for a host that would run a project's as well")
	cmd.Flags().Bool("plugin", false, pluginHelp)
	cmd.Flags().Bool("opt-in", false, "act only in a project that init has switched on")
	return cmd
}

func (a *app) mcp() *cobra.Command {
	var plugin bool
	var optIn string
	cmd := &cobra.Command{
		Use:     "mcp",
		Short:   "Serve the MCP tools on stdin and stdout",
		Example: "  holdfast mcp",
		Args:    arguments(),
		RunE: a.run(func([]string) error {
			server := mcp.Server{Version: Version(), Open: hook.OpenProject, OptIn: optIn, Empty: plugin && setup.ServerSuperseded()}
			if optIn != "" {
				h, err := registry.Find(optIn)
				if err != nil {
					return usageError{err}
				}
				server.Empty, server.Placeholder = setup.ServerDormant(h, mcp.Folder()), h.Setup(host.Scope{}).FaultsEmptyServer
			}
			return server.Serve(a.stdin, a.out.w)
		}),
	}
	cmd.Flags().BoolVar(&plugin, "plugin", false, pluginHelp)
	cmd.Flags().StringVar(&optIn, "opt-in", "", "offer tools only in a project that init has switched on in this `HOST`")
	return cmd
}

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
