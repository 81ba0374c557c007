package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/text"
)

func (a *app) verify() *cobra.Command {
	var head string
	var accept bool
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check that the record is whole and unedited",
		Long: "Check every chain, every view, and the head that is kept outside the store.\n" +
			"It exits 1 if it finds a problem.",
		Example: "  holdfast verify\n  holdfast verify --head 9f2c41d0\n  holdfast verify --accept-head",
		Args:    arguments(),
		RunE: a.inProject(func(p *project.Project, _ []string) error {
			if head != "" && (len(head) < 8 || strings.Trim(strings.ToLower(head), "0123456789abcdef") != "") {
				return usagef("--head takes at least 8 hexadecimal digits, as `holdfast status` prints them")
			}
			if accept {
				if err := a.acceptHead(p); err != nil {
					return err
				}
			}
			report, err := p.Record.Verify(head)
			if err != nil {
				return err
			}
			return a.showReport(report)
		}),
	}
	cmd.Flags().StringVar(&head, "head", "", "a head, noted earlier, that the record must have passed through")
	cmd.Flags().BoolVar(&accept, "accept-head", false, "after a deliberate restore, accept on the record that later events are gone")
	return cmd
}

func (a *app) acceptHead(p *project.Project) error {
	if err := personOnly("accepting a restored record"); err != nil {
		return err
	}
	lost, err := p.Record.AcceptHead()
	for _, tip := range lost {
		a.err.line("Accepted the loss of events up to %s.", tip.ID())
	}
	return err
}

func (a *app) showReport(report record.Report) error {
	err := a.show(report, func() {
		events := text.Count(int(report.Events), "event")
		if report.OK {
			a.out.line("%s %s, head %s.", green("The record verifies:"), events, report.Head.Short())
		} else {
			a.out.line("%s %s in %s.", red("The record does not verify:"), text.Count(len(report.Problems), "problem"), events)
		}
		for _, problem := range report.Problems {
			a.out.line("  %s %s", bold(strings.TrimSpace(string(problem.Fault)+" "+problem.Event)+":"), problem.Detail)
		}
		for _, note := range report.Notes {
			a.out.line("%s", faint(note))
		}
	})
	if !report.OK {
		return errFinding
	}
	return err
}
