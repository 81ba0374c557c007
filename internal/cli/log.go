package cli

import (
	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

func (a *app) log() *cobra.Command {
	var q admin.LogQuery
	var kinds []string
	cmd := &cobra.Command{
		Use:   "log [ID]",
		Short: "Show the events of the record",
		Long:  "Show the newest events of the record. With the id of an event or a rule, show its events whole.",
		Example: `  holdfast log
  holdfast log --session SESSION_ID --kind session.prompt --limit 0
  holdfast log 9f2c41d07a3b5e61-p214`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			if q.Limit < 0 {
				return usagef("--limit takes a count, or 0 for all")
			}
			for _, kind := range kinds {
				q.Kinds = append(q.Kinds, record.Kind(kind))
			}
			if len(args) > 0 {
				q.ID = args[0]
			}
			events, err := admin.ReadLog(p, q)
			if err != nil {
				return err
			}
			return a.show(struct {
				Events []admin.Logged `json:"events"`
			}{events}, func() { a.printLog(events, q.ID != "") })
		}),
	}
	cmd.Flags().StringVar(&q.Session, "session", "", "only this session and its rules and notes")
	cmd.Flags().StringSliceVar(&kinds, "kind", nil, "only these kinds of event")
	cmd.Flags().IntVarP(&q.Limit, "limit", "n", 100, "how many of the newest to show; 0 for all")
	return a.orPersonal("show the record of your personal rules", cmd)
}

func (a *app) printLog(events []admin.Logged, whole bool) {
	if len(events) == 0 {
		a.err.line("No events.")
	}
	var rows [][]styled
	for _, e := range events {
		body := e.Gist(a.out.room(70))
		if whole && e.Body != nil {
			body = string(e.Body)
		}
		rows = append(rows, []styled{
			faint(e.ID), faint(e.At.Wall().Format("01-02 15:04:05")), bold(string(e.Kind)), plain(e.Author.Named(e.Teammate)), plain(body),
		})
	}
	a.out.table(rows)
}
