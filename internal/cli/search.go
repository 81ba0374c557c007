package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

func (a *app) search() *cobra.Command {
	var request search.Request
	cmd := &cobra.Command{
		Use:   "search QUERY",
		Short: "Find prompts, past sessions, documents, entries and facts by their words",
		Example: `  holdfast search "why did we drop the ORM"
  holdfast search src/api/config.yaml --limit 3
  holdfast search deploy --history
  holdfast search -- --no-verify`,
		Args: func(cmd *cobra.Command, args []string) error {
			return arguments("QUERY")(cmd, args[:min(len(args), 1)])
		},
		RunE: a.inProject(func(p *store.Project, args []string) error {
			request.Query = strings.Join(args, " ")
			if request.Limit < 1 {
				return usagef("--limit must be at least 1")
			}
			who := caller("")
			request.Model, request.Session = who.Author == record.Agent, who.Session
			hits, err := search.Find(p, request)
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
