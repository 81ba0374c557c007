package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

const governedHelp = "It previews first. On a terminal it then asks; otherwise it prints an operation id,\n" +
	"and the same command with --confirm --operation-id ID applies it."

// governed makes cmd preview and confirm the operation that build returns. One
// whose author is the user is refused in an agent's shell.
func (a *app) governed(cmd *cobra.Command, build func(*store.Project, []string) (store.Operation, error)) *cobra.Command {
	var confirm bool
	var id string
	cmd.Flags().BoolVar(&confirm, "confirm", false, "apply what the preview showed")
	cmd.Flags().StringVar(&id, "operation-id", "", "the id that the preview printed")
	if cmd.Long == "" {
		cmd.Long = cmd.Short + "."
	}
	cmd.Long += "\n" + governedHelp
	cmd.RunE = a.inProject(func(p *store.Project, args []string) error {
		if confirm != (id != "") {
			return usagef("--confirm and --operation-id ID go together; run the command without them for a preview and its id")
		}
		op, err := build(p, args)
		if err == nil && op.Author == record.User {
			err = personOnly("`" + cmd.CommandPath() + "`")
		}
		if err != nil {
			return err
		}
		return a.operate(p, op, id)
	})
	return cmd
}

// operate confirms an operation if there is an id, and otherwise previews it.
func (a *app) operate(p *store.Project, op store.Operation, id string) error {
	if id == "" {
		out, err := op.Preview(p)
		if err != nil {
			return err
		}
		a.print(out, func() { a.printPreview(out) })
		if a.json || !out.Needed {
			return nil
		}
		if !a.interactive() {
			a.out.line("\nNothing was changed. To apply this, add: --confirm --operation-id %s", bold(out.OperationID))
			return nil
		}
		if !a.agrees("Apply this?") {
			a.err.line("Nothing was changed.")
			return nil
		}
		id = out.OperationID
	}
	out, err := op.Confirm(p, id)
	if err != nil {
		return err
	}
	return a.show(out, func() {
		if a.printReceipt(out); op.Name == "promote" && !out.Repeated {
			a.nameUndo()
		}
	})
}

func (a *app) printPreview(out store.Outcome) {
	a.out.line("%s", bold(out.Summary))
	var rows [][]styled
	for _, c := range out.Changes {
		rows = append(rows, []styled{plain("  " + c.Action), faint(strings.TrimSpace(c.Kind + " " + c.ID)), plain(c.Text)})
	}
	a.out.table(rows)
	a.printDiff(out.Diff)
	for _, conflict := range out.Conflicts {
		a.out.line("%s %s", yellow("Conflict:"), conflict)
	}
	for _, note := range out.Notes {
		a.out.line("%s", note)
	}
}

func (a *app) printReceipt(out store.Outcome) {
	if out.Receipt == nil {
		a.out.line("%s", out.Summary)
		return
	}
	if out.Repeated {
		a.err.line("This was done before, at %s; nothing has changed now.", prose.MinuteOf(out.Receipt.Time))
	}
	a.out.line("%s %s", out.Receipt.Summary, faint("Receipt "+out.Receipt.ID+"."))
	for _, note := range out.Receipt.Notes {
		a.out.line("%s", note)
	}
}
