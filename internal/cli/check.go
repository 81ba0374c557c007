package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/prose/contradict"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) check() *cobra.Command {
	var session string
	cmd := &cobra.Command{
		Use:     "check [FILE]",
		Short:   "Compare a summary with the record",
		Long:    "Compare a summary, by default on stdin, with the record. It exits 1 if they contradict each other.",
		Example: "  holdfast check HANDOFF.md\n  echo 'All tests pass.' | holdfast check",
		Args:    cobra.MaximumNArgs(1),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			summary, err := a.readText(strings.Join(args, ""))
			if err != nil {
				return err
			}
			found, err := brief.CheckSummary(p, caller(session).Session, summary)
			if err != nil {
				return err
			}
			return a.showVerdict(struct {
				Contradictions []contradict.Contradiction `json:"contradictions"`
			}{append([]contradict.Contradiction{}, found...)}, len(found) == 0, func() {
				if len(found) == 0 {
					a.out.line("Nothing in the summary contradicts the record.")
				}
				for _, c := range found {
					a.out.line("%s %s\n%s  %s %s", red("The summary says:"), c.Claim, green("The record has: "), c.Record, faint("(event "+c.Event+")"))
				}
			})
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "the session's id (default: that of the agent's shell, or this worktree's latest)")
	return cmd
}
