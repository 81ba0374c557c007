package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

func (a *app) guard() *cobra.Command {
	return parent("guard", "Stop tool calls that run a command or change a path", "  holdfast guard list",
		a.guardAdd(), a.guardList(), a.guardRemove(), a.guardTest())
}

const globHelp = "A glob with a slash starts at the current folder; a bare name, such as *.lock, matches in the whole project."

// echoPaths says what globs have become that were given in a subfolder.
func (a *app) echoPaths(p *store.Project, globs ...string) {
	if all := strings.Join(globs, ", "); all != "" && p.Folder != "." {
		a.out.line("Forbidden, from the project's top: %s", all)
	}
}

// ruleFlags spells a rule as `guard add` takes it.
func ruleFlags(r forbid.Rule) []string {
	switch {
	case r.Command != "":
		return []string{"--command", r.Command}
	case r.Reads:
		return []string{"--path", r.Path, "--reads"}
	}
	return []string{"--path", r.Path}
}

// offerGuards shows how to enforce a rule that names a command or a path.
func (a *app) offerGuards(offers []review.Offer) {
	if len(offers) == 0 {
		return
	}
	here, _ := store.FindPlace(".") // the project is open, so it is found
	for _, offer := range offers {
		offer.Path = disk.InFolder(here.Folder, offer.Path)
		a.out.verbatim("  %s holdfast guard add %s", faint("To enforce it:"), shell.Join(append(ruleFlags(offer.Rule), "--reason", offer.Reason)))
	}
}

func (a *app) guardAdd() *cobra.Command {
	var rule forbid.Rule
	var reason string
	cmd := &cobra.Command{
		Use:   "add (--command PATTERN | --path GLOB) --reason WHY",
		Short: "Set a guard",
		Long:  "Set a guard. It is a seat belt against mistakes, not a sandbox.\n" + globHelp,
		Example: `  holdfast guard add --command 'git push -f|--force' --reason "Never rewrite shared history"
  holdfast guard add --path 'db/migrations/**' --reason "Applied migrations are never edited"`,
		Args: arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			if (rule.Command == "") == (rule.Path == "") || strings.TrimSpace(reason) == "" {
				return usagef("guard add needs either --command or --path, and a --reason that the agent will be shown")
			}
			if err := personOnly("setting a guard"); err != nil {
				return err
			}
			rule.Path = disk.FromFolder(p.Folder, rule.Path)
			g, err := guard.Add(p, rule, reason)
			if err != nil {
				return err
			}
			return a.show(g, func() {
				a.out.line("Guard %s is set: %s. `holdfast guard test` tries it.", bold(g.ID), shell.Join(ruleFlags(g.Rule)))
				a.echoPaths(p, g.Path)
			})
		}),
	}
	cmd.Flags().StringVar(&rule.Command, "command", "", "a program with its subcommands and flags; a|b gives alternatives")
	cmd.Flags().StringVar(&rule.Path, "path", "", "a glob of paths that must not change")
	cmd.Flags().BoolVar(&rule.Reads, "reads", false, "the paths must not be read either")
	cmd.Flags().StringVar(&reason, "reason", "", "the rule, in your words")
	return cmd
}

func (a *app) guardRemove() *cobra.Command {
	return &cobra.Command{
		Use: "remove ID", Short: "Take a guard away", Example: "  holdfast guard remove g7xq", Args: arguments("ID"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			if err := personOnly("removing a guard"); err != nil {
				return err
			}
			g, err := guard.Remove(p, args[0])
			if err != nil {
				return err
			}
			return a.show(g, func() { a.out.line("Removed guard %s: %s.", bold(g.ID), shell.Join(ruleFlags(g.Rule))) })
		}),
	}
}

func (a *app) guardTest() *cobra.Command {
	var session string
	cmd := &cobra.Command{
		Use:     "test CMD",
		Short:   "Explain whether a shell command would be stopped",
		Long:    "Explain whether a shell command would be stopped. It runs and records nothing, and exits 0 either way.",
		Example: "  holdfast guard test 'make && git -C app push -f'",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.inProject(func(p *store.Project, args []string) (err error) {
			call := forbid.Call{Command: args[0], Root: p.Root, Home: store.Home()}
			if len(args) > 1 {
				call.Command = shell.Join(args)
			}
			if call.Cwd, err = os.Getwd(); err != nil {
				return err
			}
			call.Cwd = store.Real(call.Cwd)
			a.warn(memory.Doubts(p, caller(session)))
			verdict, err := guard.Test(p, caller(session).Session, call)
			if err != nil {
				return err
			}
			return a.show(verdict, func() {
				stopped := red("Stopped")
				if verdict.Decision == guard.Remind {
					stopped = red("Stopped once")
				}
				for _, m := range verdict.Matches {
					a.out.line("%s by %s %s, since %s: %s", stopped, m.Basis, m.ID, m.Why, m.Words+record.FromTeammate(m.Teammate))
				}
				if !verdict.Stopped {
					a.out.line("%s: no guard matches.", green("Allowed"))
				}
				a.field(faint("It sees"), verdict.Saw...)
			})
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "also apply this session's reminders")
	return cmd
}
