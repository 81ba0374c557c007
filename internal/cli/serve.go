package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin/setup"
	"github.com/holdfast/holdfast/internal/hook"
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
	return cmd
}

func (a *app) mcp() *cobra.Command {
	var plugin bool
	cmd := &cobra.Command{
		Use:     "mcp",
		Short:   "Serve the MCP tools on stdin and stdout",
		Example: "  holdfast mcp",
		Args:    arguments(),
		RunE: a.run(func([]string) error {
			server := mcp.Server{Version: Version(), Open: hook.OpenProject, Empty: plugin && setup.ServerSuperseded()}
			return server.Serve(a.stdin, a.out.w)
		}),
	}
	cmd.Flags().BoolVar(&plugin, "plugin", false, pluginHelp)
	return cmd
}
