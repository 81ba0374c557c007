package cli

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) work() *cobra.Command {
	return parent("work", "Open, follow and return work packets", "  holdfast work list",
		a.workOpen(), a.workDispatch(), a.workSignal(), a.workRun(), a.workReturn(), a.workHold(), a.workRelease(), a.workList(), a.workShow())
}

const opened = "Opened"

// atDesk runs one step on a packet, and prints the packet as it is afterwards.
func (a *app) atDesk(done string, step func(work.Desk, []string) (*work.Packet, error)) func(*cobra.Command, []string) error {
	return a.inProject(func(p *store.Project, args []string) error {
		packet, err := step(work.Desk{Project: p, Author: caller("").Author}, args)
		if err != nil {
			return err
		}
		listed := packet.Listed()
		return a.show(listed, func() {
			a.out.line("%s %s: %s", done, bold(packet.ID), packet.Objective)
			if done == opened {
				a.echoPaths(p, packet.Forbid...)
			}
			if listed.Return != nil {
				a.printReturn(listed.Return)
				a.out.line("It is %s.", standing(listed))
			}
		})
	})
}

func (a *app) workOpen() *cobra.Command {
	var order work.Order
	cmd := &cobra.Command{
		Use:     "open OBJECTIVE",
		Short:   "Open a packet in this worktree",
		Long:    "Open a packet in this worktree.\n" + globHelp,
		Example: `  holdfast work open "Add team seats" --criterion "owners can invite" --criterion "tests pass" --forbid 'web/**'`,
		Args:    arguments("OBJECTIVE"),
		RunE: a.atDesk(opened, func(d work.Desk, args []string) (*work.Packet, error) {
			order.Objective = args[0]
			return d.Open(order)
		}),
	}
	cmd.Flags().StringArrayVar(&order.Criteria, "criterion", nil, "an acceptance criterion; may be repeated")
	cmd.Flags().StringArrayVar(&order.Forbid, "forbid", nil, "a glob of paths that must not change; may be repeated")
	return cmd
}

func (a *app) workDispatch() *cobra.Command {
	var to string
	cmd := &cobra.Command{
		Use:     "dispatch ID --to NAME",
		Short:   "Hand a packet to an agent, a host or a person",
		Example: "  holdfast work dispatch w3k7 --to codex",
		Args:    arguments("ID"),
		RunE: a.atDesk("Dispatched", func(d work.Desk, args []string) (*work.Packet, error) {
			if to == "" {
				return nil, usagef("dispatch needs --to NAME")
			}
			return d.Dispatch(args[0], to)
		}),
	}
	cmd.Flags().StringVar(&to, "to", "", "who takes it")
	return cmd
}

const metHelp = "a criterion that is met, by its number or text; may be repeated"

func (a *app) workSignal() *cobra.Command {
	var signal work.Signal
	var met []string
	cmd := &cobra.Command{
		Use:   "signal ID TEXT",
		Short: "Report progress, a decision, a blocker or a keyed fact",
		Example: `  holdfast work signal w3k7 "read from the changelog" --key "feed version" --value 2.7.1
  holdfast work signal w3k7 "proration needs no change" --kind decision --assumed`,
		Args: arguments("ID", "TEXT"),
		RunE: a.atDesk("Signalled on", func(d work.Desk, args []string) (*work.Packet, error) {
			signal.Text = args[1]
			if (signal.Key == "") != (signal.Value == "") {
				return nil, usagef("a keyed fact needs both --key and --value")
			}
			return d.Signal(args[0], signal, met)
		}),
	}
	cmd.Flags().StringVar((*string)(&signal.Kind), "kind", "", "progress, decision, blocker or fact (default: progress, or with a key, fact)")
	cmd.Flags().StringVar(&signal.Key, "key", "", "the name of a fact; its latest value stands")
	cmd.Flags().StringVar(&signal.Value, "value", "", "the fact's value")
	cmd.Flags().BoolVar(&signal.Assumed, "assumed", false, "it was assumed, not checked")
	cmd.Flags().StringArrayVar(&met, "met", nil, metHelp)
	return cmd
}

func (a *app) workReturn() *cobra.Command {
	var r work.Return
	var met []string
	cmd := &cobra.Command{
		Use:   "return ID SUMMARY",
		Short: "Close a packet, saying what is met and what is unproven",
		Long: "Close a packet. With no --met it claims every criterion that is not named as unproven.\n" +
			"Each claim is then verified, contradicted or unchecked, by git and by the runs that were seen.",
		Example: `  holdfast work return w3k7 "seats are billed" --met 1 --evidence "go test ./..." --unproven "proration"`,
		Args:    arguments("ID", "SUMMARY"),
		RunE: a.atDesk("Returned", func(d work.Desk, args []string) (*work.Packet, error) {
			r.Summary = args[1]
			return d.Return(args[0], r, met)
		}),
	}
	cmd.Flags().StringArrayVar(&met, "met", nil, metHelp)
	cmd.Flags().StringArrayVar(&r.Evidence, "evidence", nil, "what shows it; may be repeated")
	cmd.Flags().StringArrayVar(&r.Unproven, "unproven", nil, "a criterion or other claim that is not proven; may be repeated")
	return cmd
}

func (a *app) workHold() *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:     "hold ID",
		Short:   "Stop all steps on a packet until you release it",
		Example: `  holdfast work hold w3k7 --reason "waiting for legal"`,
		Args:    arguments("ID"),
		RunE: a.atDesk("Put on hold", func(d work.Desk, args []string) (*work.Packet, error) {
			if err := personOnly("putting work on hold"); err != nil {
				return nil, err
			}
			return d.Hold(args[0], reason)
		}),
	}
	cmd.Flags().StringVar(&reason, "reason", "", "why; the agent is told")
	return cmd
}

func (a *app) workRelease() *cobra.Command {
	return &cobra.Command{
		Use:     "release ID",
		Short:   "Let a packet that is on hold go on",
		Example: "  holdfast work release w3k7",
		Args:    arguments("ID"),
		RunE: a.atDesk("Released", func(d work.Desk, args []string) (*work.Packet, error) {
			if err := personOnly("releasing work"); err != nil {
				return nil, err
			}
			return d.Release(args[0])
		}),
	}
}

func (a *app) workRun() *cobra.Command {
	return &cobra.Command{
		Use:     "run ID -- CMD",
		Short:   "Run a check and record how it ended",
		Long:    "Run a check and record how it ended, as observed. It exits as the check did.\nWith --json the check's output goes to stderr.",
		Example: "  holdfast work run w3k7 -- go test ./...",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 || cmd.ArgsLenAtDash() != 1 {
				return errors.New("run needs a packet's id, then --, then the command")
			}
			return nil
		},
		RunE: a.inProject(func(p *store.Project, args []string) error {
			check := exec.Command(args[1], args[2:]...)
			check.Stdin, check.Stdout, check.Stderr = a.stdin, a.out.w, a.err.w
			if a.json {
				check.Stdout = a.err.w
			}
			who := caller("")
			ran, err := work.Desk{Project: p, Author: who.Author}.Run(args[0], who.Session, check)
			if ran == nil {
				return err
			} else if err != nil {
				return fmt.Errorf("the check exited %d, but that could not be recorded: %w", ran.Exit, err)
			}
			a.print(ran, func() {
				for _, c := range ran.Checks {
					a.err.line("holdfast: recorded for %s: %s.", ran.Packet, c.Result())
				}
			})
			if ran.Exit != 0 {
				return exitStatus(ran.Exit)
			}
			return nil
		}),
	}
}

func (a *app) workList() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List this worktree's packets",
		Example: "  holdfast work list",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			packets, err := work.List(p)
			if err != nil {
				return err
			}
			return a.show(struct {
				Packets []work.Listed `json:"packets"`
			}{packets}, func() {
				var rows [][]styled
				for _, packet := range packets {
					rows = append(rows, []styled{bold(packet.ID), standing(packet), plain(prose.Line(packet.Objective, a.out.room(44)))})
				}
				a.out.table(rows)
				if len(rows) == 0 {
					a.err.line("This worktree has no packets. `holdfast work open OBJECTIVE` starts one.")
				}
			})
		}),
	}
}

func standing(p work.Listed) styled { return toned(p.Badge.Tone, p.Badge.Text) }

func toned(tone work.Tone, text string) styled {
	switch tone {
	case work.Good:
		return green(text)
	case work.Warn:
		return yellow(text)
	case work.Bad:
		return red(text)
	default:
		return plain(text)
	}
}

func (a *app) workShow() *cobra.Command {
	return &cobra.Command{
		Use:     "show ID",
		Short:   "Show a packet's claims beside what was observed",
		Example: "  holdfast work show w3k7",
		Args:    arguments("ID"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			shown, err := work.Show(p, args[0])
			if err != nil {
				return err
			}
			return a.show(shown, func() { a.printPacket(shown) })
		}),
	}
}

func (a *app) printPacket(p work.Shown) {
	a.out.line("%s %s (%s; opened by the %s, %s)", bold(p.ID), p.Objective, standing(p.Listed), p.Author.Named(p.Teammate), prose.MinuteOf(p.Opened))
	a.field(yellow("Hold"), p.HoldReason)
	if p.Return == nil || p.Return.Summary == "" {
		a.printCriteria(p.Listed)
	}
	a.field(faint("Forbidden"), strings.Join(p.Forbid, ", "))
	a.field(faint("Given to"), strings.Join(p.To, ", then "))
	for _, s := range p.Signals {
		a.field(faint("Signal"), fmt.Sprintf("%s: %s (%s)", s.Kind, s.Says(), s.Credit()))
	}
	for _, agent := range p.Subagents {
		state := "started"
		if agent.Ended {
			state = "started and ended"
		}
		a.field(faint("Subagent"), fmt.Sprintf("%s %s %s", agent.Type, agent.ID, state))
	}
	a.field(faint("Edited"), prose.List(p.Files, 20))
	for _, run := range p.Runs {
		a.field(faint("Observed"), run.Says)
	}
	if p.Return != nil {
		a.printReturn(p.Return)
	} else if len(p.Forbidden) > 0 {
		a.field(red("Edited"), "though forbidden: "+prose.List(p.Forbidden, 10))
	}
}

func (a *app) printCriteria(p work.Listed) {
	for i, c := range p.Criteria {
		label := faint("Open")
		if c.Met {
			label = plain("Said met")
		}
		a.field(label, fmt.Sprintf("%d. %s", i+1, c.Text))
	}
}

func (a *app) printReturn(r *work.ListedReturn) {
	a.field(faint("Return"), fmt.Sprintf("%s (%s)", r.Summary, r.Author.Named(r.Teammate)))
	a.field(faint("Evidence"), r.Evidence...)
	a.field(yellow("Unproven"), r.Unproven...)
	a.field(faint("Observed"), r.Observed...)
	if len(r.Claims) > 0 {
		a.out.line("Claim by claim: %s", work.Tally(r.Claims))
	}
	for _, c := range r.Claims {
		label := fmt.Sprintf("%-*s", len(work.Contradicted), strings.ToUpper(string(c.Finding[:1]))+string(c.Finding[1:]))
		a.field(toned(c.Finding.Tone(), label), c.String())
	}
}
