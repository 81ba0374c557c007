package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

func (a *app) dream() *cobra.Command {
	var dir string
	var unattended bool
	cmd := &cobra.Command{
		Use:   "dream",
		Short: "Find the rules that may belong in CLAUDE.md",
		Long: "Find the rules whose loss could cause a repeat failure, in Claude Code's auto memory and on the record,\n" +
			"and put them up for review. It also runs unasked when a session starts or ends.",
		Example: "  holdfast dream\n  holdfast dream --memory-dir ~/notes/memory",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) (err error) {
			if dir != "" {
				if info, err := os.Stat(dir); err != nil || !info.IsDir() {
					return fmt.Errorf("%s is not a folder; --memory-dir takes the one that holds MEMORY.md", dir)
				}
				if dir, err = filepath.Abs(dir); err != nil {
					return err
				}
			}
			if unattended {
				return dream.Unattended(p, admin.DreamSources(p.Place, dir))
			}
			result, err := dream.Run(p, admin.DreamSources(p.Place, dir))
			if err != nil {
				return err
			}
			a.warn(result.Warnings)
			return a.show(result, func() {
				a.printCandidates(p, result.Candidates)
				for _, m := range result.Missing {
					a.out.line("%s  %s", bold(m.Ref), yellow("you added it, but it is no longer in "+strings.Join(m.Files, ", ")))
					a.out.line("  %s", prose.Line(m.Text, 500))
					a.out.line("  `holdfast promote %s --to instructions` puts it back; with --undo it stays out.", m.Ref)
				}
				if len(result.Candidates) == 0 && len(result.Missing) > 0 {
					return
				}
				if len(result.Candidates) == 0 {
					a.out.line("Read %s; no rule waits for a place in CLAUDE.md.", prose.Count(result.Notes, "note"))
					return
				}
				a.err.line("%s, %d new. `holdfast review` takes you through them.",
					prose.Count(len(result.Candidates), "rule"), result.New)
			})
		}),
	}
	cmd.Flags().StringVar(&dir, "memory-dir", "", "the auto memory folder (default: Claude Code's for this project)")
	cmd.Flags().BoolVar(&unattended, "unattended", false, "as a hook starts it when there is much to read: print nothing")
	return cmd
}
