package cli

import (
	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin/setup"
	"github.com/holdfast/holdfast/internal/hook"
	"github.com/holdfast/holdfast/internal/prose"
)

func (a *app) doctor() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Try the installed hooks, and name the repair for what is broken",
		Long: "Run the installed hooks and MCP server against a temporary store, and check the settings and the record.\n" +
			"It exits 1 if something is broken, and 0 if there are only warnings.",
		Example: "  holdfast doctor\n  holdfast doctor --host claude --json\n  holdfast doctor --rebuild\n  holdfast doctor --salvage",
		Args:    arguments(),
	}
	names := hostFlag(cmd)
	rebuild := cmd.Flags().Bool("rebuild", false, "first derive the store's views again from the record")
	salvage := cmd.Flags().Bool("salvage", false, "only recover what can be from a damaged database, keeping the original; a person's step")
	cmd.RunE = a.run(func([]string) error {
		if *salvage {
			return a.salvage()
		}
		hosts, err := setup.Hosts(*names)
		if err != nil {
			return usageError{err}
		}
		report, err := setup.Doctor(".", hosts, hook.OpenProject, *rebuild)
		if err != nil {
			return err
		}
		return a.showVerdict(report, report.OK, func() { a.printChecks(report) })
	})
	return cmd
}

func (a *app) printChecks(report setup.Report) {
	var rows [][]styled
	for _, c := range report.Checks {
		style, detail := green, c.Detail
		if c.Status != setup.OK {
			style, detail = yellow, detail+"\nRepair: "+c.Repair
		}
		if c.Status == setup.Broken {
			style = red
		}
		rows = append(rows, []styled{style(string(c.Status)), bold(c.Name), plain(detail)})
	}
	a.out.table(rows)
	switch warnings := report.Count(setup.Warning); {
	case !report.OK:
		a.out.line("\n%s", red(prose.Count(report.Count(setup.Broken), "thing")+" to repair."))
	case warnings > 0:
		a.out.line("\nNothing is broken; %s.", prose.Count(warnings, "warning"))
	default:
		a.out.line("\n%s", green("Everything works."))
	}
}
