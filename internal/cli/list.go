package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) list() *cobra.Command {
	var session, kind string
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "Show the rules, notes and open threads in force here",
		Long:    "Show all that is in force here, and where each holds: everywhere, in the project, in the session, or as an open thread.",
		Example: "  holdfast list\n  holdfast list --session SESSION_ID --type constraint",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			t, err := entryType(kind)
			if err != nil {
				return err
			}
			who := caller(session)
			a.warn(memory.Doubts(p, who))
			here, err := memory.ListHere(p, memory.Query{Session: who.Session, Type: t, Model: who.InChat})
			if err != nil {
				return err
			}
			if err := statement.Entries(p, here.Entries, here.Latest); err != nil {
				return err
			}
			return a.show(here, func() { a.printEntries(here, who.Session) })
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "the session's id (default: that of the agent's shell, or this worktree's latest)")
	cmd.Flags().StringVar(&kind, "type", "", "only this type: "+typeHelp())
	return a.orPersonal("only your personal rules, also those that give way to one here", cmd)
}

func (a *app) printEntries(here memory.Here, session string) {
	var rows [][]styled
	for _, e := range slices.Concat(here.Entries, here.Latest, here.Threads) {
		author := faint(e.Author.Named(e.Teammate))
		if e.Unreviewed {
			author = yellow(string(e.Author) + ", unreviewed")
		}
		rows = append(rows, []styled{faint(string(e.Holds)), plain(e.Type.Noun()), author, bold(e.Key), plain(e.Value + remark(e.Standing))})
	}
	a.out.table(rows)
	switch {
	case len(rows) == 0 && a.user:
		a.err.line("You have no such personal rule. `holdfast remember KEY VALUE --user` adds one.")
	case len(rows) == 0 && session != "":
		a.err.line("Session %s has no such rule or note. `holdfast status` lists the latest sessions.", session)
	case len(rows) == 0:
		a.err.line("No rule or note to list here. `holdfast remember KEY VALUE` adds a rule for the project.")
	case len(here.Latest) > 0:
		a.out.line("%s", faint("The session is "+here.LatestSession+", the latest here. `holdfast keep KEY` keeps a rule for the project."))
	}
}
