package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/canon"
	"github.com/holdfast/holdfast/internal/govern"
	"github.com/holdfast/holdfast/internal/kept"
	"github.com/holdfast/holdfast/internal/notes"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/review"
	"github.com/holdfast/holdfast/internal/text"
)

func (a *app) canon() *cobra.Command {
	return parent("canon", "Set the facts that have a target and a key", "  holdfast canon list", a.canonSet(),
		a.listKept("list", "List the canonical context", "  holdfast canon list --all", kept.Canon), a.canonRevoke())
}

func (a *app) canonSet() *cobra.Command {
	var s canon.Setting
	var expires string
	cmd := &cobra.Command{
		Use:     "set TARGET KEY VALUE --source-ref R --reason WHY",
		Short:   "Give a key a value",
		Long:    "Give a key a value. TARGET is one of: " + strings.Join(canon.Targets, ", ") + ".",
		Example: `  holdfast canon set decision deploy-branch "Deploy from main" --source-ref docs/adr/7.md --reason "agreed in review"`,
		Args:    arguments("TARGET", "KEY", "VALUE"),
	}
	cmd.Flags().StringVar(&s.SourceRef, "source-ref", "", "where it comes from: a source's id, a path or a URL")
	cmd.Flags().StringVar(&expires, "expires", "", "the day, or RFC 3339 time, from which it no longer holds")
	verdictFlags(cmd, &s.Verdict)
	acknowledgeFlag(cmd, &s.Verdict)
	return a.governed(cmd, func(p *project.Project, args []string) (op govern.Operation, err error) {
		s.Target, s.Key, s.Value = args[0], args[1], args[2]
		if s.SourceRef == "" || s.Reason == "" {
			return op, usagef("canon set needs --source-ref and --reason")
		}
		if err = canon.CheckTarget(s.Target); err == nil && expires != "" {
			s.Expires, err = notes.ParseDate(expires, text.Midnight(time.Now(), 0))
		}
		if err != nil {
			return op, usageError{err}
		}
		return canon.Set(p, s), nil
	})
}

func (a *app) canonRevoke() *cobra.Command {
	var verdict review.Verdict
	cmd := &cobra.Command{
		Use:     "revoke TARGET KEY",
		Short:   "Take a key out of use",
		Example: `  holdfast canon revoke decision deploy-branch --reason "we deploy from tags now"`,
		Args:    arguments("TARGET", "KEY"),
	}
	verdictFlags(cmd, &verdict)
	return a.governed(cmd, func(p *project.Project, args []string) (govern.Operation, error) {
		if err := canon.CheckTarget(args[0]); err != nil {
			return govern.Operation{}, usageError{err}
		}
		return canon.Revoke(p, args[0], args[1], verdict), nil
	})
}

func (a *app) facts() *cobra.Command {
	return a.listKept("facts", "List the one-line facts", "  holdfast facts\n  holdfast facts --all", kept.Fact)
}

func (a *app) listKept(use, short, example string, form kept.Form) *cobra.Command {
	var history bool
	cmd := &cobra.Command{
		Use: use, Short: short, Example: example, Args: arguments(),
		RunE: a.inProject(func(p *project.Project, _ []string) error {
			items, err := kept.List(p.Record, form, history)
			if err != nil {
				return err
			}
			return a.show(struct {
				Items []kept.Listed `json:"items"`
			}{items}, func() {
				var rows [][]styled
				for _, it := range items {
					row := []styled{faint(it.ID)}
					if history {
						row = append(row, yellow(string(it.Status)))
					}
					if form == kept.Canon {
						row = append(row, plain(it.Target), bold(it.Key))
					}
					rows = append(rows, append(row, plain(it.Text+record.FromTeammate(it.Teammate))))
				}
				a.out.table(rows)
				if len(rows) == 0 {
					a.err.line("There are none. `holdfast promote` keeps a fact, and `holdfast canon set` one with a key.")
				}
			})
		}),
	}
	cmd.Flags().BoolVar(&history, "all", false, "also those that are superseded, revoked, removed or expired")
	return cmd
}
