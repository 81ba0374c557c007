package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) forget() *cobra.Command {
	var sessionID string
	cmd := &cobra.Command{
		Use:   "forget KEY...",
		Short: "Drop a rule, a note or a whole turn",
		Long: "Stop delivering a rule or a note, wherever it is kept, or with a number such as t4 a whole turn. Its words stay in the record.\n" +
			"With no session it looks in the project, and then in this worktree's latest session. With several keys it is all or none.",
		Example: "  holdfast forget no-orms\n  holdfast forget no-orms node-version\n  holdfast forget t4",
		RunE: a.inProject(func(p *store.Project, args []string) error {
			if len(args) == 0 {
				return usagef("forget needs KEY")
			}
			a.warn(memory.Doubts(p, caller(sessionID)))
			if len(args) > 1 {
				return a.forgetAll(p, sessionID, args)
			}
			result, err := memory.Forget(p, caller(sessionID), args[0])
			if number, named := session.ParseTurn(args[0]); named && errors.Is(err, memory.ErrNoEntry) {
				return a.forgetTurn(p, sessionID, number)
			}
			if err != nil {
				return err
			}
			return a.showChange("Forgot", result)
		}),
	}
	cmd.Flags().StringVar(&sessionID, "session", "", sessionHelp)
	return a.orPersonal("forget the personal rule, even if a rule here has its key", cmd)
}

func (a *app) forgetAll(p *store.Project, sessionID string, keys []string) error {
	results, err := memory.ForgetAll(p, caller(sessionID), keys)
	if err != nil {
		return err
	}
	gone := struct {
		Entries  []memory.Listed `json:"entries"`
		Warnings []string        `json:"warnings"`
	}{Warnings: []string{}}
	var elsewhere []string
	for _, r := range results {
		gone.Entries, gone.Warnings = append(gone.Entries, r.Entry.Listed()), append(gone.Warnings, r.Warnings...)
		elsewhere = append(elsewhere, r.Elsewhere...)
	}
	a.warn(gone.Warnings)
	gone.Warnings = append(gone.Warnings, elsewhere...)
	return a.show(gone, func() {
		for _, e := range gone.Entries {
			a.out.line("Forgot [%s]: %s", bold(e.Key), prose.Line(e.Value, 80))
		}
		a.printElsewhere(elsewhere)
		a.nameUndo()
	})
}
