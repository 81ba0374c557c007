package cli

import (
	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
)

func (a *app) export() *cobra.Command {
	return &cobra.Command{
		Use:   "export",
		Short: "Write the record as signed JSON Lines",
		Long: "Write the record to stdout as JSON Lines that end in a signed head, with or without --json.\n" +
			"A whole export holds the private chain too: your prompts, and what the hooks observed.",
		Example: "  holdfast export > record.jsonl\n  holdfast export | holdfast verify -",
		Args:    arguments(),
		RunE: a.inProject(func(p *project.Project, _ []string) error {
			var keep func(record.Event) bool // nil keeps every body
			return p.Record.Export(a.out.w, keep)
		}),
	}
}
