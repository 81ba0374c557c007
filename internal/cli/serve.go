package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/mcp"
)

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
	return cmd
}

func (a *app) mcp() *cobra.Command {
	return &cobra.Command{
		Use:     "mcp",
		Short:   "Serve the MCP tools on stdin and stdout",
		Example: "  holdfast mcp",
		Args:    arguments(),
		RunE:    a.run(func([]string) error { return mcp.Serve(context.Background(), Version(), a.stdin, a.out.w) }),
	}
}
