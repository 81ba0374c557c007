package cli

import (
	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) export() *cobra.Command {
	var packet string
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the record as signed JSON Lines",
		Long: "Write the record to stdout as JSON Lines that end in a signed head, with or without --json.\n" +
			"A whole export holds the private chain too: your prompts, and what the hooks observed.",
		Example: "  holdfast export > record.jsonl\n  holdfast export | holdfast verify -",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			if packet == "" {
				return p.Record.Export(a.out.jsonLines(), nil)
			}
			keep, err := work.Evidence(p, packet)
			if err != nil {
				return err
			}
			return p.Record.Export(a.out.jsonLines(), keep)
		}),
	}
	cmd.Flags().StringVar(&packet, "packet", "", "leave out every body but this packet's, and the edits and checks made while it was out")
	return cmd
}
