package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin/demo"
	"github.com/holdfast/holdfast/internal/prose"
)

func (a *app) demo() *cobra.Command {
	return &cobra.Command{
		Use:     "demo",
		Short:   "Watch your words survive two compactions, in a temporary project",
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
	compactions := []struct{ heading, summary string }{
		{"2. The context fills. The first summary, scripted here, keeps most of it:", played.FirstSummary},
		{"3. It fills again. The second summary is made from the first, and your words are gone:", played.Summary},
	}
	for _, turn := range played.Turns {
		a.out.line("   > %s", turn.Prompt)
		for _, line := range []string{turn.Receipt, prose.Line(turn.Reply, 100)} {
			if line != "" {
				a.out.line("     %s", faint(line))
			}
		}
		if turn.Compacted {
			a.out.line("\n%s", bold(compactions[0].heading))
			a.out.line("   %s\n", yellow(strings.ReplaceAll(compactions[0].summary, ". ", ".\n   ")))
			compactions = compactions[1:]
		}
	}
	a.out.line("%s", bold("4. Beside that summary, holdfast gives the model this:"))
	a.out.line("   %s", green(strings.ReplaceAll(played.Brief, "\n", "\n   ")))
	a.out.line("\n%s The temporary project is gone again.", played.Verified)
	a.out.line("To have this in a project of yours, run %s there.", bold("holdfast init"))
}
