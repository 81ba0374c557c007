package cli

import (
	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) captureOutput() *cobra.Command {
	var r search.OutputRequest
	cmd := &cobra.Command{
		Use:   "capture-output FILE",
		Short: "Register a generated file with what it was made from",
		Long: "Register a generated file with its digest, and the pack and sources that it was made from.\n" +
			"It promotes nothing. Its text becomes a source, for `extract` and `wiki draft`.",
		Example: "  holdfast capture-output report.md --pack pack-3f9a1c2b7d4e5f60 --source docs/design.md",
		Args:    arguments("FILE"),
	}
	cmd.Flags().StringVar(&r.Pack, "pack", "", "the id of the context pack that it was made from")
	cmd.Flags().StringArrayVar(&r.Sources, "source", nil, "the id or path of a source that it was made from; may be repeated")
	cmd.Flags().BoolVar(&r.Redact, "redact", false, "of a file with secrets, keep only a copy with them masked")
	return a.governed(cmd, func(p *store.Project, args []string) (store.Operation, error) {
		if cmd.Flag("pack").Changed && r.Pack == "" {
			return store.Operation{}, usagef("--pack is empty")
		}
		r.Path = args[0]
		return search.CaptureOutput(p, caller("").Author, r), nil
	})
}

func (a *app) printOutputs(outputs []*search.Output) {
	if len(outputs) == 0 {
		return
	}
	var rows [][]styled
	for _, o := range outputs {
		rows = append(rows, []styled{plain(o.ID), plain(o.Path), faint(o.Lineage())})
	}
	a.out.line("\nRegistered outputs:")
	a.out.table(rows)
}
