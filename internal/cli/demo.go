package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/demo"
)

func (a *app) demo() *cobra.Command {
	return &cobra.Command{
		Use:     "demo",
		Short:   "Watch rules survive a compaction, in a temporary project",
		Example: "  holdfast demo",
		Args:    arguments(),
		RunE: a.run(func([]string) error {
			played, err := demo.Play()
			if err != nil {
				return err
			}
			return a.show(played, func() { a.printDemo(played) })
		}),
	}
}

func (a *app) printDemo(played demo.Played) {
	a.out.line("%s", bold("1. You work as always. The hook writes each prompt down before the model sees it."))
	for _, turn := range played.Turns {
		a.out.line("   > %s", turn.Prompt)
		if turn.Receipt != "" {
			a.out.line("     %s", faint(turn.Receipt))
		}
	}
	a.out.line("\n%s", bold("2. The context fills. A lossy summary, scripted here, keeps only this:"))
	a.out.line("   %s", yellow(strings.ReplaceAll(played.Summary, ". ", ".\n   ")))
	a.out.line("\n%s", bold("3. Beside that summary, holdfast gives the model this:"))
	a.out.line("   %s", green(strings.ReplaceAll(played.Brief, "\n", "\n   ")))
	a.out.line("\n%s The temporary project is gone again.", played.Verified)
	a.out.line("To have this in a project of yours, run %s there.", bold("holdfast init"))
}
