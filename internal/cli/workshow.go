package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
)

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
					rows = append(rows, []styled{bold(packet.ID), standing(packet), plain(prose.Line(packet.Objective, a.out.room(34)))})
				}
				a.out.table(rows)
				if len(rows) == 0 {
					a.err.line("This worktree has no packets. `holdfast work open OBJECTIVE` starts one.")
				}
			})
		}),
	}
}

func standing(p work.Listed) styled {
	switch {
	case p.Return != nil && len(p.Return.Marks) > 0:
		return red("returned, marked")
	case p.State == work.Held:
		return yellow("on hold")
	}
	return plain(string(p.State))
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
	a.printCriteria(p.Listed)
	a.field(faint("Forbidden"), strings.Join(p.Forbid, ", "))
	a.field(faint("Given to"), strings.Join(p.To, ", then "))
	for _, s := range p.Signals {
		a.field(faint("Signal"), fmt.Sprintf("%s %s (%s): %s", s.Basis(), s.Kind, s.Author.Named(s.Teammate), s.Says()))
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
		a.field(red("Marked"), "forbidden path edited: "+prose.List(p.Forbidden, 10))
	}
}

func (a *app) printCriteria(p work.Listed) {
	for i, c := range p.Criteria {
		label := faint("Open")
		if c.Met {
			label = green("Claims met")
		}
		a.field(label, fmt.Sprintf("%d. %s", i+1, c.Text))
	}
}

func (a *app) printReturn(r *work.ListedReturn) {
	a.field(faint("Return"), fmt.Sprintf("%s (%s)", r.Summary, r.Author.Named(r.Teammate)))
	a.field(faint("Evidence"), r.Evidence...)
	a.field(yellow("Unproven"), r.Unproven...)
	a.field(faint("Observed"), r.Observed...)
	a.field(red("Marked"), r.Marks...)
}
