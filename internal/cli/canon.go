package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/notes"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

func (a *app) canon() *cobra.Command {
	return parent("canon", "Set the facts that have a target and a key", "  holdfast canon list", a.canonSet(),
		a.listKept("list", "List the facts that have a key", "  holdfast canon list --all", facts.Canon), a.canonRevoke())
}

func (a *app) canonSet() *cobra.Command {
	var s review.CanonSetting
	var expires string
	cmd := &cobra.Command{
		Use:     "set TARGET KEY VALUE --source-ref R --reason WHY",
		Short:   "Give a key a value",
		Long:    "Give a key a value. TARGET is one of: " + strings.Join(review.Targets, ", ") + ".",
		Example: `  holdfast canon set decision deploy-branch "Deploy from main" --source-ref docs/adr/7.md --reason "agreed in review"`,
		Args:    arguments("TARGET", "KEY", "VALUE"),
	}
	cmd.Flags().StringVar(&s.SourceRef, "source-ref", "", "where it comes from: a source's id, a path or a URL")
	cmd.Flags().StringVar(&expires, "expires", "", "the day, or RFC 3339 time, from which it no longer holds")
	verdictFlags(cmd, &s.Verdict)
	acknowledgeFlag(cmd, &s.Verdict)
	return a.governed(cmd, func(p *store.Project, args []string) (op store.Operation, err error) {
		s.Target, s.Key, s.Value = args[0], args[1], args[2]
		if s.SourceRef == "" || s.Reason == "" {
			return op, usagef("canon set needs --source-ref and --reason")
		}
		if err = review.CheckTarget(s.Target); err == nil && expires != "" {
			s.Expires, err = notes.ParseDate(expires, prose.Midnight(time.Now(), 0))
		}
		if err != nil {
			return op, usageError{err}
		}
		return review.SetCanon(p, s), nil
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
	return a.governed(cmd, func(p *store.Project, args []string) (store.Operation, error) {
		if err := review.CheckTarget(args[0]); err != nil {
			return store.Operation{}, usageError{err}
		}
		return review.RevokeCanon(p, args[0], args[1], verdict), nil
	})
}

func (a *app) facts() *cobra.Command {
	return a.listKept("facts", "List the one-line facts", "  holdfast facts\n  holdfast facts --all", facts.Fact)
}

func (a *app) listKept(use, short, example string, form facts.Form) *cobra.Command {
	var history bool
	cmd := &cobra.Command{
		Use: use, Short: short, Example: example, Args: arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			items, err := statement.Facts(p, form, history)
			if err != nil {
				return err
			}
			return a.show(struct {
				Items []facts.Listed `json:"items"`
			}{items}, func() {
				var rows [][]styled
				for _, it := range items {
					row := []styled{faint(it.ID)}
					if history {
						row = append(row, yellow(string(it.Status)))
					}
					if form == facts.Canon {
						row = append(row, plain(it.Target), bold(it.Key))
					}
					rows = append(rows, append(row, plain(it.Text+record.FromTeammate(it.Teammate)+remark(it.Standing))))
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
