package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) ingest() *cobra.Command {
	var mask bool
	cmd := &cobra.Command{
		Use:   "ingest PATH...",
		Short: "Keep documents as evidence, and make them searchable",
		Long: "Keep each text file unchanged under its digest, and make its passages searchable. In a folder,\n" +
			"what git ignores is left out. A repeat changes nothing; a changed file is a new version.\n" +
			"It exits 1 if a file that you named, or one with a secret in it, was refused.",
		Example: "  holdfast ingest docs README.md\n  holdfast ingest runbook.md --redact",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("ingest needs a PATH: a file or a folder")
			}
			return nil
		},
		RunE: a.inProject(func(p *store.Project, args []string) error {
			result, err := evidence.Ingest(p, caller("").Author, args, mask)
			if err != nil {
				return err
			}
			if len(result.Sources) > 0 {
				if err := search.Refresh(p); err != nil {
					a.warn([]string{fmt.Sprintf("the search index is behind (%s); the next search tries again", err)})
				}
			}
			for _, left := range result.Skipped {
				a.err.line("Skipped %s: %s.", left.Path, left.Reason)
			}
			for _, left := range result.Refused {
				a.err.line("holdfast: refused %s: %s.", left.Path, left.Reason)
			}
			return a.showVerdict(result, len(result.Refused) == 0, func() { a.printIngested(result.Sources) })
		}),
	}
	cmd.Flags().BoolVar(&mask, "redact", false, "of a file with secrets, keep only a copy with them masked")
	return cmd
}

func (a *app) printIngested(sources []evidence.Taken) {
	var rows [][]styled
	fresh := 0
	for _, s := range sources {
		state, label := faint(string(s.State)), sourceLabel(s.File)
		switch s.State {
		case evidence.Added, evidence.Updated:
			state, fresh = green(string(s.State)), fresh+1
		case evidence.Duplicate:
			label = "a copy of " + label
		case evidence.Unchanged:
		}
		rows = append(rows, []styled{plain(s.ID), state, plain(label)})
	}
	a.out.table(rows)
	if fresh > 0 {
		a.err.line("Took in %s. Next: `holdfast search WORDS`, `holdfast extract ID` or `holdfast wiki draft ID`.", prose.Count(fresh, "file"))
	}
}

func sourceLabel(f evidence.File) string {
	var marks []string
	if f.Output {
		marks = append(marks, "output")
	}
	if f.Redacted {
		marks = append(marks, "redacted copy")
	}
	if len(marks) == 0 {
		return f.Path
	}
	return f.Path + " (" + strings.Join(marks, ", ") + ")"
}

func (a *app) sources() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:     "sources",
		Short:   "List the ingested documents and registered outputs",
		Example: "  holdfast sources\n  holdfast sources --all --json",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			sources, err := evidence.List(p, all)
			if err != nil {
				return err
			}
			outputs, err := search.ListOutputs(p.Record)
			if err != nil {
				return err
			}
			return a.show(struct {
				Sources []evidence.Listed `json:"sources"`
				Outputs []*search.Output  `json:"outputs"`
			}{sources, outputs}, func() {
				a.printSources(sources)
				a.printOutputs(outputs)
			})
		}),
	}
	cmd.Flags().BoolVar(&all, "all", false, "also list earlier versions")
	return cmd
}

func (a *app) printSources(sources []evidence.Listed) {
	if len(sources) == 0 {
		a.out.line("No sources yet. `holdfast ingest PATH` adds a file or a folder.")
	}
	var rows [][]styled
	for _, s := range sources {
		state := yellow(string(s.State))
		if s.State == evidence.StateCurrent {
			state = plain(string(s.State))
		}
		rows = append(rows, []styled{plain(s.ID), state, faint(prose.MinuteOf(s.Time)), plain(sourceLabel(s.File))})
	}
	a.out.table(rows)
}
