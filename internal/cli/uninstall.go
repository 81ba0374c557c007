package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin/setup"
)

func (a *app) uninstall() *cobra.Command {
	return a.changeSetUp(&cobra.Command{
		Use:     "uninstall",
		Short:   "Remove what init added, and keep the record",
		Example: "  holdfast uninstall\n  holdfast uninstall --user --dry-run",
	}, func(dir string, request setup.Request) (setup.Result, error) {
		if err := personOnly("uninstalling"); err != nil {
			return setup.Result{}, err
		}
		return setup.Uninstall(dir, request)
	}, a.printUninstall)
}

func (a *app) printUninstall(r setup.Result) {
	where := cmp.Or(r.Project, "your user settings")
	switch {
	case len(r.Changes) == 0 && len(r.Warnings) > 0:
		a.out.line("`holdfast init` has added nothing to %s. Nothing to change.", where)
	case len(r.Changes) == 0:
		a.out.line("holdfast is not set up in %s. Nothing to change.", where)
	case r.DryRun:
		a.printDryRun(r.Changes)
	default:
		a.out.line("Removed holdfast from %s:", where)
		a.printChanges(r.Changes)
	}
	if r.Store != "" {
		a.out.line("This project's record stays in %s. To erase it, delete that folder.", r.Store)
	}
}
