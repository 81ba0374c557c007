package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/holdfast/holdfast/internal/prose"
)

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:           "holdfast",
		Short:         "Memory for coding agents that compaction cannot touch",
		Example:       "  holdfast sessions audit\n  holdfast init\n  holdfast search why we dropped the ORM",
		Version:       Version(),
		Args:          subcommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON object")
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { a.printHelp(cmd) })
	root.SetHelpCommand(a.help())
	root.SetFlagErrorFunc(explainFlag)
	group := func(id, title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: id, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = id
			root.AddCommand(cmd)
		}
	}
	group(everyday, "Every day:", a.install(), a.status(), a.list(), a.remember(), a.keep(), a.forget(), a.review(), a.guard(), a.search(), a.ui(), a.doctor())
	group("sessions", "Look at sessions:", a.sessions(), a.resume(), a.showTurns())
	group("rules", "Make a rule last:", a.dream(), a.promote(), a.undo())
	group("setup", "Set up:", a.demo(), a.uninstall(), a.completion())
	group("team", "Share with a team:", a.sync())
	group("work", "Follow the work:", a.work(), a.state(), a.notes(), a.check())
	group("knowledge", "Build and use knowledge:",
		a.ingest(), a.sources(), a.extract(), a.facts(), a.canon(), a.wiki(), a.context(), a.captureOutput())
	group("record", "Check, tidy and move the record:", a.log(), a.verify(), a.maintain(), a.purge(), a.export(), a.importRecord(), a.workspace(), a.stores())
	group("hosts", "Run by a host:", a.hook(), a.mcp(), a.statusline())
	addCompletions(root)
	return root
}

// parent is a command that only groups others.
func parent(use, short, example string, children ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use: use + " COMMAND", Short: short, Example: example, Args: subcommand,
		RunE: func(*cobra.Command, []string) error {
			return usagef("%s needs a command: %s", use, strings.Join(prose.Names(children, (*cobra.Command).Name), ", "))
		},
	}
	cmd.AddCommand(children...)
	return cmd
}

// subcommand refuses a word that is left over, since it names no command below cmd.
func subcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names, deeper []string
	for _, child := range cmd.Commands() {
		if !child.Hidden {
			names = append(names, child.Name())
		}
		for _, grandchild := range child.Commands() {
			if grandchild.Name() == args[0] {
				deeper = append(deeper, child.Name()+" "+args[0])
			}
		}
	}
	near := cmp.Or(prose.Suggest(args[0], deeper), prose.Suggest(args[0], names))
	switch {
	case !cmd.HasParent():
		return fmt.Errorf("unknown command %q%s", args[0], near)
	case near == "":
		near = "; it has " + strings.Join(names, ", ")
	}
	return fmt.Errorf("%s has no command %q%s", cmd.Name(), args[0], near)
}

func explainFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	if cmd.HasSubCommands() { // a mistyped command is the cause: its flags are unknown here
		if err := subcommand(cmd, cmd.Flags().Args()); err != nil {
			return err
		}
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	typed := cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName())
	if slices.Contains(names, typed) { // with one dash
		return fmt.Errorf("%w%s", err, prose.Suggest("-"+typed, []string{"--" + typed}))
	}
	return fmt.Errorf("%w%s", err, strings.NewReplacer("mean ", "mean --", " or ", " or --").Replace(prose.Suggest(typed, names)))
}

// Commands is the command tree, for generating man pages and completions.
func Commands() *cobra.Command {
	return (&app{out: newPrinter(io.Discard), err: newPrinter(io.Discard)}).root()
}
