package cli

import (
	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/admin/setup"
	"github.com/holdfast/holdfast/internal/hook"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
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
		if a.user {
			return usagef("--user goes with --salvage; `holdfast verify --user` checks your personal rules")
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
	return a.orPersonal("with --salvage, recover your personal rules", cmd)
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

func (a *app) salvage() error {
	if err := personOnly("salvaging a store"); err != nil {
		return err
	}
	result, err := admin.Salvage(".", a.user)
	if err != nil {
		return err
	}
	return a.show(result, func() { a.printSalvaged(result) })
}

func (a *app) printSalvaged(s record.Salvaged) {
	if s.Original == "" {
		a.out.line("The events are whole, so there was nothing to salvage. The views were derived again from them.")
		return
	}
	a.out.line("%s %s.", green("Salvaged"), prose.Count(int(s.Kept+s.Carried), "event"))
	if s.Carried > 0 {
		a.out.line("%d of them lay past a break in their chain, and are on a new chain with new ids.", s.Carried)
	}
	if len(s.Unchecked) > 0 {
		a.out.line("The time, kind and author of %s could not be checked, since the event before is gone.", prose.List(s.Unchecked, 5))
	}
	for _, loss := range s.Lost {
		a.out.line("%s %s", red("Lost:"), describeLoss(loss))
	}
	if len(s.Lost) == 0 {
		a.out.line("No event that is known of was lost.")
	} else {
		a.out.line("Look over `holdfast list` and `holdfast guard list`: a rule may be gone, or one that was withdrawn may be back.")
		a.out.line("`holdfast import` of an export, or `holdfast sync`, brings back what they have.")
	}
	a.out.line("The damaged files are kept, byte for byte, in %s until the next purge.", s.Original)
}

func describeLoss(loss record.Loss) string {
	what := prose.Count(int(loss.Events), "event")
	switch {
	case loss.First == "":
		return what + " of a chain whose name is gone"
	case loss.Events == 1:
		what += ", " + loss.First
	default:
		what += ", " + loss.First + " to " + loss.Last
	}
	if loss.After != "" {
		what += ", after " + prose.MinuteOf(loss.After)
	}
	if loss.Before != "" {
		what += ", before " + prose.MinuteOf(loss.Before)
	}
	return what
}
