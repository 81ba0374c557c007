package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/prose"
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
	flags := []string{"--path", r.Path}
	if r.Command != "" {
		flags = []string{"--command", r.Command}
	}
	if r.Reads {
		flags = append(flags, "--reads")
	}
	if r.Ask {
		flags = append(flags, "--ask")
	}
	return flags
}

// printTrial shows what a guard would have done so far.
func (a *app) printTrial(indent string, rule forbid.Rule, trial guard.Trial) {
	a.out.line(indent+"%s", trial.Summary(rule))
	for _, example := range trial.Examples {
		a.out.verbatim(indent+"  %s", faint(prose.Line(example, 100)))
	}
}

// offersFor leaves the trial short where the record cannot be read for it.
func (a *app) offersFor(p *store.Project, candidates ...candidate.Listed) [][]review.Offer {
	offers, err := review.Offers(p, candidates...)
	if err != nil {
		a.err.line("The guards could not be tried on past calls: %v", err)
	}
	return offers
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
		if offer.Trial.Calls > 0 {
			a.printTrial("  ", offer.Rule, offer.Trial)
		}
	}
}

func (a *app) guardAdd() *cobra.Command {
	var rule forbid.Rule
	var reason string
	cmd := &cobra.Command{
		Use:   "add (--command PATTERN | --path GLOB) --reason WHY",
		Short: "Set a guard",
		Long:  "Set a guard, and see which of the recorded calls it would have stopped. It is a seat belt against mistakes, not a sandbox.\n" + globHelp,
		Example: `  holdfast guard add --command 'git push -f|--force' --reason "Never rewrite shared history"
  holdfast guard add --path 'db/migrations/**' --reason "Applied migrations are never edited"
  holdfast guard add --command 'make deploy' --ask --reason "Ask me before you deploy"`,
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
			trials, err := guard.Try(p, g.Rule)
			if err != nil {
				a.err.line("The guard could not be tried on past calls: %v", err)
			}
			return a.show(struct {
				*guard.Guard
				Trial guard.Trial `json:"trial"`
			}{g, trials[0]}, func() {
				a.out.line("Guard %s is set: %s. `holdfast guard test` tries it.", bold(g.ID), shell.Join(ruleFlags(g.Rule)))
				a.echoPaths(p, g.Path)
				if g.Ask {
					a.out.line("Claude Code asks you in a dialog. Other hosts stop the call until you send the prompt `holdfast: allow %s`.", g.ID)
				}
				a.printTrial("", g.Rule, trials[0])
			})
		}),
	}
	cmd.Flags().StringVar(&rule.Command, "command", "", "a program with its subcommands and flags; a|b gives alternatives")
	cmd.Flags().StringVar(&rule.Path, "path", "", "a glob of paths that must not change")
	cmd.Flags().BoolVar(&rule.Reads, "reads", false, "the paths must not be read either")
	cmd.Flags().BoolVar(&rule.Ask, "ask", false, "ask you about each call, where the host can; elsewhere it is stopped")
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
				stopped := red(map[guard.Decision]string{guard.Deny: "Stopped", guard.Remind: "Stopped once", guard.Ask: "Left to you"}[verdict.Decision])
				for _, m := range verdict.Matches {
					a.out.line("%s by %s, since %s: %s", stopped, m.Cited(), m.Why, m.Words+record.FromTeammate(m.Teammate))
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
