package cli

import (
	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/knowledge/extract"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) sessionsExtract() *cobra.Command {
	var id string
	var all bool
	cmd := &cobra.Command{
		Use:     "extract",
		Short:   "Propose what you said to last, labelled, or said in several sessions",
		Example: "  holdfast sessions extract\n  holdfast sessions extract --session 2e67ba36-3fea-410c-a6aa-82b7070c4ed7",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			result, err := extract.Sessions(p, caller("").Author, id, all)
			if err != nil {
				return err
			}
			return a.show(result, func() {
				if result.Read == 0 {
					a.err.line("There are no turns to read. `holdfast sessions import` finds this project's past sessions.")
				} else {
					a.printExtracted(p, result, "turn")
				}
			})
		}),
	}
	cmd.Flags().StringVar(&id, "session", "", "read only this session (default: all)")
	cmd.Flags().BoolVar(&all, "all", false, "also propose rules that were said once, and every labelled line of the agent")
	return cmd
}

func (a *app) extract() *cobra.Command {
	return &cobra.Command{
		Use:     "extract SOURCE",
		Short:   "Propose facts from an ingested document or a registered output",
		Example: "  holdfast extract docs/decisions.md",
		Args:    arguments("SOURCE"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			result, err := extract.Source(p, caller("").Author, args[0])
			if err != nil {
				return err
			}
			return a.show(result, func() { a.printExtracted(p, result, "passage") })
		}),
	}
}

// extractedShown is how many candidates a person is shown at once.
const extractedShown = 50

func (a *app) printExtracted(p *store.Project, r extract.Result, unit string) {
	read, proposed := prose.Count(r.Read, unit), len(r.Candidates)
	a.printCandidates(p, r.Candidates[:min(proposed, extractedShown)])
	switch {
	case proposed > extractedShown:
		a.err.line("Proposed %d rules from %s; these are the first. Next: holdfast review --limit 0", proposed, read)
	case proposed > 0:
		a.err.line("Proposed %s from %s. Next: holdfast review", prose.Count(proposed, "rule"), read)
	case r.Known > 0:
		a.err.line("Nothing new in %s; `holdfast review --all` lists what was proposed before.", read)
	case r.Left > 0:
		a.err.line("Nothing in %s is plainly meant to last.", read)
	default:
		a.err.line("Found no rule, decision or labelled line, such as \"Decision: ...\", in %s.", read)
	}
	if r.Left > 0 {
		a.err.line("Left out %s that may have served one task only; --all proposes those too.", prose.Count(r.Left, "statement"))
	}
}
