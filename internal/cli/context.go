package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) context() *cobra.Command {
	var budget int
	var noTouch bool
	cmd := &cobra.Command{
		Use:     "context TASK",
		Short:   "Pack the reviewed knowledge that bears on a task",
		Example: `  holdfast context "add seats to invoices" --budget 2000`,
		Args:    arguments("TASK"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			if budget < 1 || strings.TrimSpace(args[0]) == "" {
				return usagef("context needs a task, and a --budget of at least 1 character")
			}
			made, err := search.BuildPack(p, caller("").Author, args[0], budget, !noTouch)
			if made == nil {
				return err
			} else if err != nil {
				a.warn([]string{"the pack is not recorded, so no output can name it: " + err.Error()})
			}
			return a.show(made, func() {
				if made.Text != "" {
					a.out.line("%s", made.Text)
				}
				a.err.line("%s: %s.", made.ID, prose.Count(len(made.Items), "item"))
				if len(made.Items)+len(made.Excluded) == 0 {
					a.err.line("A pack has only what you reviewed and kept. `holdfast search` looks through everything.")
				}
				for _, out := range made.Excluded {
					a.err.line("Left out %s %s: %s.", out.Kind, out.ID, out.Reason)
				}
			})
		}),
	}
	cmd.Flags().IntVar(&budget, "budget", search.UsualBudget, "at most this many characters")
	cmd.Flags().BoolVar(&noTouch, "no-touch", false, "write nothing: neither the pack nor the use of its facts")
	return cmd
}
