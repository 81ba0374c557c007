package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) showTurns() *cobra.Command {
	var sessionID string
	cmd := &cobra.Command{
		Use:   "show TURN",
		Short: "Print what you typed and pasted in a turn, whole",
		Long: "Print what you typed and pasted in a turn, whole. Name it as the brief does:\n" +
			"by its number, by a range of numbers, or by the id that stands in a shortened paste.",
		Example: "  holdfast show t4\n  holdfast show t4-t9 --session SESSION_ID\n  holdfast show 9f2c41d07a3b5e61-p214",
		Args:    arguments("TURN"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			wanted, ok := brief.ParseWanted(args[0])
			if !ok {
				return usagef("%q names no turn; give a number such as t4, a range such as t4-t9, or an id from the brief", args[0])
			}
			turns, err := brief.ReadTurns(p, caller(sessionID).Session, wanted)
			if err != nil {
				return err
			}
			return a.show(struct {
				Turns []brief.Said `json:"turns"`
			}{turns}, func() {
				for _, t := range turns {
					if len(turns) > 1 {
						a.out.line("%s", bold(strings.TrimSpace(fmt.Sprintf("t%d %s", t.Turn, t.Question))))
					}
					a.out.line("%s", t.Text)
				}
			})
		}),
	}
	cmd.Flags().StringVar(&sessionID, "session", "", "the session's id (default: that of the agent's shell, or this worktree's latest)")
	return cmd
}

func (a *app) forgetTurn(p *store.Project, sessionID string, number int) error {
	if err := personOnly("taking a turn out"); err != nil {
		return err
	}
	gone, warnings, err := memory.ForgetTurn(p, caller(sessionID), number)
	if err != nil {
		return err
	}
	a.warn(warnings)
	return a.show(gone, func() { a.out.line("Forgot turn t%d of session %s.", gone.Turn, gone.Session) })
}
