package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

func (a *app) guardList() *cobra.Command {
	var session string
	cmd := &cobra.Command{
		Use: "list", Short: "List the guards, and the rules that stop a call", Example: "  holdfast guard list", Args: arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			guards, err := guard.List(p)
			if err != nil {
				return err
			}
			a.warn(memory.Doubts(p, caller(session)))
			rules, err := guard.ListSaid(p, candidate.Stopping, caller(session).Session)
			if err != nil {
				return err
			}
			return a.show(struct {
				Guards []*guard.Guard `json:"guards"`
				Rules  []guard.Said   `json:"rules"`
			}{guards, rules}, func() {
				var rows [][]styled
				for _, g := range guards {
					rows = append(rows, []styled{faint(g.ID), bold(shell.Join(ruleFlags(g.Rule))), plain(g.Reason + record.FromTeammate(g.Teammate))})
				}
				a.out.table(rows)
				if len(rows) == 0 {
					a.err.line("No guard is set. `holdfast guard add --help` shows how.")
				}
				a.listSaid(rules)
			})
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "the session whose rules to show (default: this worktree's latest)")
	return cmd
}

func (a *app) listSaid(rules []guard.Said) {
	for i, r := range rules {
		if i == 0 || r.Session != rules[i-1].Session || r.Personal != rules[i-1].Personal {
			where := "every session"
			if r.Personal {
				where = "all your projects"
			} else if r.Session != "" {
				where = "session " + r.Session
			}
			a.out.line("%s", bold("Rules that stop a call once, in "+where))
		}
		a.out.line("  “%s” %s%s", prose.Line(r.Words, 200), faint("["+cmp.Or(r.Key, r.ID)+"]"), record.FromTeammate(r.Teammate))
		a.out.line("    stops %s", forbid.Describe(r.Stops))
	}
}
