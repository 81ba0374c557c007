package cli

import (
	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) resume() *cobra.Command {
	var session, packet string
	var budget int
	cmd := &cobra.Command{
		Use:     "resume",
		Short:   "Print the brief: your turns, the rules and open work",
		Example: "  holdfast resume\n  holdfast resume --session SESSION_ID --budget 2000",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			if budget != 0 && budget < brief.MinSize {
				return usagef("--budget %d leaves no room to say what is left out; give at least %d", budget, brief.MinSize)
			}
			resumed, err := brief.Resume(p, brief.Ask{Session: session, Caller: caller("").Session, Packet: packet, Budget: budget})
			if err != nil {
				return err
			}
			return a.show(resumed, func() {
				if resumed.Text == "" {
					a.err.line("There is nothing to resume yet. After `holdfast init`, what you tell your agent shows up here.")
					return
				}
				a.out.line("%s", resumed.Text)
			})
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "the session's id (default: that of the agent's shell, or this worktree's latest)")
	cmd.Flags().StringVar(&packet, "packet", "", "only this work packet, with all its signals")
	cmd.Flags().IntVar(&budget, "budget", 0, "at most this many characters (default: all that a boundary delivers)")
	return cmd
}
