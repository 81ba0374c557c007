package cli

import (
	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin/workspace"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) workspace() *cobra.Command {
	show := &cobra.Command{
		Use:     "show",
		Short:   "Show this workspace's id",
		Example: "  holdfast workspace show",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			w, err := workspace.Show(p.Record)
			if err != nil {
				return err
			}
			return a.show(w, func() { a.printWorkspace(w) })
		}),
	}
	adopt := a.governed(&cobra.Command{
		Use:     "adopt ID",
		Short:   "Take another workspace's id, so that its exports can be imported",
		Example: "  holdfast workspace adopt ws-9f2c41d07a3b5e61",
		Args:    arguments("ID"),
	}, func(_ *store.Project, args []string) (store.Operation, error) {
		return workspace.Adopt(args[0]), nil
	})
	cmd := &cobra.Command{
		Use:     "workspace",
		Short:   "Show or change the id that says whose record this is",
		Example: show.Example + "\n" + adopt.Example,
		Args:    subcommand,
		RunE:    show.RunE,
	}
	cmd.AddCommand(show, adopt)
	return cmd
}

func (a *app) printWorkspace(w workspace.Identity) {
	if w.ID == "" {
		a.out.line("This workspace has no id yet. It gets one with its first event, or from the first export that is imported.")
		return
	}
	a.out.line("%s", w.ID)
	if len(w.Earlier) > 0 {
		a.out.line("Earlier: %s", prose.List(w.Earlier, len(w.Earlier)))
	}
}
