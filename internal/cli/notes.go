package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/session/notes"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) showPage(page notes.Page) error {
	return a.show(page, func() { a.out.line("%s", strings.TrimSuffix(page.Text, "\n")) })
}

func (a *app) state() *cobra.Command {
	var session string
	var write bool
	cmd := &cobra.Command{
		Use:     "state",
		Short:   "Print the session state: task, context and key files",
		Example: "  holdfast state\n  holdfast state --write",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			var state, today notes.Page
			var err error
			if !write {
				state, err = notes.State(p, session)
			} else if state, today, err = notes.Write(p, session); err == nil {
				a.err.line("%s and %s are up to date.", state.Path, today.Path)
			}
			if err != nil {
				return err
			}
			return a.showPage(state)
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "the session's id (default: this worktree's latest)")
	cmd.Flags().BoolVar(&write, "write", false, "also write SESSION-STATE.md and today's notes, keeping what was added by hand")
	return cmd
}

func (a *app) notes() *cobra.Command {
	return &cobra.Command{
		Use:     "notes [DATE]",
		Short:   "Print a day's decisions, action items, open threads and corrections",
		Example: "  holdfast notes\n  holdfast notes yesterday\n  holdfast notes 2026-03-09",
		Args:    cobra.ArbitraryArgs,
		RunE: a.inProject(func(p *store.Project, args []string) error {
			date, err := notes.ParseDate(strings.Join(args, " "), p.Record.Now())
			if err != nil {
				return usageError{err}
			}
			page, err := notes.Day(p, date)
			if err != nil {
				return err
			}
			return a.showPage(page)
		}),
	}
}
