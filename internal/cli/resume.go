package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/session/memory"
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
	cmd.Flags().IntVar(&budget, "budget", 0, "at most this many characters (default: all that the agent gets after a compaction)")
	return cmd
}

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

func (a *app) check() *cobra.Command {
	var session string
	cmd := &cobra.Command{
		Use:     "check [FILE]",
		Short:   "Compare a summary with the record",
		Long:    "Compare a summary, by default on stdin, with the record. It exits 1 if they contradict each other.",
		Example: "  holdfast check HANDOFF.md\n  echo 'All tests pass.' | holdfast check",
		Args:    cobra.MaximumNArgs(1),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			summary, err := a.readText(strings.Join(args, ""))
			if err != nil {
				return err
			}
			found, err := brief.CheckSummary(p, caller(session).Session, summary)
			if err != nil {
				return err
			}
			return a.showVerdict(struct {
				Contradictions []contradict.Contradiction `json:"contradictions"`
			}{append([]contradict.Contradiction{}, found...)}, len(found) == 0, func() {
				if len(found) == 0 {
					a.out.line("Nothing in the summary contradicts the record.")
				}
				for _, c := range found {
					a.out.line("%s %s\n%s  %s %s", red("The summary says:"), c.Claim, green("The record has: "), c.Record, faint("(event "+c.Event+")"))
				}
			})
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "the session's id (default: that of the agent's shell, or this worktree's latest)")
	return cmd
}
