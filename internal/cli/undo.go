package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) undo() *cobra.Command {
	var confirm bool
	var id string
	cmd := &cobra.Command{
		Use:   "undo",
		Short: "Take back your latest decision, as a whole",
		Long: "Take back your latest decision on rules and facts, as a whole: a remember, keep, forget, rewording, review or promote.\n" +
			"Run it again for the one before. If an instruction file would change, it previews first, as promote does.",
		Example: "  holdfast undo",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			if confirm != (id != "") {
				return usagef("--confirm and --operation-id ID go together; run the command without them first")
			}
			if err := personOnly("undo"); err != nil {
				return err
			}
			op := review.Undo(p)
			out, err := op.Preview(p)
			if id != "" || out.Diff != "" {
				return a.operate(p, op, id)
			} else if err != nil {
				return err
			}
			if out, err = op.Confirm(p, out.OperationID); err != nil {
				return err
			}
			return a.show(out, func() { a.printUndone(out) })
		}),
	}
	cmd.Flags().BoolVar(&confirm, "confirm", false, "apply what the preview showed")
	cmd.Flags().StringVar(&id, "operation-id", "", "the id that the preview printed")
	return cmd
}

func (a *app) printUndone(out store.Outcome) {
	if len(out.Changes) > 0 {
		out.Summary = cmp.Or(out.Receipt.Summary, out.Summary)
	}
	a.printPreview(out)
}

// nameUndo ends the receipt of a person's decision.
func (a *app) nameUndo() {
	if personOnly("undo") == nil {
		a.out.line("%s", faint("`holdfast undo` takes this back."))
	}
}

// printElsewhere tells what a change did to the rest of its statement.
func (a *app) printElsewhere(notes []string) {
	for _, note := range notes {
		a.out.line("Note: %s.", note)
	}
}

// remark follows a statement's words in a list.
func remark(standing string) string {
	if !statement.Remarkable(standing) {
		return ""
	}
	return " (" + standing + ")"
}
