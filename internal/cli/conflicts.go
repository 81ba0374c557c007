package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) reviewChoose() *cobra.Command {
	return &cobra.Command{
		Use:     "choose ID...",
		Short:   "Settle a conflict for one of its values",
		Long:    "Settle a conflict for one of its values. Name several rules or facts that only seem to disagree, and they all stay.",
		Example: "  holdfast review choose 9f2c41d07a3b5e61-s12",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			if err := personOnly("review"); err != nil {
				return err
			}
			settled, err := review.Choose(p, args[0], args[1:]...)
			if err != nil {
				return err
			}
			return a.show(settled, func() { a.printSettled(settled, len(args) > 1) })
		}),
	}
}

func (a *app) printSettled(c store.Conflict, both bool) {
	if a.out.line("%s", review.Settled(c, both)); c.Kind == facts.Disagreement {
		a.nameUndo()
	}
}

func (a *app) printConflicts(conflicts []store.Conflict) {
	for _, c := range conflicts {
		a.printConflict(c, func(i int) string { return c.Values[i].Event })
	}
	if len(conflicts) > 0 {
		a.err.line("Settle a conflict with `holdfast review choose ID`, or give its key a new value. Rules that only seem to disagree all stay if you name them all.")
	}
}

// printConflict shows each value after its label.
func (a *app) printConflict(c store.Conflict, label func(i int) string) {
	switch {
	case c.OneOnly:
		a.out.line("%s one rule has %d wordings (%s), and the one that you choose replaces the rest", yellow("Conflict:"), len(c.Values), c.Key)
	case c.Kind == facts.Disagreement:
		a.out.line("%s these disagree (%s), and are marked so until you choose", yellow("Conflict:"), c.Key)
	default:
		a.out.line("%s %s has %s", yellow("Conflict:"), bold("["+c.Key+"]"), prose.Count(len(c.Values), "value"))
	}
	for i, v := range c.Values {
		about := v.Author.Named(v.Teammate) + ", " + prose.MinuteOf(v.Time)
		if i == 0 && c.Kind != facts.Disagreement {
			about += ", in force"
		} else if v.Personal {
			about += ", a personal rule"
		}
		a.out.line("  %s  %s", bold(label(i)), faint(about))
		a.out.line("    %s", prose.Line(v.Text, 600))
	}
}

// conflict asks which value stands.
func (w *walk) conflict(c store.Conflict) error {
	w.out.line("")
	w.printConflict(c, func(i int) string { return strconv.Itoa(i + 1) })
	numbers := "123456789"[:min(len(c.Values), 9)]
	prompt, keys := fmt.Sprintf("Keep which? [1-%d]", len(numbers)), numbers+"sq"
	if c.Kind == facts.Disagreement && !c.OneOnly && len(c.Values) == 2 {
		prompt, keys = prompt+" [b]oth", keys+"b"
	}
	key, err := w.keys.choose(prompt+" [s]kip [q]uit", keys)
	switch {
	case key == 'q':
		return errQuit
	case key == 's', err != nil:
		return err
	case key == 'b':
		c, err = review.Choose(w.p, c.Values[0].Event, c.Values[1].Event)
	default:
		c, err = review.Choose(w.p, c.Values[key-'1'].Event)
	}
	if err == nil {
		w.done.settled++
		w.printSettled(c, key == 'b')
	}
	return err
}
