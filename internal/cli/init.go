package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin/setup"
	"github.com/holdfast/holdfast/internal/host/registry"
)

func (a *app) install() *cobra.Command {
	var request setup.Request
	cmd := a.changeSetUp(&cobra.Command{
		Use:   "init",
		Short: "Set holdfast up in your coding agent",
		Long: "Add holdfast's hooks and MCP server to your coding agent's user settings, and switch this project on.\n" +
			"They act in no other project, unless you give --user. It adds nothing to your commits and keeps\n" +
			"your other settings. Run it again after an upgrade.",
		Example: "  holdfast init\n  holdfast init --dry-run\n  holdfast init --user --host claude",
	}, &request, setup.Init, a.printInit)
	cmd.Flags().BoolVar(&request.Project, "project", false, "put the hooks in this project's own files, not in your user settings")
	cmd.MarkFlagsMutuallyExclusive("user", "project")
	return cmd
}

// changeSetUp completes init and uninstall with the flags that both take.
func (a *app) changeSetUp(
	cmd *cobra.Command, request *setup.Request, change func(string, setup.Request) (setup.Result, error), forPerson func(setup.Result),
) *cobra.Command {
	names := hostFlag(cmd)
	cmd.Flags().BoolVar(&request.User, "user", false, "for all your projects, not just this one")
	cmd.Flags().BoolVar(&request.DryRun, "dry-run", false, "show the changes and write nothing")
	cmd.Args = arguments()
	cmd.RunE = a.run(func([]string) (err error) {
		if request.Hosts, err = setup.Hosts(*names); err != nil {
			return usageError{err}
		}
		result, err := change(".", *request)
		if err != nil {
			return err
		}
		a.warn(result.Warnings)
		return a.show(result, func() { forPerson(result) })
	})
	return cmd
}

func hostFlag(cmd *cobra.Command) *[]string {
	return cmd.Flags().StringSlice("host", nil, "only these hosts, of: "+strings.Join(registry.Names(), ", "))
}

func (a *app) printInit(r setup.Result) {
	hosts, where := strings.Join(r.Titles, ", "), cmp.Or(r.Project, "all your projects")
	switch {
	case len(r.Changes) == 0:
		a.out.line("holdfast is already set up for %s in %s. Nothing to change.", hosts, where)
	case r.DryRun:
		a.printDryRun(r.Changes)
	default:
		a.out.line("%s for %s in %s:", green("holdfast is set up"), hosts, where)
		a.printChanges(r.Changes)
		a.out.line("\n%s", strings.Join(r.Next, "\n"))
		a.out.line("Then work as always. %s checks the set-up, and %s shows what is held.", bold("holdfast doctor"), bold("holdfast status"))
		a.out.line("\nTo see what compaction has cost you so far, run %s. It writes nothing.", bold("holdfast sessions audit"))
		a.out.line("To make a project's earlier sessions searchable, run %s there.", bold("holdfast sessions import"))
	}
}

func (a *app) printChanges(changes []setup.Change) {
	for _, c := range changes {
		a.out.line("  %sd %s %s", c.Action, c.Path, faint("("+c.What+")"))
	}
}

func (a *app) printDryRun(changes []setup.Change) {
	for _, c := range changes {
		a.out.line("%s %s %s", bold("Would "+string(c.Action)), c.Path, faint("("+c.What+")"))
		a.printDiff(c.Diff)
		a.out.line("")
	}
	a.out.line("Nothing was written. The diffs leave out all that is not holdfast's; it stays as it is.")
}

func (a *app) uninstall() *cobra.Command {
	var request setup.Request
	cmd := a.changeSetUp(&cobra.Command{
		Use:     "uninstall",
		Short:   "Remove what init added, and keep the record",
		Long:    "Switch this project off, and keep its record. With the last project, the hooks leave your user settings.",
		Example: "  holdfast uninstall\n  holdfast uninstall --all --dry-run",
	}, &request, func(dir string, request setup.Request) (setup.Result, error) {
		if err := personOnly("uninstalling"); err != nil {
			return setup.Result{}, err
		}
		return setup.Uninstall(dir, request)
	}, a.printUninstall)
	cmd.Flags().BoolVar(&request.All, "all", false, "switch every project off, and take the hooks out of your user settings")
	cmd.MarkFlagsMutuallyExclusive("user", "all")
	return cmd
}

func (a *app) printUninstall(r setup.Result) {
	where := cmp.Or(r.Project, "your user settings")
	switch {
	case len(r.Changes) == 0 && len(r.Warnings) > 0:
		a.out.line("Nothing was removed from %s. The warning says what stays, and how to remove it.", where)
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
