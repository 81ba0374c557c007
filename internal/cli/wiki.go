package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

func (a *app) wiki() *cobra.Command {
	return parent("wiki", "Read, draft, edit, lint and export wiki pages", "  holdfast wiki list",
		a.wikiList(), a.wikiShow(), a.wikiDraft(), a.wikiEdit(), a.wikiLint(), a.wikiExport())
}

func (a *app) wikiList() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the pages", Example: "  holdfast wiki list", Args: arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			pages, err := wiki.List(p)
			if err != nil {
				return err
			}
			return a.show(struct {
				Pages []wiki.Page `json:"pages"`
			}{pages}, func() {
				var rows [][]styled
				for _, page := range pages {
					rows = append(rows, []styled{faint(page.ID), faint(prose.MinuteOf(page.Time)), bold(page.Title + record.FromTeammate(page.Teammate))})
				}
				a.out.table(rows)
				if len(rows) == 0 {
					a.err.line("The wiki has no pages. `holdfast wiki draft SOURCE` proposes one.")
				}
			})
		}),
	}
}

func (a *app) wikiShow() *cobra.Command {
	return &cobra.Command{
		Use: "show PAGE", Short: "Print a page, by its title or id", Example: "  holdfast wiki show Deploys\n  holdfast wiki show index",
		Args: arguments("PAGE"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			page, err := wiki.Show(p, args[0])
			if err != nil {
				return err
			}
			return a.show(page, func() { a.out.line("%s", strings.TrimSpace(page.Markdown())) })
		}),
	}
}

func (a *app) wikiDraft() *cobra.Command {
	var title string
	var sections []string
	cmd := &cobra.Command{
		Use: "draft SOURCE", Short: "Propose a page made of a source's own sections",
		Example: `  holdfast wiki draft docs/deploys.md --section Rollback --title "Rolling back"`,
		Args:    arguments("SOURCE"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			c, err := wiki.Draft(p, caller("").Author, args[0], title, sections)
			if err != nil {
				return err
			}
			return a.showDraft(p, c)
		}),
	}
	cmd.Flags().StringVar(&title, "title", "", "the page's title (default: the first heading, or the file's name)")
	cmd.Flags().StringArrayVar(&sections, "section", nil, "only the section with this heading; may be repeated")
	return cmd
}

func (a *app) showDraft(p *store.Project, c *candidate.Candidate) error {
	return a.show(c.Listed(), func() {
		a.printCandidates(p, []candidate.Listed{c.Listed()})
		a.err.line("A draft becomes a page once a person has accepted it in `holdfast review`.")
	})
}

func (a *app) wikiEdit() *cobra.Command {
	var verdict review.Verdict
	var input textInput
	cmd := &cobra.Command{
		Use: "edit PAGE", Short: "Write a new revision of a page", Example: "  holdfast wiki edit Deploys\n  holdfast wiki edit Deploys --file deploys.md",
		Args: arguments("PAGE"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			if err := personOnly("editing a page"); err != nil {
				return err
			}
			page, err := wiki.Show(p, args[0])
			if err != nil {
				return err
			}
			markdown, err := a.newText(input, nil, page.Text)
			if err != nil {
				return err
			}
			edited, err := review.EditPage(p, page, markdown, verdict)
			if err != nil {
				return err
			}
			return a.show(edited.Listed(), func() { a.out.line("%s is at revision %d.", bold(edited.Title), edited.Revision) })
		}),
	}
	verdictFlags(cmd, &verdict)
	acknowledgeFlag(cmd, &verdict)
	input.flags(cmd)
	return cmd
}

func (a *app) wikiLint() *cobra.Command {
	return &cobra.Command{
		Use: "lint", Short: "Report broken links, stale sources and orphans", Example: "  holdfast wiki lint", Args: arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			findings, err := wiki.LintProject(p)
			if err != nil {
				return err
			}
			return a.show(struct {
				Findings []wiki.Finding `json:"findings"`
			}{findings}, func() {
				var rows [][]styled
				for _, f := range findings {
					rows = append(rows, []styled{yellow(string(f.Problem)), bold(f.Page + record.FromTeammate(f.Teammate)), plain(f.Detail)})
				}
				a.out.table(rows)
				if len(rows) == 0 {
					a.out.line("The wiki has no problems.")
				}
			})
		}),
	}
}

func (a *app) wikiExport() *cobra.Command {
	return &cobra.Command{
		Use: "export FOLDER", Short: "Write the pages and an index as Markdown files", Example: "  holdfast wiki export docs/wiki",
		Args: arguments("FOLDER"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			done, err := wiki.Export(p, args[0])
			if err != nil {
				return err
			}
			return a.show(done, func() {
				a.out.line("Wrote %s and an index to %s.", prose.Count(len(done.Files)-1, "page"), args[0])
				a.field(faint("Removed"), done.Removed...)
			})
		}),
	}
}
