package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

func (a *app) search() *cobra.Command {
	var request search.Request
	var since string
	cmd := &cobra.Command{
		Use:   "search QUERY",
		Short: "Find anything by its words, its time or a file's path",
		Example: `  holdfast search "why did we drop the ORM"
  holdfast search src/api/config.yaml --limit 3
  holdfast search "what did we do yesterday"
  holdfast search deploy --since 2w --history
  holdfast search -- --no-verify`,
		Args: func(cmd *cobra.Command, args []string) error {
			if since != "" || request.Within != "" {
				return nil
			}
			return arguments("QUERY")(cmd, args[:min(len(args), 1)])
		},
		RunE: a.inProject(func(p *store.Project, args []string) error {
			request.Query = strings.Join(args, " ")
			if request.Limit < 1 {
				return usagef("--limit must be at least 1")
			}
			if since != "" {
				var err error
				if request.Since, err = search.Since(since, time.Now()); err != nil {
					return usagef("--since: %v", err)
				}
			}
			who := caller("")
			request.Model, request.Session = who.Author == record.Agent, who.Session
			hits, err := search.WithPersonal(p, request)
			if err != nil {
				return err
			}
			return a.show(struct {
				Results []search.Hit `json:"results"`
			}{hits}, func() { a.printHits(hits, request) })
		}),
	}
	cmd.Flags().IntVar(&request.Limit, "limit", search.UsualLimit, "at most this many results")
	cmd.Flags().BoolVar(&request.History, "history", false, "add what is no longer current, after the rest")
	cmd.Flags().StringVar(&since, "since", "", "only from this `TIME` on: 2026-05-03, 12h, 3d, 2w, yesterday, monday")
	cmd.Flags().StringVar(&request.Within, "session", "", "only in the session with this `ID`, or the start of it")
	return cmd
}

func (a *app) printHits(hits []search.Hit, request search.Request) {
	for _, hit := range hits {
		a.out.line("%s", faint(hit.About()))
		a.out.line("  %s", prose.Line(hit.Excerpt(request.Query, 300), 600))
	}
	if len(hits) == 0 && request.History {
		a.err.line("Nothing found.")
	} else if len(hits) == 0 {
		a.err.line("Nothing found. --history adds what is no longer current.")
	}
}

func (a *app) context() *cobra.Command {
	var budget int
	var noTouch bool
	cmd := &cobra.Command{
		Use:     "context TASK",
		Short:   "Pack the reviewed knowledge that bears on a task",
		Example: `  holdfast context "add seats to invoices" --budget 2000`,
		Args:    arguments("TASK"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			if budget < 1 || strings.TrimSpace(args[0]) == "" {
				return usagef("context needs a task, and a --budget of at least 1 character")
			}
			made, err := search.BuildPack(p, caller("").Author, args[0], budget, !noTouch)
			if made == nil {
				return err
			} else if err != nil {
				a.warn([]string{"the pack is not recorded, so no output can name it: " + err.Error()})
			}
			return a.show(made, func() {
				if made.Text != "" {
					a.out.line("%s", made.Text)
				}
				a.err.line("%s: %s.", made.ID, prose.Count(len(made.Items), "item"))
				if len(made.Items)+len(made.Excluded) == 0 {
					a.err.line("A pack has only what you reviewed and kept. `holdfast search` looks through everything.")
				}
				for _, out := range made.Excluded {
					a.err.line("Left out %s %s: %s.", out.Kind, out.ID, out.Reason)
				}
			})
		}),
	}
	cmd.Flags().IntVar(&budget, "budget", search.UsualBudget, "at most this many characters")
	cmd.Flags().BoolVar(&noTouch, "no-touch", false, "write nothing: neither the pack nor the use of its facts")
	return cmd
}
